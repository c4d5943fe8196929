"""A table's state: its game's state, and who plays each seat. Only events ever make one."""

from collections.abc import Collection, Mapping
from typing import Any, Literal
from uuid import UUID

import msgspec

from games.absent import Unread, why_absent
from games.protocol import AnyGame
from games.records import Record, UnreadableRecord
from league.log.envelope import Actor, Envelope
from league.tables.domain.events import CODEC, TYPES, TableOpened

STAND_IN = "steady"
TIME_OUTS = 2
"""After this many time-outs in a row, a stand-in keeps the seat until its holder returns."""


class Seat(msgspec.Struct, frozen=True):
    player: str
    bot: str | None
    stand_in: bool = False
    blameless: bool = False
    away: bool = False
    """A stand-in has the seat only until its holder returns."""
    left_in: int | None = None
    """The hand in which its holder left the table for good."""
    own_moves: int = 0
    missed_moves: int = 0
    time_outs: int = 0
    """How many times in a row the holder's time has run out."""
    checked_in: int | None = None
    accepted: int | None = None
    """The time of the last sitting that its holder accepted."""
    passes_when_forced: bool = True
    passes_this_trick: bool = False

    @property
    def is_person(self) -> bool:
        """Whether the table has to wait for somebody to make this seat's moves."""
        return self.bot is None and not self.stand_in

    @property
    def is_held(self) -> bool:
        """Whether a person plays this seat, or could come back to it."""
        return self.is_person or self.away

    @property
    def timed_away(self) -> bool:
        """Whether its holder is away because their time ran out, and not by choice."""
        return self.away and self.time_outs >= TIME_OUTS

    @property
    def actor(self) -> Actor:
        """Who moves when the server plays this seat."""
        return Actor("bot" if self.bot else "stand-in", self.player)

    @property
    def holder(self) -> Actor:
        return Actor("person", self.player)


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
    hand_ended_at: int | None = None
    """When the last finished hand ended."""
    gathering: bool = False
    """A casual table is waiting for players, and deals nothing until one of them begins."""
    deadline: int | None = None
    sitting_at: int | None = None
    called_off: bool = False
    """The last sitting was called off, and no other has been booked."""
    clock_runs: bool = False
    clock_started: int | None = None
    asked: Mapping[int, int] = {}
    """For each seat that is to act, the time from which its move is counted."""
    stretch: tuple[int, int] | None = None
    """While the game's own `TimeLimit` is being timed, its `stretch` and when that began."""
    lost: tuple[tuple[int, int], ...] = ()
    """The start and end of each outage that has been given back, in order."""

    @property
    def public_version(self) -> int:
        """The last version up to which no event holds a secret."""
        if self.status == "finished":
            return self.version
        return self.hand_ends[-1] if self.hand_ends else 1

    @property
    def to_act(self) -> tuple[int, ...]:
        return tuple(self.game.to_act(self.match)) if self.status == "playing" else ()

    @property
    def someone_has_moved(self) -> bool:
        return any(seat.own_moves for seat in self.seats if seat.bot is None)

    @property
    def absent(self) -> tuple[int, ...]:
        """The seats whose holders were absent, so that a stand-in made most of their moves."""
        return tuple(n for n, seat in enumerate(self.seats) if seat.missed_moves > seat.own_moves)

    @property
    def has_people(self) -> bool:
        return any(seat.is_held for seat in self.seats)

    @property
    def pace(self) -> str | None:
        return self.opened.timing.pace if self.opened.timing else None

    @property
    def is_rated(self) -> bool:
        return self.opened.season is not None

    @property
    def awaits_sitting(self) -> bool:
        """Whether this is a season's live table whose players have yet to meet."""
        live = self.opened.kind == "season" and self.pace == "live"
        return live and self.status == "playing" and not self.clock_runs and self.has_people

    def seat_of(self, players: Collection[str]) -> int | None:
        """The seat of one of the players. For somebody who left and rejoined, the later of two."""
        number = len(self.seats)
        for seat in reversed(self.seats):
            number -= 1
            if seat.player in players:
                return number
        return None

    def decode(self, envelope: Envelope) -> Record:
        codec = CODEC if envelope.type in TYPES else self.game.codec
        try:
            event: Record = codec.decode(envelope.type, envelope.schema, envelope.data)
        except UnreadableRecord:
            if why_absent(self.game):
                return Unread()
            raise
        return event
