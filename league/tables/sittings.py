"""Getting a season's players to their table: the booked time, checking in, and the clock's start.

Everybody may move as soon as the table opens, so a check-in has to lapse. Otherwise four people
who each looked in on a different day would start a clock with nobody there.
"""

from collections.abc import Collection, Sequence
from uuid import UUID

from games.records import Record
from league import clock
from league.errors import Refusal
from league.log.envelope import SYSTEM
from league.members.hours import WorkingHours
from league.members.models import Player
from league.tables.dealer import Dealer
from league.tables.events import (
    CameBack,
    CheckedIn,
    ClockStarted,
    ClockStopped,
    DeadlineSet,
    SittingBooked,
)
from league.tables.seating import dealing, own_seat
from league.tables.state import Seat, TableState

GRACE = 10 * clock.MINUTE
DOORS_OPEN = 15 * clock.MINUTE
"""A check-in from this long before a sitting lasts until its grace is over."""
PRESENCE = 5 * clock.MINUTE
"""How long any other check-in lasts."""
NOTICE = 30 * clock.MINUTE
"""Nobody can spring a sitting on the others, and have them timed out."""

_SLOT = 30 * clock.MINUTE
_LENGTH = 60 * clock.MINUTE
_DAY = 24 * 60 * clock.MINUTE
_HORIZON = 14 * _DAY


def book(table_id: UUID, players: Collection[str], at: int) -> None:
    """Move the sitting. Any of the table's players may."""
    with dealing(table_id) as dealer:
        table = dealer.table
        seat = _waiting_seat(table, players)
        if at == table.sitting_at:
            return
        if at < dealer.now + NOTICE:
            raise Refusal(
                f"Give the others at least {NOTICE // clock.MINUTE} minutes' notice. "
                "To play sooner, everybody just checks in."
            )
        if at + GRACE >= (table.deadline or dealer.now + _HORIZON):
            limit = "the round's deadline" if table.deadline else "a fortnight is out"
            raise Refusal(f"The sitting must start before {limit}.")
        dealer.record([SittingBooked(at)], table.seats[seat].holder)


def check_in(table_id: UUID, players: Collection[str]) -> None:
    """Say that one is at the table. It does no harm to say so twice, or once play is on."""
    with dealing(table_id) as dealer:
        seat = own_seat(dealer.table, players)
        if dealer.table.seats[seat].away or seat not in present(dealer.table, dealer.now):
            arrive(dealer, seat)


def arrive(dealer: Dealer, seat: int) -> None:
    """Record all that follows from a person being at the table."""
    table, holder = dealer.table, dealer.table.seats[seat].holder
    if table.seats[seat].away:
        dealer.record([CameBack(seat)], holder)
    if table.awaits_sitting:
        dealer.record([CheckedIn(seat)], holder)
        if (due := clock_starts_at(dealer.table)) is not None and due <= dealer.now:
            dealer.record([ClockStarted()], SYSTEM)
    elif table.pace == "correspondence" and table.deadline and not table.clock_runs:
        dealer.record([ClockStarted()], holder)


def present(table: TableState, now: int) -> list[int]:
    return [n for n, seat in enumerate(table.seats) if now <= _present_until(table, seat)]


def clock_starts_at(table: TableState) -> int | None:
    """When all have arrived, or when the grace is over. A sitting that nobody came to lapses."""
    people = [seat for seat in table.seats if seat.is_person]
    if not (table.awaits_sitting and people):
        return None
    last = max(seat.checked_in or 0 for seat in people)
    if all(last <= _present_until(table, seat) for seat in people):
        return last
    if table.sitting_at and table.deadline and any(_came(table, seat) for seat in people):
        return table.sitting_at + GRACE
    return None


def arrange(table: TableState, deadline: int | None, *, online_only: bool) -> list[Record]:
    """Tell a table its season's deadline, and book its sitting or set its clock going."""
    if table.pace is None or not table.has_people or deadline == table.deadline:
        return []
    events: list[Record] = [DeadlineSet(deadline)]
    now, booked = clock.now(), table.sitting_at
    still_fits = booked and deadline and now <= booked + GRACE < deadline
    if table.pace == "correspondence":
        # Where it may be played in person instead, the clock waits for a move online.
        runs = deadline is not None and (online_only or table.someone_has_moved)
        if runs != table.clock_runs:
            events.append(ClockStarted() if runs else ClockStopped())
    elif deadline and deadline > now and table.awaits_sitting and not still_fits:
        events.append(SittingBooked(suggest(working_hours(table), now, deadline)))
    return events


def working_hours(table: TableState) -> list[WorkingHours]:
    people = Player.objects.filter(id__in=[seat.player for seat in table.seats if seat.is_held])
    return [WorkingHours.of(player) for player in people.select_related("league")]


def suggest(hours: Sequence[WorkingHours], now: int, deadline: int) -> int:
    """The half-hour at which most players have an hour at work, with a day's notice if possible."""
    first = -(-(now + NOTICE) // _SLOT) * _SLOT
    slots = range(first, min(deadline - _LENGTH, now + _HORIZON) + 1, _SLOT)
    at_work = dict.fromkeys(slots, 0)
    for person in hours:
        for start, end in person.shifts(first):
            if start >= slots.stop:
                break
            for slot in range(-(-start // _SLOT) * _SLOT, end - _LENGTH + 1, _SLOT):
                if slot in at_work:
                    at_work[slot] += 1
    return max(slots, key=lambda at: (at_work[at], min(at - now, _DAY), -at), default=now)


def _waiting_seat(table: TableState, players: Collection[str]) -> int:
    seat = own_seat(table, players)
    if not table.awaits_sitting:
        begun = table.pace == "live" and table.opened.kind == "season"
        raise Refusal("The sitting has begun." if begun else "This table has no sitting to book.")
    return seat


def _came(table: TableState, seat: Seat) -> bool:
    if table.sitting_at is None or seat.checked_in is None:
        return False
    return -DOORS_OPEN <= seat.checked_in - table.sitting_at <= GRACE


def _present_until(table: TableState, seat: Seat) -> int:
    if seat.checked_in is None:
        return -1
    booked = table.sitting_at + GRACE if table.sitting_at and _came(table, seat) else 0
    return max(booked, seat.checked_in + PRESENCE)
