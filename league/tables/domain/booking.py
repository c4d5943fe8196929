"""When a sitting can be booked for, and which time suits its players best."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, time
from itertools import takewhile

from league.instants import MINUTE, to_datetime, to_instant
from league.tables.domain.hours import Hours

_DAY = 24 * 60 * MINUTE
_WEEK = 7 * _DAY
_SLOT = 30 * MINUTE
_LENGTH = 60 * MINUTE
_BEARABLE = 120 * MINUTE
"""One person may be asked to stay this late, or come this early, to spare several others."""

NOTICE = 30 * MINUTE
"""The least notice for a sitting, so that nobody can book one to have the others timed out."""
HORIZON = 14 * _DAY

Shift = tuple[int, int]


def suggest(hours: Sequence[Hours], now: int, deadline: int, preferred: time | None = None) -> int:
    """The best time for a sitting: within everybody's hours, or else the least outside them.

    Among equally good times it is the nearest to `preferred` on the players' own clocks, and then
    the first that gives a day's notice.
    """
    first, last = now + NOTICE, min(deadline - _LENGTH, now + HORIZON)
    alike = Counter(hours)
    shifts = {each: _shifts(each, first - _WEEK, last + _WEEK) for each in alike}
    slots = set(range(-(-first // _SLOT) * _SLOT, last + 1, _SLOT))
    for each in alike:
        # A working day or a preferred time may not begin on a half-hour, so try those too.
        slots.update(start for start, _ in shifts[each])
        if preferred is not None:
            edges = (edge for shift in shifts[each] for edge in shift)
            slots.update(_on_the_day(each, edge, preferred) for edge in edges)

    def cost(at: int) -> tuple[int, ...]:
        overtime = [_overtime(shifts[each], at) for each in alike.elements()]
        return (
            max([_BEARABLE, *overtime]),
            sum(map(bool, overtime)),
            max(overtime, default=0),
            sum(_distance(each, at, preferred) * count for each, count in alike.items()),
            -min(at - now, _DAY),
            at,
        )

    return min((at for at in slots if first <= at <= last), key=cost, default=now)


def is_at_work(hours: Hours, at: int) -> bool:
    return next(hours.shifts(at))[0] == at


def nearest_shift(hours: Hours, at: int) -> Shift:
    return min(_shifts(hours, at - _WEEK, at + _WEEK), key=lambda shift: _overtime([shift], at))


def share_an_hour(hours: Collection[Hours], since: int, until: int) -> bool:
    """Whether all are at work together for a sitting, or for the whole of a shorter round."""
    length, until = min(_LENGTH, until - since), min(until, since + HORIZON)
    common = [(since, until)]
    for each in hours:
        overlaps = (
            (max(start, begins), min(end, ends))
            for start, end in _shifts(each, since, until)
            for begins, ends in common
        )
        common = [(start, end) for start, end in overlaps if end - start >= length]
    return bool(common)


def _shifts(hours: Hours, since: int, until: int) -> list[Shift]:
    return list(takewhile(lambda shift: shift[0] < until, hours.shifts(since)))


def _overtime(shifts: Sequence[Shift], at: int) -> int:
    """How far a sitting would reach before or after the nearest stretch of work."""
    after = bisect(shifts, (at, at))
    near = shifts[max(0, after - 1) : after + 1]
    return min(max(0, start - at, at + _LENGTH - end) for start, end in near)


def _on_the_day(hours: Hours, instant: int, o_clock: time) -> int:
    day = to_datetime(instant, hours.zone).date()
    return to_instant(datetime.combine(day, o_clock, hours.zone))


def _distance(hours: Hours, at: int, preferred: time | None) -> int:
    """Minutes between the local time of day and `preferred`, across midnight if that is shorter."""
    if preferred is None:
        return 0
    local = to_datetime(at, hours.zone)
    minutes = abs((local.hour - preferred.hour) * 60 + local.minute - preferred.minute)
    return min(minutes, 24 * 60 - minutes)
