"""How higher layers hear of events, without the log knowing them.

A subscriber works in two steps. It is first given the drafted events, usually before any lock is
taken, and returns what it would write. If the events are stored, that write runs in the same
transaction: the projectors' first, so that the reactors' find the projections up to date.

A kind of stream is named by the type of its first event.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from games.records import Record
from league.log.envelope import Envelope

Write = Callable[[], object]
Planner = Callable[[Sequence[Envelope]], Write | None]
"""Given consecutive drafted events of one stream, it returns what to do if they are stored."""


@dataclass(frozen=True)
class Projector:
    """Writes read models and nothing else, so that `rebuild` can run it again at any time."""

    prepare: Planner
    forget: Callable[[UUID], None]
    """Removes all that it wrote for one stream."""


_projectors: defaultdict[str, list[Projector]] = defaultdict(list)
_reactors: defaultdict[str, list[Planner]] = defaultdict(list)


def project(kind: type[Record], projector: Projector) -> None:
    _projectors[kind.type_name()].append(projector)


def react(kind: type[Record], reactor: Planner) -> None:
    """A reactor appends events or queues work. Its write runs once, and never in a rebuild."""
    _reactors[kind.type_name()].append(reactor)


def reactions(kind: str, events: Sequence[Envelope]) -> list[Write]:
    return [write for planner in _reactors.get(kind, ()) if (write := planner(events))]


def projections(kind: str, events: Sequence[Envelope]) -> list[Write]:
    return [write for each in _projectors.get(kind, ()) if (write := each.prepare(events))]


def forget(kind: str, stream: UUID) -> None:
    for projector in _projectors.get(kind, ()):
        projector.forget(stream)
