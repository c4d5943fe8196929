"""The awards of a season of Pass the Buck."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from games.feats import Feat
from games.pass_the_buck.events import HrCalled, OfferAnswered


def _bluffers(events: Sequence[OfferAnswered | HrCalled]) -> Iterator[int | None]:
    """The seat behind each false refusal that escaped HR. A false acceptance risks nothing."""
    for event, after in zip_longest(events, events[1:]):
        bluff = isinstance(event, OfferAnswered) and event.lied and not event.accepted
        yield event.seat if bluff and not isinstance(after, HrCalled) else None


def _catchers(calls: Sequence[HrCalled]) -> Iterator[int | None]:
    return (call.seat if call.lied else None for call in calls)


FEATS = (
    Feat("Best bluffer", "Got away with {} false refusals", (OfferAnswered, HrCalled), _bluffers),
    Feat("Lie detector", "Caught {} false refusals by calling HR", (HrCalled,), _catchers),
)
