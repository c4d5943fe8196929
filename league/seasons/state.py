"""A season's field and schedule, and the questions that can be asked of them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from uuid import UUID, uuid5

import msgspec

from league.errors import NotFound
from league.seasons.events import PointsAdjusted, Seating
from league.seasons.settings import Settings
from league.seasons.times import Calendar, later


class Opening(msgspec.Struct, frozen=True):
    starts_at: int
    deadline: int


class Slot(NamedTuple):
    """One table of one round, before or after it is played."""

    id: UUID
    round: int
    number: int
    players: tuple[str, ...]


class SeasonState(msgspec.Struct, frozen=True):
    id: UUID
    league: str
    settings: Settings
    version: int = 0
    """That of the last schedule event. Results come in between without disturbing the schedule."""
    entrants: tuple[str, ...] = ()
    withdrawn: frozenset[str] = frozenset()
    aliases: Mapping[str, str] = {}
    """For each player who was merged into another, that other."""
    away: Mapping[tuple[int, str], str | None] = {}
    """By round and player, each notified absence, with the substitute if there is one."""
    apart: frozenset[frozenset[str]] = frozenset()
    rounds: tuple[Seating, ...] = ()
    opened: tuple[Opening, ...] = ()
    calendar: Calendar | None = None
    table_deadlines: Mapping[tuple[int, int], int] = {}
    left_to_bots: frozenset[int] = frozenset()
    """The rounds that stand-ins have been called to finish."""
    paused_at: int | None = None
    adjustments: tuple[PointsAdjusted, ...] = ()
    champions: tuple[str, ...] | None = None

    @property
    def status(self) -> str:
        if self.closed:
            return "closed"
        if self.paused_at is not None:
            return "paused"
        if self.opened or self.settings.pairing == "ladder":
            return "running"
        return "scheduled" if self.calendar else "draft"

    @property
    def closed(self) -> bool:
        return self.champions is not None

    @property
    def field(self) -> list[str]:
        """The entrants who have not withdrawn."""
        return [player for player in self.entrants if player not in self.withdrawn]

    @property
    def next_round(self) -> int | None:
        return len(self.opened) + 1 if len(self.opened) < len(self.rounds) else None

    def is_open(self, number: int) -> bool:
        return 1 <= number <= len(self.opened)

    def round(self, number: int) -> Seating:
        if not 1 <= number <= len(self.rounds):
            raise NotFound(f"There is no round {number}. The season has {len(self.rounds)}.")
        return self.rounds[number - 1]

    def slot(self, number: int, table: int) -> Slot:
        tables = self.round(number).tables
        if not 1 <= table <= len(tables):
            raise NotFound(f"Round {number} has no table {table}. It has {len(tables)}.")
        return Slot(uuid5(self.id, f"{number}/{table}"), number, table, tables[table - 1])

    def slots(self, number: int) -> list[Slot]:
        return [self.slot(number, table + 1) for table in range(len(self.round(number).tables))]

    def open_slots(self) -> Iterator[Slot]:
        """The tables of every round that has opened."""
        for number in range(1, len(self.opened) + 1):
            yield from self.slots(number)

    def starts_at(self, number: int) -> int | None:
        if self.is_open(number):
            return self.opened[number - 1].starts_at
        if self.calendar is None:
            return None
        return self.calendar.start(number, self.settings.every, self.settings.zone)

    def deadline(self, number: int, table: int | None = None) -> int | None:
        starts_at = self.starts_at(number)
        if self.is_open(number):
            deadline = self.opened[number - 1].deadline
        elif starts_at is None:
            return None
        elif self.settings.deadline:
            deadline = later(starts_at, self.settings.deadline, self.settings.zone)
        else:
            deadline = self.starts_at(number + 1) or starts_at
        return max(deadline, self.table_deadlines.get((number, table or 0), deadline))

    def overdue(self, slot: Slot, now: int) -> bool:
        deadline = self.deadline(slot.round, slot.number)
        running = self.is_open(slot.round) and self.paused_at is None
        return running and deadline is not None and deadline <= now

    def substitute(self, number: int, player: str) -> str | None:
        return self.away.get((number, player))

    def sitter(self, number: int, player: str) -> str:
        """Who sits in a player's seat in a round."""
        return self.substitute(number, player) or player

    def excused(self, number: int, player: str) -> bool:
        """Whether the player has said that their seat will be empty, which is no forfeit."""
        notified = player in self.withdrawn or (number, player) in self.away
        return notified and not self.substitute(number, player)

    def unparted(self, number: int) -> set[frozenset[str]]:
        """The pairs kept apart who share a table in a round, as they may in the finals."""
        seating = self.round(number)
        tables = map(set, seating.tables if self.apart and seating.stage == "league" else ())
        return {pair for table in tables for pair in self.apart if pair <= table}

    def known_as(self, player: str) -> str:
        return self.aliases.get(player, player)
