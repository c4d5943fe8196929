"""Getting a season's players to their table: booking a time, accepting it, and checking in."""

from collections.abc import Collection
from datetime import time
from uuid import UUID

from games.records import Record
from league import clock
from league.errors import Refusal
from league.instants import MINUTE, SECOND
from league.tables.domain.attendance import GRACE, arrive, present
from league.tables.domain.booking import HORIZON, NOTICE, suggest
from league.tables.domain.dealer import Dealer
from league.tables.domain.events import (
    ClockStarted,
    ClockStopped,
    DeadlineSet,
    SittingAccepted,
    SittingBooked,
)
from league.tables.domain.state import TableState
from league.tables.queries.hours import working_hours
from league.tables.transaction import dealing, own_seat


def book(table_id: UUID, players: Collection[str], at: int) -> None:
    """Move the sitting. Any of the table's players may, and thereby accepts the new time."""
    with dealing(table_id) as dealer:
        table = dealer.table
        seat = _waiting_seat(table, players)
        if at != table.sitting_at:
            _require_bookable(table, at, dealer.now)
            dealer.record([SittingBooked(at)], table.seats[seat].holder)
        _accept(dealer, seat)


def accept(table_id: UUID, players: Collection[str], at: int) -> None:
    """Agree to be held to the sitting. `at` is the time that the player was shown."""
    with dealing(table_id) as dealer:
        seat = _waiting_seat(dealer.table, players)
        if dealer.table.sitting_at is None or dealer.table.sitting_at // SECOND != at // SECOND:
            raise Refusal("The sitting is not booked for that time, so nothing was accepted.")
        _accept(dealer, seat)


def check_in(table_id: UUID, players: Collection[str]) -> None:
    """Mark the player as present. It does no harm to check in twice, or once play has begun."""
    with dealing(table_id) as dealer:
        seat = own_seat(dealer.table, players)
        if dealer.table.seats[seat].away or seat not in present(dealer.table, dealer.now):
            arrive(dealer, seat)


def arrange(
    table: TableState, deadline: int | None, *, online_only: bool, preferred: time | None = None
) -> list[Record]:
    """Tell a table its season's deadline, and book its sitting or set its clock going."""
    if table.pace is None or not table.has_people or deadline == table.deadline:
        return []
    events: list[Record] = [DeadlineSet(deadline)]
    now, booked = clock.now(), table.sitting_at
    still_fits = booked and deadline and now <= booked + GRACE < deadline
    if table.pace == "correspondence":
        # If the match may be played in person instead, the clock waits for a move online.
        runs = deadline is not None and (online_only or table.someone_has_moved)
        if runs != table.clock_runs:
            events.append(ClockStarted() if runs else ClockStopped())
    elif deadline and deadline > now and table.awaits_sitting and not still_fits:
        events.append(SittingBooked(suggest(working_hours(table), now, deadline, preferred)))
    return events


def _require_bookable(table: TableState, at: int, now: int) -> None:
    if at < now + NOTICE:
        raise Refusal(
            f"Give the others at least {NOTICE // MINUTE} minutes' notice. "
            "To play sooner, everybody just checks in."
        )
    if at + GRACE >= (table.deadline or now + HORIZON):
        limit = "before the round's deadline" if table.deadline else "within a fortnight"
        raise Refusal(f"The sitting must start {limit}.")


def _accept(dealer: Dealer, seat: int) -> None:
    table = dealer.table
    if (table.sitting_at or 0) + GRACE <= dealer.now:
        raise Refusal("That time has passed. Book another.")
    if table.seats[seat].accepted != table.sitting_at:
        dealer.record([SittingAccepted(seat)], table.seats[seat].holder)


def _waiting_seat(table: TableState, players: Collection[str]) -> int:
    seat = own_seat(table, players)
    if not table.awaits_sitting:
        begun = table.pace == "live" and table.opened.kind == "season"
        raise Refusal("The sitting has begun." if begun else "This table has no sitting to book.")
    return seat
