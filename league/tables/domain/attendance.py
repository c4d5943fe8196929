"""Who has come to a sitting, and when its clock starts.

Players can check in as soon as the table opens, so a check-in has to expire. Otherwise four people
who each looked in on a different day would start the clock with nobody there.

A person is held to a sitting only if it starts within their working hours, or they accept it. Their
hours are read when the sitting is due, not when it is booked, because many people set theirs after
the round has opened.
"""

from league.instants import MINUTE
from league.log.envelope import SYSTEM
from league.tables.domain.booking import is_at_work
from league.tables.domain.dealer import Dealer
from league.tables.domain.events import CameBack, CheckedIn, ClockStarted, SittingCalledOff
from league.tables.domain.hours import HoursOf
from league.tables.domain.state import Seat, TableState

GRACE = 10 * MINUTE
DOORS_OPEN = 15 * MINUTE
"""A check-in made up to this long before a sitting lasts until the grace period ends."""
PRESENCE = 5 * MINUTE
"""How long any other check-in lasts."""
FAIR_CHANCE = 8 * 60 * MINUTE
"""The working time that a correspondence table must be open before anybody is a no-show."""


def arrive(dealer: Dealer, seat: int) -> None:
    """Record all that follows from a person being at the table."""
    table, holder = dealer.table, dealer.table.seats[seat].holder
    if table.seats[seat].away:
        dealer.record([CameBack(seat)], holder)
    if table.awaits_sitting:
        dealer.record([CheckedIn(seat)], holder)
        if _all_arrived_at(dealer.table) is not None:
            dealer.record([ClockStarted()], SYSTEM)
    elif table.pace == "correspondence" and table.deadline and not table.clock_runs:
        dealer.record([ClockStarted()], holder)


def present(table: TableState, now: int) -> list[int]:
    return [n for n, seat in enumerate(table.seats) if now <= _present_until(table, seat)]


def waiting_ends_at(table: TableState) -> int | None:
    """When the wait for a sitting ends: once all have arrived, or else after the grace period.

    None if nobody has come.
    """
    if not table.awaits_sitting:
        return None
    if (last := _all_arrived_at(table)) is not None:
        return last
    people = (seat for seat in table.seats if seat.is_person)
    if table.sitting_at and table.deadline and any(_came(table, seat) for seat in people):
        return table.sitting_at + GRACE
    return None


def end_the_wait(dealer: Dealer, hours_of: HoursOf) -> None:
    """Start the clock, or call the sitting off if somebody missing is not held to it."""
    table = dealer.table
    unbound = yet_to_accept(table, hours_of) if _all_arrived_at(table) is None else []
    dealer.record([SittingCalledOff(tuple(unbound)) if unbound else ClockStarted()], SYSTEM)


def yet_to_accept(table: TableState, hours_of: HoursOf) -> list[int]:
    """The seats for which the sitting is out of hours, and that have neither agreed nor come."""
    if (at := table.sitting_at) is None or not table.awaits_sitting:
        return []
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.is_person
        and seat.accepted != at
        and not _came(table, seat)
        and not is_at_work(hours_of(seat.player), at)
    ]


def _never_agreed(table: TableState, hours_of: HoursOf) -> bool:
    """Whether the last sitting could not start, so that nobody is to blame for missing it."""
    return table.awaits_sitting and (table.called_off or bool(yet_to_accept(table, hours_of)))


def is_blameless(table: TableState, number: int, hours_of: HoursOf) -> bool:
    """Whether a person is not to blame that their match is unfinished at the deadline.

    A running clock has already counted each move that they missed, so the move that they now owe is
    not held against them.
    """
    seat = table.seats[number]
    if seat.away:
        return False
    if table.clock_runs and table.pace == "correspondence":
        return not _ignored_the_round(table, number, hours_of)
    if table.clock_runs:
        return seat.checked_in is not None or seat.own_moves > 0
    kept_waiting = seat.own_moves > 0 and number not in table.to_act
    return kept_waiting or _never_agreed(table, hours_of)


def _ignored_the_round(table: TableState, number: int, hours_of: HoursOf) -> bool:
    """Whether the person never moved, though they had a fair chance since the clock started.

    A time-out cannot catch this where the time for a move is longer than the round.
    """
    seat, asked = table.seats[number], table.asked.get(number)
    if seat.own_moves or asked is None or asked != table.clock_started:
        return False
    return hours_of(seat.player).after(asked, FAIR_CHANCE) <= (table.deadline or 0)


def _all_arrived_at(table: TableState) -> int | None:
    people = [seat for seat in table.seats if seat.is_person]
    last = max((seat.checked_in or 0 for seat in people), default=0)
    together = people and all(last <= _present_until(table, seat) for seat in people)
    return last if together else None


def _came(table: TableState, seat: Seat) -> bool:
    if table.sitting_at is None or seat.checked_in is None:
        return False
    return -DOORS_OPEN <= seat.checked_in - table.sitting_at <= GRACE


def _present_until(table: TableState, seat: Seat) -> int:
    if seat.checked_in is None:
        return -1
    booked = table.sitting_at + GRACE if table.sitting_at and _came(table, seat) else 0
    return max(booked, seat.checked_in + PRESENCE)
