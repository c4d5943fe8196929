"""Plays for bots and stand-ins, and for people whose time has run out."""

from collections.abc import Sequence
from contextlib import suppress
from uuid import UUID

from django.conf import settings

from league import clock
from league.log import store
from league.log.envelope import Envelope
from league.tables import turn_clock
from league.tables.dealer import Dealer
from league.tables.keys import keys_of
from league.tables.loading import load
from league.tables.state import TableState
from league.work import jobs

JOB = "table"


def schedule(events: Sequence[Envelope]) -> None:
    table = load(events[0].stream)
    if _next_bot(table) is not None:
        jobs.schedule(JOB, table.id, events[-1].time + _pause(table))
    elif (due := turn_clock.runs_out_at(table)) is not None:
        jobs.schedule(JOB, table.id, due)


def play(table_id: UUID) -> int | None:
    """Make the moves that are due, as one append. That append schedules the next look."""
    table = load(table_id)
    dealer = Dealer(table, keys_of(table.id))
    runs_out = turn_clock.runs_out_at(table)
    if runs_out is not None and runs_out <= clock.now():
        while turn_clock.stretch_of(dealer.table) == turn_clock.stretch_of(table):
            dealer.move_for(dealer.table.to_act[0])
    while not (dealer.events and _pause(table)) and (seat := _next_bot(dealer.table)) is not None:
        dealer.move_for(seat)
    if not dealer.events:
        return runs_out
    # Whoever moved first has scheduled another look.
    with suppress(store.Conflict):
        store.append(table.id, table.version, dealer.events)
    return None


def _next_bot(table: TableState) -> int | None:
    return next((seat for seat in table.to_act if not table.seats[seat].is_person), None)


def _pause(table: TableState) -> int:
    """People need time to follow a bot's move; bots alone do not."""
    watched = any(seat.is_person for seat in table.seats)
    return round(settings.BOT_PACE * clock.SECOND) if watched else 0
