"""A table's finished hands, move by move. They are read from its public events alone."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from games.records import Record
from league.log.envelope import Actor, Envelope
from league.tables.domain.events import TYPES, KeyRevealed
from league.tables.domain.evolve import apply
from league.tables.domain.state import TableState
from league.tables.queries.visibility import public_events


class PlayedMove(NamedTuple):
    before: TableState
    seat: int
    actor: Actor
    move: Record
    envelope: Envelope
    """The envelope of the first event that the move caused."""


class PlayedHand(NamedTuple):
    number: int
    moves: list[PlayedMove]
    events: list[Record]
    """The game's own events, without the table's."""
    end: TableState
    ended_at: int


def finished_hands(table: TableState) -> Iterator[PlayedHand]:
    moves: list[PlayedMove] = []
    events: list[Record] = []
    then: TableState | None = None
    for envelope in public_events(table):
        if then and envelope.type not in TYPES:
            events.append(table.decode(envelope))
            if envelope.move:
                moves.append(_played(then, envelope))
        then = apply(then, envelope)
        if envelope.type == KeyRevealed.type_name():
            yield PlayedHand(len(then.hand_ends), moves, events, then, envelope.time)
            moves, events = [], []


def _played(before: TableState, envelope: Envelope) -> PlayedMove:
    actor = Actor.parse(envelope.actor)
    seat = before.seat_of([actor.id])
    assert seat is not None
    move = before.game.parse_move(msgspec.json.decode(envelope.move))
    return PlayedMove(before, seat, actor, move, envelope)
