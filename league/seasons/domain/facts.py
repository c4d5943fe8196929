"""What a decision needs to know that is not in the season's log."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from uuid import UUID, uuid5
from zoneinfo import ZoneInfo

import msgspec

from league.members.house import HOUSE_NAMES
from league.seasons.domain.state import SeasonState
from league.typed.moments import readable
from league.words import listed


class Person(msgspec.Struct, frozen=True):
    """A player of the league, as they are today."""

    id: str
    name: str
    email: str = ""
    timezone: str = ""
    site: str = ""
    bot: str = ""
    erased: bool = False
    merged_into: str | None = None

    @property
    def is_current(self) -> bool:
        return not self.erased and self.merged_into is None


class Caller(NamedTuple):
    """Who gives a command. The command line and the scheduler count as organisers."""

    organiser: bool
    player: str | None = None
    bots: frozenset[str] = frozenset()
    """The players whom the caller has registered as their own bots."""

    def speaks_for(self, player: str) -> bool:
        return player == self.player or player in self.bots


class LiveTable(NamedTuple):
    """A table that is being played online."""

    needs_people: bool
    """Whether a person holds one of its seats, so that it will not finish by itself."""
    moved: frozenset[str]
    """The players who have made a move of their own."""
    dealt: bool = True


class Facts(msgspec.Struct, frozen=True):
    season: str
    """The season's name, for messages."""
    league: str
    """The league's name, for messages."""
    caller: Caller
    seed: UUID
    """Random for each command. The ids of new matches and notes are made from it."""
    people: Mapping[str, Person] = {}
    live: Mapping[UUID, LiveTable] = {}
    ratings: Mapping[str, int] = {}
    """By player. Loaded only if a draw or the divisions are still to be seeded by rating."""
    rules_played: int | None = None
    """The version of the rules at the season's first online table."""
    teams: Mapping[str, str] = {}
    """By id, the names of the season's teams."""
    reasons: Mapping[str, str] = {}
    """By id, the text of the league's reasons. Loaded only to edit one."""
    barred: frozenset[str] = frozenset()
    """The league's viewers and removed members. Loaded only to create the next season."""
    reader_zone: ZoneInfo | None = None
    """The time zone of the page that gave the command. It affects only times in messages."""

    def when(self, state: SeasonState, instant: int) -> str:
        return readable(instant, self.reader_zone or state.settings.zone)

    def name(self, player: str) -> str:
        if person := self.people.get(player):
            return self.people[person.merged_into].name if person.merged_into else person.name
        return HOUSE_NAMES.get(player, "Somebody from outside the league")

    def names(self, players: Iterable[str]) -> str:
        return listed([self.name(player) for player in players])

    def current_names(self) -> list[str]:
        return [person.name for person in self.people.values() if person.is_current]

    def all_names(self) -> dict[str, str]:
        return {who: self.name(who) for who in (*self.people, *HOUSE_NAMES)}

    def new_id(self, purpose: str) -> UUID:
        return uuid5(self.seed, purpose)

    def including(self, people: Iterable[Person]) -> "Facts":
        """These facts with some unsaved people added. Merged or erased players stay as they are."""
        gone = {who for who, person in self.people.items() if not person.is_current}
        given = {person.id: person for person in people if person.id not in gone}
        return msgspec.structs.replace(self, people={**self.people, **given})
