"""Any moment of any finished hand, rebuilt from the events."""

from collections.abc import Sequence

import msgspec

from league.errors import NotFound
from league.tables.domain.state import TableState
from league.tables.queries import visibility
from league.tables.queries.loading import history


class Replay(msgspec.Struct, frozen=True):
    version: int
    state: msgspec.Struct
    """The game's view just after `version`: all cards open, or through one seat's eyes."""
    events: Sequence[visibility.SeenEvent]
    """From `first` up to `version`."""
    hand: int
    first: int
    last: int
    seat: int | None
    players: Sequence[str]


def replay(
    table: TableState, hand: int | None = None, at: int | None = None, seat: int | None = None
) -> Replay:
    """One hand, or all that are finished, up to version `at` or to the end."""
    return replay_with_table(table, hand, at, seat)[0]


def replay_with_table(
    table: TableState, hand: int | None, at: int | None, seat: int | None
) -> tuple[Replay, TableState]:
    """Like `replay`, and also returns the table's state at that moment."""
    first, last = _span(table, hand)
    if at is not None and not first <= at <= last:
        what = f"Hand {hand} runs" if hand else "The finished hands run"
        raise NotFound(f"{what} from version {first} to {last}; {at} is outside that.")
    if seat is not None and not 0 <= seat < len(table.seats):
        raise NotFound(f"There is no seat {seat}. Seats run from 0 to {len(table.seats) - 1}.")
    names = visibility.seat_names(table)
    steps = list(history(table.id, last if at is None else at))
    then = steps[-1][1]
    return Replay(
        version=then.version,
        state=then.game.open_view(then.match) if seat is None else then.game.view(then.match, seat),
        events=[
            visibility.open_event(table, envelope, names)
            if seat is None
            else visibility.filtered_event(table, envelope, names, seat)
            for envelope, _ in steps[first - 1 :]
        ],
        hand=1 + sum(end < then.version for end in table.hand_ends[:-1]),
        first=first,
        last=last,
        seat=seat,
        players=names,
    ), then


def _span(table: TableState, hand: int | None) -> tuple[int, int]:
    finished = len(table.hand_ends)
    wanted = 1 if hand is None else hand
    if wanted == finished + 1 and table.status != "finished":
        raise NotFound(f"Hand {wanted} has not been played to its end, so its cards are hidden.")
    if not 1 <= wanted <= finished:
        raise NotFound(f"There is no hand {wanted} to replay. Hands finished: {finished}.")
    first = table.hand_ends[wanted - 2] + 1 if wanted > 1 else 1
    last = table.public_version if hand in (None, finished) else table.hand_ends[wanted - 1]
    return first, last
