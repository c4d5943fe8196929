"""When a person's time runs out: the table's limit on a move, and the game's on a whole turn."""

from itertools import takewhile

from league.instants import SECOND
from league.tables.domain.hours import Hours, HoursOf
from league.tables.domain.state import TableState

READING_TIME = 20 * SECOND
"""After a hand, live clocks wait this long while people read how it ended."""


def runs_out_at(table: TableState, seat: int, hours_of: HoursOf) -> int | None:
    """The due time shown to people: the time-out, or the round's deadline if that is sooner."""
    due = times_out_at(table, seat, hours_of)
    return due if due is None or table.deadline is None else min(due, table.deadline)


def times_out_at(table: TableState, seat: int, hours_of: HoursOf) -> int | None:
    """When the person has had all their time, so that a missed move counts against them."""
    if seat not in on_the_clock(table):
        return None
    move = None
    if (timing := table.opened.timing) and table.clock_runs:
        length = timing.seconds * SECOND + _reading_time_left(table, table.asked[seat])
        move = _allowing(table, table.asked[seat], length, _hours(table, seat, hours_of))
    return min((at for at in (move, stretch_ends_at(table)) if at is not None), default=None)


def stretch_ends_at(table: TableState) -> int | None:
    limit = table.game.time_limit(table.match)
    if not (limit and table.stretch):
        return None
    return _allowing(table, table.stretch[1], limit.seconds * SECOND)


def on_the_clock(table: TableState) -> list[int]:
    """The seats of the people whose time is running."""
    timed = table.clock_runs or table.stretch is not None
    return [seat for seat in table.asked if timed and table.seats[seat].is_person]


def counted_since(table: TableState) -> int | None:
    """When the oldest clock that runs against a person started."""
    starts = [table.asked[seat] for seat in on_the_clock(table)]
    if starts and table.stretch:
        starts.append(table.stretch[1])
    return min(starts, default=None)


def after(table: TableState, seat: int, seconds: float, hours_of: HoursOf) -> int:
    """When that long has passed since the seat was asked, as this table counts time."""
    return _later(table.asked[seat], round(seconds * SECOND), _hours(table, seat, hours_of))


def _reading_time_left(table: TableState, at: int) -> int:
    if table.pace != "live" or table.hand_ended_at is None:
        return 0
    return max(0, table.hand_ended_at + READING_TIME - at)


def _allowing(table: TableState, start: int, length: int, hours: Hours | None = None) -> int:
    """The end of an allowance, put off by each outage that began before it was used up."""
    for down, up in table.lost:
        if up > start and down < _later(start, length, hours):
            length += _between(max(down, start), up, hours)
    return _later(start, length, hours)


def _hours(table: TableState, seat: int, hours_of: HoursOf) -> Hours | None:
    """The player's working hours, or None at a live table, where all time counts."""
    return hours_of(table.seats[seat].player) if table.pace == "correspondence" else None


def _later(start: int, length: int, hours: Hours | None) -> int:
    return start + length if hours is None else hours.after(start, length)


def _between(start: int, end: int, hours: Hours | None) -> int:
    if hours is None:
        return end - start
    shifts = takewhile(lambda shift: shift[0] < end, hours.shifts(start))
    return sum(min(leaves, end) - arrives for arrives, leaves in shifts)
