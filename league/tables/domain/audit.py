"""Decides a recorded match again, and finds the first event that the rules would not give."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from uuid import UUID

import msgspec

from games.absent import why_absent
from games.chance import commitment
from games.errors import GameError
from games.records import Record, UnreadableRecord
from league.log.chain import BadEvent
from league.log.envelope import SYSTEM, Actor, Envelope, NewEvent, canonical
from league.tables.domain import events as e
from league.tables.domain.dealer import Dealer, Keys
from league.tables.domain.events import CODEC, KeyRevealed, KeysRenewed
from league.tables.domain.evolve import apply
from league.tables.domain.forks import inherited
from league.tables.domain.state import TableState
from league.tables.domain.turn_clock import on_the_clock

Read = Callable[[UUID], Iterable[Envelope]]
"""Reads another table's events. It is needed only for the source of a practice table."""


def audit_table(events: Sequence[Envelope], secret_keys: Keys, read: Read) -> TableState:
    """Check every deal against its commitment and every move against the rules.

    Without the table's game, only the keys can be checked.
    """
    envelope = events[0]
    try:
        table = apply(None, envelope)
        keys, promised = dict(secret_keys), list(table.commitments)
        if why_absent(table.game):
            for envelope in events[1:]:
                _learn_key(envelope, keys, promised)
                table = apply(table, envelope)
            return table
        table.game.check_seats(len(table.seats))
        if len(promised) != table.game.hands(table.game.parse_options(table.opened.options)):
            raise BadEvent.at(envelope, "it does not commit to one key for each hand")
        for envelope in events:
            _learn_key(envelope, keys, promised)
        dealer = Dealer(table, keys, events[0].time)
        if source := table.opened.source:
            dealer.record(inherited(table, _past(events[0], source, read)), SYSTEM)
        dealer.settle()
        expected = deque(dealer.events)
        for envelope in events[1:]:
            event = table.decode(envelope)
            if not expected:
                expected.extend(_consequences(table, envelope, event, keys))
            _compare(envelope, event, expected.popleft())
            table = apply(table, envelope)
    except GameError as error:
        # Name only the rule. The full reason may reveal the mover's cards.
        rule = getattr(error, "rule", None)
        problem = f"the move breaks the rule {rule}" if rule else str(error).rstrip(".")
        raise BadEvent.at(envelope, problem) from None
    except UnreadableRecord:
        raise BadEvent.at(envelope, "its type, schema or data is not known") from None
    if expected:
        raise BadEvent(table.id, table.version + 1, "the event is missing")
    return table


def _past(first: Envelope, source: e.Source, read: Read) -> list[Envelope]:
    """The events from which a practice table says that it was forked."""
    try:
        past = list(islice(read(UUID(source.table)), source.version))
    except ValueError:
        past = []
    if not past or past[-1].hash != source.hash:
        raise BadEvent.at(first, "the table that it was forked from has no such moment")
    return past


def _learn_key(envelope: Envelope, keys: dict[str, bytes], promised: list[str]) -> None:
    """Keys are revealed after their hands, so they are gathered before the match is replayed."""
    if envelope.type not in (KeyRevealed.type_name(), KeysRenewed.type_name()):
        return
    match envelope.open(CODEC):
        case KeysRenewed(commitments):
            promised[len(promised) - len(commitments) :] = commitments
        case KeyRevealed(hand, text):
            try:
                key = bytes.fromhex(text)
            except ValueError:
                key = b""
            if promised[hand - 1 : hand] != [commitment(key)]:
                raise BadEvent.at(envelope, "the key is not the one that the table committed to")
            keys[commitment(key)] = key


def _consequences(
    table: TableState, envelope: Envelope, event: Record, keys: Keys
) -> list[NewEvent]:
    """The events that the rules give for the action which this stored event claims."""
    dealer, actor = Dealer(table, keys, envelope.time), Actor.parse(envelope.actor)
    if table.status != "playing":
        raise BadEvent.at(envelope, "the match was already over")
    to_come = table.commitments[len(table.hand_ends) :]
    match event:
        case _ if envelope.move:
            seat = table.seat_of([actor.id])
            if seat is None:
                raise BadEvent.at(envelope, "the mover has no seat at the table")
            if actor.kind == "person" and not table.seats[seat].is_person:
                raise BadEvent.at(envelope, "a bot was playing the mover's seat")
            if to_come[0] not in keys:
                raise BadEvent.at(envelope, "the hand's key is missing")
            dealer.move(seat, table.game.parse_move(msgspec.json.decode(envelope.move)), actor)
        case _ if _stands_alone(table, event, actor):
            dealer.record([event], actor)
        case e.PlayBegan() if table.gathering:
            dealer.record([event], actor)
            dealer.settle()
        case e.SitterAdded(sitter) if table.opened.kind == "casual":
            dealer.admit(sitter, actor)
        case e.SitterLeft(seat) if table.opened.kind == "casual" and _holds(table, seat, actor):
            dealer.release(seat, actor)
        case KeysRenewed(fresh) if table.version == table.public_version:
            if len(fresh) != len(to_come):
                raise BadEvent.at(envelope, "it does not commit to one key for each hand")
            dealer.record([event], actor)
            dealer.settle()
        case _:
            raise BadEvent.at(envelope, "no move and no known key accounts for it")
    return dealer.events


def _stands_alone(table: TableState, event: Record, actor: Actor) -> bool:
    """Whether an event that touches no card could have happened at this point."""
    match event:
        case e.StandInSeated(seat) | e.SeatTaken(seat):
            return 0 <= seat < len(table.seats)
        case e.TimedOut(seat):
            return seat in on_the_clock(table)
        case e.TimeLost(spans):
            return bool(on_the_clock(table)) and all(start < end for start, end in spans)
        case e.SteppedAway(seat):
            return 0 <= seat < len(table.seats) and table.seats[seat].is_person
        case e.CameBack(seat):
            return _holds(table, seat, actor) and table.seats[seat].away
        case e.CheckedIn(seat) | e.PassingChosen(seat):
            return _holds(table, seat, actor)
        case e.SittingBooked():
            return table.awaits_sitting
        case e.SittingAccepted(seat):
            return _is_booked(table) and _holds(table, seat, actor)
        case e.SittingCalledOff(seats):
            return _is_booked(table) and all(0 <= seat < len(table.seats) for seat in seats)
        case e.DeadlineSet() | e.ClockStarted() | e.ClockStopped():
            return table.pace is not None
    return isinstance(event, e.TableAbandoned)


def _is_booked(table: TableState) -> bool:
    return table.awaits_sitting and table.sitting_at is not None


def _holds(table: TableState, seat: int, actor: Actor) -> bool:
    known = 0 <= seat < len(table.seats)
    return known and table.seats[seat].is_held and table.seats[seat].holder == actor


def _compare(envelope: Envelope, event: Record, expected: NewEvent) -> None:
    move = "" if expected.move is None else canonical(msgspec.to_builtins(expected.move))
    if (event, envelope.actor, envelope.move) != (expected.event, str(expected.actor), move):
        raise BadEvent.at(envelope, "it is not what the rules and the hand's key give")
