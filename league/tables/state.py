"""A table's state: its game's state, and who plays each seat. Only events ever make one."""

from collections.abc import Collection
from typing import Any, Literal
from uuid import UUID

import msgspec
from msgspec.structs import replace

from games.protocol import AnyGame
from games.records import Record
from games.registry import find_game
from league.log.envelope import Actor, Envelope
from league.tables.events import (
    CODEC,
    TYPES,
    KeyRevealed,
    KeysRenewed,
    SeatTaken,
    StandInSeated,
    TableAbandoned,
    TableFinished,
    TableOpened,
)

STAND_IN = "steady"


class Seat(msgspec.Struct, frozen=True):
    player: str
    bot: str | None
    stand_in: bool = False
    blameless: bool = False
    own_moves: int = 0
    missed_moves: int = 0

    @property
    def is_person(self) -> bool:
        """Whether the table has to wait for somebody to make this seat's moves."""
        return self.bot is None and not self.stand_in

    @property
    def actor(self) -> Actor:
        """Who moves when the server plays this seat."""
        return Actor("bot" if self.bot else "stand-in", self.player)


class TableState(msgspec.Struct, frozen=True):
    id: UUID
    opened: TableOpened
    game: AnyGame
    match: Any
    """The game's own state, hidden cards and all."""
    seats: tuple[Seat, ...]
    commitments: tuple[str, ...]
    status: Literal["playing", "finished", "abandoned"] = "playing"
    version: int = 1
    hand_ends: tuple[int, ...] = ()
    """The version at which each finished hand's key was revealed."""

    @property
    def public_version(self) -> int:
        """Up to here, no event holds a secret."""
        if self.status == "finished":
            return self.version
        return self.hand_ends[-1] if self.hand_ends else 1

    @property
    def to_act(self) -> tuple[int, ...]:
        return tuple(self.game.to_act(self.match)) if self.status == "playing" else ()

    @property
    def someone_has_moved(self) -> bool:
        return any(seat.own_moves for seat in self.seats if seat.bot is None)

    def seat_of(self, players: Collection[str]) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player in players), None)

    def decode(self, envelope: Envelope) -> Record:
        event: Record = envelope.open(CODEC if envelope.type in TYPES else self.game.codec)
        return event


def begin(table: UUID, opened: TableOpened) -> TableState:
    game = find_game(opened.game, opened.rules_version)
    return TableState(
        id=table,
        opened=opened,
        game=game,
        match=game.initial(len(opened.seats), game.parse_options(opened.options)),
        seats=tuple(Seat(sitter.player, sitter.bot) for sitter in opened.seats),
        commitments=opened.commitments,
    )


def evolve(table: TableState, event: Record, mover: Actor | None = None) -> TableState:
    """The state after an event. `mover` is given with the first event of a move."""
    version = table.version + 1
    if mover is not None and mover.kind != "bot":
        table = _count_move(table, mover)
    if event.type_name() not in TYPES:
        return replace(table, version=version, match=table.game.evolve(table.match, event))
    match event:
        case KeyRevealed():
            table = replace(table, hand_ends=(*table.hand_ends, version))
        case KeysRenewed(commitments):
            used = table.commitments[: len(table.hand_ends)]
            table = replace(table, commitments=used + commitments)
        case StandInSeated(seat, blameless):
            seated = replace(table.seats[seat], stand_in=True, blameless=blameless)
            table = _with_seat(table, seat, seated)
        case SeatTaken(seat, sitter):
            table = _with_seat(table, seat, Seat(sitter.player, sitter.bot))
        case TableFinished():
            table = replace(table, status="finished")
        case TableAbandoned():
            table = replace(table, status="abandoned")
    return replace(table, version=version)


def apply(table: TableState | None, envelope: Envelope) -> TableState:
    """The state after a stored event."""
    if table is not None:
        mover = Actor.parse(envelope.actor) if envelope.move else None
        return evolve(table, table.decode(envelope), mover)
    opened = envelope.open(CODEC)
    assert isinstance(opened, TableOpened)
    return begin(envelope.stream, opened)


def _count_move(table: TableState, mover: Actor) -> TableState:
    number = table.seat_of([mover.id])
    assert number is not None
    seat = table.seats[number]
    if mover.kind == "person":
        return _with_seat(table, number, replace(seat, own_moves=seat.own_moves + 1))
    if seat.blameless:
        return table
    return _with_seat(table, number, replace(seat, missed_moves=seat.missed_moves + 1))


def _with_seat(table: TableState, number: int, seat: Seat) -> TableState:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))
