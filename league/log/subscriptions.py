"""How higher layers hear of events, without the log knowing them.

Subscribers run inside the appending transaction: projectors first, so that reactors see read
models that are up to date. A kind of stream is named by the type of its first event.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from games.records import Record
from league.log.envelope import Envelope

Handler = Callable[[Sequence[Envelope]], None]
"""Given consecutive events of one stream."""


@dataclass(frozen=True)
class Projector:
    """Writes read models and nothing else, so that `rebuild` can run it again at any time."""

    apply: Handler
    forget: Callable[[UUID], None]
    """Removes all that `apply` wrote for one stream."""


_projectors: defaultdict[str, list[Projector]] = defaultdict(list)
_reactors: defaultdict[str, list[Handler]] = defaultdict(list)


def project(kind: type[Record], projector: Projector) -> None:
    _projectors[kind.type_name()].append(projector)


def react(kind: type[Record], reactor: Handler) -> None:
    """A reactor appends events or queues work. It hears of each event once, never in a rebuild."""
    _reactors[kind.type_name()].append(reactor)


def projectors_of(kind: str) -> Sequence[Projector]:
    return _projectors.get(kind, ())


def publish(kind: str, events: Sequence[Envelope]) -> None:
    for projector in projectors_of(kind):
        projector.apply(events)
    for reactor in _reactors.get(kind, ()):
        reactor(events)
