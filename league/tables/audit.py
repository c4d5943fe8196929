"""Decides a recorded match again, and finds the first event that the rules would not give."""

from collections import deque
from collections.abc import Sequence

import msgspec

from games.chance import commitment
from games.errors import GameError
from games.records import Record, UnreadableRecord
from league.log.chain import BadEvent
from league.log.envelope import Actor, Envelope, NewEvent, canonical
from league.tables.dealer import Dealer, Keys
from league.tables.events import (
    CODEC,
    KeyRevealed,
    KeysRenewed,
    SeatTaken,
    StandInSeated,
    TableAbandoned,
)
from league.tables.state import TableState, apply


def audit_table(events: Sequence[Envelope], secret_keys: Keys) -> TableState:
    """Check every deal against its commitment and every move against the rules."""
    envelope = events[0]
    try:
        table = apply(None, envelope)
        table.game.check_seats(len(table.seats))
        keys, promised = dict(secret_keys), list(table.commitments)
        if len(promised) != table.game.hands(table.game.parse_options(table.opened.options)):
            raise BadEvent.at(envelope, "it does not commit to one key for each hand")
        for envelope in events:
            _learn_key(envelope, keys, promised)
        dealer = Dealer(table, keys)
        dealer.settle()
        expected = deque(dealer.events)
        for envelope in events[1:]:
            event = table.decode(envelope)
            if not expected:
                expected.extend(_consequences(table, envelope, event, keys))
            _compare(envelope, event, expected.popleft())
            table = apply(table, envelope)
    except GameError as error:
        # The reason of an illegal move is for the mover's eyes only.
        rule = getattr(error, "rule", None)
        problem = f"the move breaks the rule {rule}" if rule else str(error).rstrip(".")
        raise BadEvent.at(envelope, problem) from None
    except UnreadableRecord:
        raise BadEvent.at(envelope, "its type, schema or data is not known") from None
    if expected:
        raise BadEvent(table.id, table.version + 1, "the event is missing")
    return table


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
    """The events that must stand in the log from this one on, given what it claims happened."""
    dealer, actor = Dealer(table, keys), Actor.parse(envelope.actor)
    if table.status != "playing":
        raise BadEvent.at(envelope, "the match was already over")
    to_come = table.commitments[len(table.hand_ends) :]
    match event:
        case _ if envelope.move:
            seat = table.seat_of([actor.id])
            if seat is None:
                raise BadEvent.at(envelope, "the mover has no seat at the table")
            if to_come[0] not in keys:
                raise BadEvent.at(envelope, "the hand's key is missing")
            dealer.move(seat, table.game.parse_move(msgspec.json.decode(envelope.move)), actor)
        case StandInSeated(seat) | SeatTaken(seat) if 0 <= seat < len(table.seats):
            dealer.record([event], actor)
        case TableAbandoned():
            dealer.record([event], actor)
        case KeysRenewed(fresh) if table.version == table.public_version:
            if len(fresh) != len(to_come):
                raise BadEvent.at(envelope, "it does not commit to one key for each hand")
            dealer.record([event], actor)
            dealer.settle()
        case _:
            raise BadEvent.at(envelope, "no move and no known key accounts for it")
    return dealer.events


def _compare(envelope: Envelope, event: Record, expected: NewEvent) -> None:
    move = "" if expected.move is None else canonical(msgspec.to_builtins(expected.move))
    if (event, envelope.actor, envelope.move) != (expected.event, str(expected.actor), move):
        raise BadEvent.at(envelope, "it is not what the rules and the hand's key give")
