"""A table's job: all that falls due with time, from bots' moves to time-outs."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from uuid import UUID

from games.absent import require_installed
from games.records import Record
from games.table_protocol import manners_of
from league import clock
from league.log import store
from league.log.envelope import SYSTEM, Envelope
from league.log.subscriptions import Write
from league.tables import lost_time
from league.tables.domain import attendance, turn_clock
from league.tables.domain.dealer import Dealer
from league.tables.domain.events import SteppedAway, TimedOut
from league.tables.domain.state import STAND_IN, TIME_OUTS, TableState
from league.tables.models import Table
from league.tables.queries import pauses
from league.tables.queries.hours import hours_of
from league.tables.queries.loading import after, folded
from league.tables.transaction import dealer_at, drafted
from league.work import bot_pool, jobs

logger = logging.getLogger(__name__)

JOB = "table"
THINKING_SECONDS = 5.0
_QUICK_BOTS = ("random", STAND_IN)
_BATCH_SECONDS = 1.0
"""A job in which only bots move stops after this long, to let other tables have a turn."""


class _Duty(NamedTuple):
    due: int
    do: Callable[[Dealer, int], None]
    seat: int = 0


def schedule(events: Sequence[Envelope]) -> Write | None:
    table = after(events)
    if duty := _next_duty(table):
        return partial(jobs.schedule, JOB, table.id, max(duty.due, events[-1].time))
    return None


def wake_clocks() -> None:
    """After an outage, have each table that is timing somebody give the time back."""
    waiting = Table.objects.filter(status="playing", timed=True, chairs__awaited=True)
    waiting = waiting.exclude(id__in=jobs.waiting_for_games().values("subject"))
    for table in set(waiting.values_list("id", flat=True)):
        jobs.schedule(JOB, table, clock.now())


def play(table_id: UUID) -> int | None:
    """Do what is due, as one append.

    Returns when to run again, unless the append schedules that.
    """
    table, last = folded(table_id)
    if table.status == "playing":
        require_installed(table.game)
    dealer = dealer_at(table)
    enough = time.monotonic() + _BATCH_SECONDS
    answered = lost_time.give_back(dealer)
    while (duty := _next_duty(dealer.table)) and duty.due <= dealer.now:
        if duty.do is _time_out and duty.due > answered:
            # The player may have sent a move that a down or busy server has yet to take.
            duty = duty._replace(due=lost_time.look_again_at(answered))
            break
        duty.do(dealer, duty.seat)
        if time.monotonic() > enough:
            break
    if not dealer.events:
        return duty.due if duty else None
    # On a conflict somebody else moved first, and their append has scheduled this job again.
    with suppress(store.Conflict):
        store.commit(drafted(dealer, last))
    return None


def _next_duty(table: TableState) -> _Duty | None:
    return min(_duties(table), key=lambda duty: duty.due, default=None)


def _duties(table: TableState) -> Iterator[_Duty]:
    if (ends := attendance.waiting_ends_at(table)) is not None:
        yield _Duty(ends, lambda dealer, seat: attendance.end_the_wait(dealer, hours_of))
    for seat in table.to_act:
        if not table.seats[seat].is_person:
            yield _Duty(pauses.bot_moves_at(table, seat), _move_for, seat)
            continue
        runs_out = turn_clock.times_out_at(table, seat, hours_of)
        if (passes := pauses.passes_at(table, seat)) is not None:
            # However short the clock, somebody who is passing is never timed out.
            yield _Duty(min(passes, runs_out or passes), _pass_for, seat)
        elif runs_out is not None:
            yield _Duty(runs_out, _time_out, seat)


def _pass_for(dealer: Dealer, seat: int) -> None:
    passing = manners_of(dealer.table.game).pass_move
    assert passing is not None
    dealer.move(seat, passing, dealer.table.seats[seat].holder)


def _time_out(dealer: Dealer, seat: int) -> None:
    """A stand-in makes one move or, if the game's own limit has run out, ends the turn."""
    dealer.record([TimedOut(seat)], SYSTEM)
    if dealer.table.seats[seat].time_outs >= TIME_OUTS:
        dealer.record([SteppedAway(seat)], SYSTEM)
    _move_for(dealer, seat)
    while dealer.table.to_act and (ends := turn_clock.stretch_ends_at(dealer.table)) is not None:
        if ends > dealer.now:
            break
        _move_for(dealer, dealer.table.to_act[0])


def _move_for(dealer: Dealer, seat: int) -> None:
    dealer.move(seat, _choose(dealer, seat), dealer.table.seats[seat].actor)


def _choose(dealer: Dealer, seat: int) -> Record:
    """The move of the seat's bot, or of a stand-in. The bot sees only the seat's view.

    If the bot fails, the stand-in moves. If that fails too, the move is random. So no bot can stop
    a table.
    """
    game, match = dealer.table.game, dealer.table.match
    view = game.view(match, seat)
    moves: Sequence[Record] = game.legal_moves(match, seat)
    for name in dict.fromkeys((dealer.table.seats[seat].bot or STAND_IN, STAND_IN)):
        try:
            bot, rng = game.bot(name), dealer.bot_generator()
            if name in _QUICK_BOTS:
                chosen = bot(view, moves, rng)
            else:
                chosen = bot_pool.think(bot, view, moves, rng, seconds=THINKING_SECONDS)
            return moves[moves.index(chosen)]
        except Exception:
            logger.warning("The bot %s failed at table %s.", name, dealer.table.id, exc_info=True)
    return dealer.bot_generator().choice(moves)
