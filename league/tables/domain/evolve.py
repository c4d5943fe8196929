"""How each event changes a table. Nothing here checks a rule: the event has happened."""

from typing import get_args
from uuid import UUID

from msgspec.structs import replace

from games.absent import why_absent
from games.protocol import TimeLimit
from games.records import Record
from games.registry import stored_game
from games.table_protocol import manners_of
from league.log.envelope import Actor, Envelope
from league.tables.domain import events as e
from league.tables.domain.events import CODEC, TableOpened
from league.tables.domain.state import Seat, TableState

_OWN_EVENTS = frozenset(get_args(e.TableEvent))


def begin(table: UUID, opened: TableOpened) -> TableState:
    game, match = stored_game(opened.game, opened.rules_version), None
    if not why_absent(game):
        match = game.initial(len(opened.seats), game.parse_options(opened.options))
    return TableState(
        id=table,
        opened=opened,
        game=game,
        match=match,
        seats=tuple(Seat(sitter.player, sitter.bot) for sitter in opened.seats),
        commitments=opened.commitments,
        gathering=opened.kind == "casual",
    )


def evolve(table: TableState, event: Record, time: int, mover: Actor | None = None) -> TableState:
    """The state after an event. `mover` is given with the first event of a move."""
    game, version, moved = table.game, table.version + 1, None
    if mover is not None:
        moved = table.seat_of((mover.id,))
        assert moved is not None
        if mover.kind != "bot":
            table = _moved(table, moved, mover, event)
    if type(event) in _OWN_EVENTS:
        table = _table_event(replace(table, version=version), event, time)
        match = table.match
    else:
        match = game.evolve(table.match, event)
        if game.ends_passage(event):
            table = _trick_over(table)
    asked = {}
    for seat in game.to_act(match) if table.status == "playing" else ():
        asked[seat] = time if seat == moved else table.asked.get(seat, time)
    limit = game.time_limit(match)
    stretch = limit and _stretch(table, limit, time)
    return replace(table, version=version, match=match, asked=asked, stretch=stretch)


def apply(table: TableState | None, envelope: Envelope) -> TableState:
    """The state after a stored event."""
    if table is not None:
        mover = Actor.parse(envelope.actor) if envelope.move else None
        return evolve(table, table.decode(envelope), envelope.time, mover)
    return begin(envelope.stream, opening(envelope))


def opening(first: Envelope) -> TableOpened:
    opened = first.open(CODEC)
    assert isinstance(opened, TableOpened)
    return opened


def _table_event(table: TableState, event: Record, time: int) -> TableState:
    match event:
        case e.KeyRevealed():
            ends = (*table.hand_ends, table.version)
            return _trick_over(replace(table, hand_ends=ends, hand_ended_at=time))
        case e.KeysRenewed(commitments):
            # The table was imported. Nobody is at it until its season sets a new deadline.
            promised = table.commitments[: len(table.hand_ends)] + commitments
            seats = tuple(replace(seat, checked_in=None) for seat in table.seats)
            table = replace(table, deadline=None, sitting_at=None, clock_runs=False)
            return replace(table, commitments=promised, seats=seats)
        case e.DeadlineSet(at):
            return replace(table, deadline=at)
        case e.SittingBooked(at):
            return replace(table, sitting_at=at, called_off=False)
        case e.SittingCalledOff():
            return replace(table, sitting_at=None, called_off=True)
        case e.ClockStarted():
            return replace(table, clock_runs=True, clock_started=time, asked={})
        case e.ClockStopped():
            return replace(table, clock_runs=False)
        case e.TimeLost(spans):
            return replace(table, lost=table.lost + spans)
        case e.PlayBegan():
            return replace(table, gathering=False)
        case e.SitterAdded(sitter):
            return replace(table, seats=(*table.seats, Seat(sitter.player, sitter.bot)))
        case e.TableFinished():
            return replace(table, status="finished")
        case e.TableAbandoned():
            return replace(table, status="abandoned")
    return _seat_event(table, event, time)


def _seat_event(table: TableState, event: Record, time: int) -> TableState:
    match event:
        case e.StandInSeated(seat, blameless):
            return _change(table, seat, stand_in=True, blameless=blameless, away=False)
        case e.SeatTaken(seat, sitter):
            return _afresh(_with_seat(table, seat, Seat(sitter.player, sitter.bot)), seat)
        case e.SittingAccepted(seat):
            return _change(table, seat, accepted=table.sitting_at)
        case e.CheckedIn(seat):
            return _change(table, seat, checked_in=time)
        case e.TimedOut(seat):
            return _change(table, seat, time_outs=table.seats[seat].time_outs + 1)
        case e.SteppedAway(seat):
            return _change(table, seat, stand_in=True, away=True)
        case e.CameBack(seat):
            return _afresh(_change(table, seat, stand_in=False, away=False, time_outs=0), seat)
        case e.PassingChosen(seat, forced, trick):
            return _change(table, seat, passes_when_forced=forced, passes_this_trick=trick)
        case e.SitterLeft(seat):
            hand = len(table.hand_ends) + 1
            return _change(table, seat, stand_in=True, blameless=True, away=False, left_in=hand)
    return table


def _moved(table: TableState, number: int, mover: Actor, event: Record) -> TableState:
    # An automatic pass is stored exactly like one made by hand, so that it gives nothing away. A
    # pass therefore says nothing about whether the player was there, and is not counted.
    if manners_of(table.game).is_pass(event):
        return table
    seat = table.seats[number]
    if mover.kind == "person":
        return _with_seat(table, number, replace(seat, own_moves=seat.own_moves + 1, time_outs=0))
    return table if seat.blameless else _change(table, number, missed_moves=seat.missed_moves + 1)


def _stretch(table: TableState, limit: TimeLimit, time: int) -> tuple[int, int] | None:
    if not (table.clock_runs if table.pace else table.someone_has_moved):
        return None
    same = table.stretch is not None and table.stretch[0] == limit.stretch
    return table.stretch if same else (limit.stretch, time)


def _trick_over(table: TableState) -> TableState:
    for number, seat in enumerate(table.seats):
        if seat.passes_this_trick:
            table = _change(table, number, passes_this_trick=False)
    return table


def _afresh(table: TableState, number: int) -> TableState:
    return replace(table, asked={seat: at for seat, at in table.asked.items() if seat != number})


def _change(table: TableState, number: int, **changes: object) -> TableState:
    return _with_seat(table, number, replace(table.seats[number], **changes))


def _with_seat(table: TableState, number: int, seat: Seat) -> TableState:
    seats = list(table.seats)
    seats[number] = seat
    return replace(table, seats=tuple(seats))
