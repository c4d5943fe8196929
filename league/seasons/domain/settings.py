"""What the organiser decides about a season."""

from datetime import time
from math import ceil
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from games.absent import why_absent
from games.protocol import AnyGame
from games.records import Json
from games.registry import current_games, stored_game
from league.scoring import DEFAULT_TIEBREAKS, Scheme
from league.typed.names import name_key
from league.typed.numbers import parse_number

RESULTS_ONLY = "results-only"
"""The `game` of a season of anything that is not built in. It has results, but no moves."""
RESULTS_ONLY_SEATS = range(2, 31)

Pairing = Literal["round-robin", "swiss", "ladder", "knockout", "double-knockout"]
Seeding = Literal["rating", "roster", "random"]
Pace = Literal["live", "correspondence"]
Play = Literal["online", "in-person", "either"]


class Activity(NamedTuple):
    """What a season plays, and so which ratings it moves.

    Only results-only activities are named.
    """

    game: str
    name: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """The same for "chess" and "Chess"."""
        return self.game, name_key(self.name)

    def is_called(self, name: str) -> bool:
        return name == self.name or name_key(name) == name_key(self.name)

    @property
    def title(self) -> str:
        return self.name or game_titles().get(self.game, self.game)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    timezone: str = "UTC"
    options: Json = {}
    play: Play = "online"
    pairing: Pairing = "round-robin"
    table_size: int = 4
    """How many sides meet at a table. Outside doubles, each player is a side."""
    rounds: int | None = None
    cycles: int = 1
    finals: int = 0
    """How many of the top of the standings go on to the finals."""
    by_site: bool = False
    seed: int = 0
    pace: Pace = "live"
    """Online tables meet for one booked sitting, or move by correspondence."""
    move_seconds: int = 30
    move_hours: int = 8
    """Hours allowed for a move by correspondence, counted in the player's own working hours."""
    every: str = "7d"
    deadline: str | None = None
    """How long a round lasts; without it, until the next one starts."""
    confirm_after: str = "2d"
    points: tuple[str, ...] = ()
    tiebreaks: tuple[str, ...] = DEFAULT_TIEBREAKS
    rank_by: Literal["total", "average"] = "total"
    min_played: int = 0
    drop_worst: int = 0
    rules_version: int | None = None
    """The version of the game's rules. A season from 0.1.0 has none until its next round opens."""
    fewest_rounds: bool = False
    """Makes a round robin as short as possible, even if some pairs then meet more often."""
    seeding: Seeding = "rating"
    third_place: bool = False
    activity: str = ""
    """What a results-only season plays. Each activity has its own ratings."""
    side_size: int = 1
    """How many players make a side: 2 for doubles."""
    outcome_points: tuple[str, ...] = ()
    """The points for a win, a draw and a loss."""
    lowest_wins: bool = False
    divisions: int = 1
    promote: int = 1
    """How many go up from each division to the next season, and how many come down."""
    sign_up_until: str | None = None
    """When sign-up closes.

    A season with a capacity but no such time takes sign-ups until it starts.
    """
    capacity: int | None = None
    repeat: bool = False
    """The season closes by itself when all is played, and the next opens for sign-up."""
    preferred_time: str | None = None
    """When to book live sittings, such as `12:30` local time, if working hours allow it."""
    game_seats: tuple[int, int] | None = None
    """The game's fewest and most seats, kept so that a cup's draw survives the game's removal."""

    @property
    def time_of_day(self) -> time | None:
        return time.fromisoformat(self.preferred_time) if self.preferred_time else None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def played(self) -> Activity:
        return Activity(self.game, self.activity)

    @property
    def has_rounds(self) -> bool:
        """Without rounds there are no fixtures: anybody may play anybody at any time."""
        return self.pairing != "ladder"

    @property
    def has_pick_up_games(self) -> bool:
        """Whether any player of the league may open an online table whose result counts."""
        return not self.has_rounds and self.play != "in-person"

    @property
    def offers_pick_up_games(self) -> bool:
        """Whether such a table can be opened now. It cannot while the game is not installed."""
        return self.has_pick_up_games and not self.missing_game

    @property
    def has_fixed_sides(self) -> bool:
        """In doubles with fixtures, a team is a side. On a ladder anybody may partner anybody."""
        return self.side_size > 1 and self.has_rounds

    @property
    def has_sign_up(self) -> bool:
        return bool(self.sign_up_until or self.capacity)

    @property
    def is_cup(self) -> bool:
        """A cup follows its draw, and each round opens as soon as the one before is played."""
        return self.pairing in ("knockout", "double-knockout")

    @property
    def is_seeded(self) -> bool:
        """Whether round 1 depends on `seeding`."""
        return self.is_cup or self.pairing == "swiss" or self.divisions > 1

    @property
    def seats(self) -> range:
        """How many sides a match can have."""
        people = self._people_at_a_table
        if self.side_size == 1:
            return people
        return range(max(2, ceil(people[0] / self.side_size)), people[-1] // self.side_size + 1)

    @property
    def shows_outcomes(self) -> bool:
        """Whether the standings have a sport's columns: won, drawn, lost, for and against."""
        return bool(self.outcome_points) or "score-difference" in self.tiebreaks

    @property
    def rules(self) -> AnyGame:
        return stored_game(self.game, self.rules_version)

    @property
    def missing_game(self) -> str:
        """A sentence if the season's game is not installed, and otherwise nothing."""
        return "" if self.game == RESULTS_ONLY else why_absent(self.rules)

    @property
    def _people_at_a_table(self) -> range:
        if self.game == RESULTS_ONLY:
            return RESULTS_ONLY_SEATS
        if not why_absent(game := self.rules):
            return game.seats
        # Release 0.1.0 stored no range of seats. Only the season's own size is sure to be allowed.
        least, most = self.game_seats or [self.table_size * self.side_size] * 2
        return range(least, most + 1)

    @property
    def scheme(self) -> Scheme:
        return Scheme(
            tuple(map(parse_number, self.points)),
            self.tiebreaks,
            self.rank_by,
            self.min_played,
            self.drop_worst,
            tuple(map(parse_number, self.outcome_points)),
            self.lowest_wins,
        )


def game_titles() -> dict[str, str]:
    titles = {name: game.title for name, game in current_games().items()}
    return titles | {RESULTS_ONLY: "Results only"}
