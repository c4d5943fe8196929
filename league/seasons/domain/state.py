"""All that a season's log says, and the questions that can be asked of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from threading import Lock
from typing import Literal, NamedTuple
from uuid import UUID, uuid5

import msgspec
from cachetools import LRUCache, cached
from rpds import HashTrieMap

from league.errors import NotFound
from league.members.house import EMPTY_SEATS
from league.pairing.request import MAX_PLAYERS
from league.seasons.domain.calendar import Calendar
from league.seasons.domain.events import FinalsImported, Finisher, Placing, Seating, Stage
from league.seasons.domain.settings import Settings
from league.typed.moments import later, parse_moment

TITLE_RULES = 2
"""The version of the rules for who takes the title.

Under version 1 the title could go to a player who had withdrawn, to a no-show, or to the winner of
a play-off between players who were no longer level.
"""

ResultStatus = Literal["reported", "disputed", "counted", "void"]


class Opening(msgspec.Struct, frozen=True):
    starts_at: int
    deadline: int


class Fixture(NamedTuple):
    """One table of one round. Its online table and its result share its id."""

    id: UUID
    round: int
    number: int
    players: tuple[str, ...]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"


class Result(msgspec.Struct, frozen=True, gc=False):
    """A match's result as it stands after every confirmation and correction."""

    id: UUID
    played_at: int
    version: int
    """The version of its first event. It orders matches that were played at the same moment."""
    revision: int = 0
    """The version of its latest event. A form sends it back, so that a stale form is refused."""
    status: ResultStatus = "counted"
    round: int | None = None
    placings: tuple[Placing, ...] = ()
    online: bool = False
    reporter: str | None = None
    witnesses: tuple[str, ...] = ()
    """The players who have confirmed the result."""
    confirms_at: int | None = None
    import_key: str | None = None
    label: str | None = None
    corrected_from: tuple["Result", ...] = ()
    """The result as it was before each correction. A file to import may still have it that way."""

    @property
    def pending(self) -> bool:
        return self.status in ("reported", "disputed")

    @property
    def is_bye(self) -> bool:
        return len(self.placings) == 1


class Adjustment(NamedTuple):
    """A bonus or a penalty, known by the version of the event that gave it."""

    version: int
    player: str
    points: str
    counts_from: int


class Reason(NamedTuple):
    note: str
    match: str | None


class SeasonState(msgspec.Struct, frozen=True):
    id: UUID
    league: str = ""
    settings: Settings = Settings(game="")
    version: int = 0
    """The version of the last event, or 0 for a season that has yet to be created."""
    schedule_version: int = 0
    """The version of the last event that was not about a result."""
    created_at: int = 0
    entrants: tuple[str, ...] = ()
    withdrawn: frozenset[str] = frozenset()
    aliases: Mapping[str, str] = {}
    """For each player who was merged, the player that they were merged into."""
    teams: Mapping[str, str] = {}
    """For each entrant who is in a team, the id of the note that holds its name."""
    sides: Mapping[str, tuple[str, ...]] = {}
    """What `side` answers, worked out whenever the entries change."""
    divisions: Mapping[str, int] = {}
    """Each entrant's division. Empty in a season without divisions."""
    chosen_divisions: Mapping[str, int] = {}
    earned: tuple[Finisher, ...] = ()
    signing_up: bool = False
    waiting: tuple[str, ...] = ()
    away: Mapping[tuple[int, str], str | None] = {}
    """By round and player, each notified absence, with the substitute if there is one."""
    ever_sat: frozenset[tuple[int, str, str]] = frozenset()
    """Every (round, player, other) where the other has had the player's seat, even briefly."""
    apart: frozenset[frozenset[str]] = frozenset()
    rounds: tuple[Seating, ...] = ()
    opened: tuple[Opening, ...] = ()
    calendar: Calendar | None = None
    table_deadlines: Mapping[tuple[int, int], int] = {}
    paused_at: int | None = None
    timed_from: int = 0
    """When the season was last scheduled or resumed, or a round last opened.

    An outage before then is not made up for.
    """
    outages: tuple[tuple[int, int], ...] = ()
    """The start and end of each outage that has been made up for."""
    slipped_round: int | None = None
    """The last round that an outage put off."""
    results: "HashTrieMap[UUID, Result]" = HashTrieMap()
    """A persistent map, since copying a dict for each of 100,000 results would take minutes."""
    pending_ids: frozenset[UUID] = frozenset()
    imported_finals: Mapping[int, FinalsImported] = {}
    adjustments: tuple[Adjustment, ...] = ()
    taken_back: tuple[Adjustment, ...] = ()
    reasons: "HashTrieMap[int, Reason]" = HashTrieMap()
    """By the version of its event, each reason that an organiser gave, as it now stands."""
    playing_out: bool = False
    champions: tuple[str, ...] | None = None
    title_rules: int = TITLE_RULES
    pairing_rules: int = 0
    """The version of the pairing rules that the season was created under. It never changes."""
    deleted: bool = False
    next_season: str | None = None

    @property
    def status(self) -> str:
        if self.closed:
            return "closed"
        if self.paused_at is not None:
            return "paused"
        if self.opened or not self.settings.has_rounds:
            return "running"
        return "scheduled" if self.calendar else "draft"

    @property
    def closed(self) -> bool:
        return self.champions is not None

    @property
    def runs_itself(self) -> bool:
        return self.settings.repeat and self.status == "running"

    # Sign-up

    @property
    def sign_up_closes(self) -> int | None:
        until = self.settings.sign_up_until
        return parse_moment(until, self.settings.zone, 0) if until else self.starts_at(1)

    def takes_sign_ups(self, now: int) -> bool:
        """Whether sign-up is open. It does not close while the season is paused."""
        closes = self.sign_up_closes if self.paused_at is None else None
        return self.signing_up and (closes is None or now < closes)

    @property
    def places_left(self) -> int:
        """Below 0 if the organiser has entered more than the capacity."""
        return (self.settings.capacity or MAX_PLAYERS) - len(self.field)

    @property
    def has_too_few(self) -> bool:
        """Whether the field cannot fill the game's smallest table."""
        return len(self.leads(self.field)) < self.settings.seats[0]

    # Players

    @property
    def field(self) -> list[str]:
        """The entrants who have not withdrawn."""
        return [player for player in self.entrants if player not in self.withdrawn]

    def known_as(self, player: str) -> str:
        return self.aliases.get(player, player)

    def division(self, player: str) -> int:
        return self.divisions.get(player, 1)

    def by_division(self, players: Iterable[str]) -> dict[int, list[str]]:
        """The highest first. Without divisions, everybody is in the first."""
        found: dict[int, list[str]] = {}
        for who in players:
            found.setdefault(self.division(who), []).append(who)
        return dict(sorted(found.items()))

    def division_at(self, table: Iterable[str]) -> int | None:
        return next((self.divisions[who] for who in table if who in self.divisions), None)

    def side(self, player: str) -> tuple[str, ...]:
        """The player and their partners in a season with fixtures. The first is the side's lead.

        A side that withdraws stays as it was. A partner who has been replaced comes last.
        """
        return self.sides.get(player) or (player,)

    def playing_side(self, player: str) -> tuple[str, ...]:
        """The player's side as it would be seated today."""
        return self.side(player)[: self.settings.side_size]

    def leads(self, players: Iterable[str]) -> list[str]:
        """The lead (first player) of each of these players' sides, in order.

        Formats seat only leads.
        """
        return list(dict.fromkeys(self.side(player)[0] for player in players))

    def sides_at(self, table: Sequence[str]) -> list[tuple[str, ...]]:
        """The sides at a table. Partners sit opposite, so the sides take the seats in turn."""
        count = len(table) // self.settings.side_size
        return [tuple(table[first::count]) for first in range(count)]

    def have_begun(self) -> set[str]:
        """Whoever has had a place in a round that has opened, or in a result."""
        opened = self.rounds[: len(self.opened)]
        seated = (who for each in opened for table in (*each.tables, each.byes) for who in table)
        placed = (each.player for result in self.results.values() for each in result.placings)
        return {*seated, *map(self.known_as, placed)}

    def people_in(self, placings: Iterable[Placing]) -> list[str]:
        """Everybody whom a result concerns: entrants and their substitutes."""
        named = (who for each in placings for who in (each.player, each.substitute) if who)
        return [self.known_as(who) for who in named]

    def substitute(self, number: int, player: str) -> str | None:
        return self.away.get((number, player))

    def sitter(self, number: int, player: str) -> str:
        """Who sits in a player's seat in a round."""
        return self.substitute(number, player) or player

    def excused(self, number: int, player: str) -> bool:
        """Whether it is known that the player's seat will be empty, which is no forfeit.

        A side plays whole or not at all.
        """
        if player not in self.sides:
            return self._stays_away(number, player)
        return any(self._stays_away(number, who) for who in (player, *self.playing_side(player)))

    def _stays_away(self, number: int, player: str) -> bool:
        notified = player in self.withdrawn or (number, player) in self.away
        return (notified and not self.substitute(number, player)) or player in EMPTY_SEATS

    def has_seen_other_cards(self, number: int, player: str, sitter: str) -> bool:
        """Whether the sitter has had another seat at the player's online table."""
        if not self.is_open(number) or self.settings.play == "in-person":
            return False
        table = next(set(table) for table in self.round(number).tables if player in table)
        return any(
            (sat_in, self.known_as(by)) == (number, sitter)
            and self.known_as(who) in table - {player}
            for sat_in, who, by in self.ever_sat
        )

    def sitting_out(self, number: int) -> list[str]:
        """Who has given notice for a round and sent nobody, with their partners."""
        away = (who for (n, who), sub in self.away.items() if n == number and not sub)
        sides = (side for who in away if who in (side := self.playing_side(who)))
        return list(dict.fromkeys(who for side in sides for who in side))

    def excused_at(self, fixture: Fixture) -> list[str]:
        """Everybody on a side that will not be at a table."""
        away = [who for who in fixture.players if self.excused(fixture.round, who)]
        sides = self.sides_at(fixture.players) if away else []
        return [who for side in sides if any(each in away for each in side) for who in side]

    def expected_at(self, fixture: Fixture) -> list[str]:
        """The entrants or substitutes who are to play at a table."""
        away = self.excused_at(fixture)
        return [self.sitter(fixture.round, who) for who in fixture.players if who not in away]

    # Rounds and their tables

    @property
    def next_round(self) -> int | None:
        return len(self.opened) + 1 if len(self.opened) < len(self.rounds) else None

    @property
    def rounds_to_come(self) -> range:
        return range(len(self.opened) + 1, len(self.rounds) + 1)

    @property
    def is_past_the_league(self) -> bool:
        """Whether finals or a play-off have begun."""
        opened = self.rounds[: len(self.opened)]
        return bool(self.imported_finals) or any(each.stage != "league" for each in opened)

    def is_open(self, number: int) -> bool:
        return 1 <= number <= len(self.opened)

    def round(self, number: int) -> Seating:
        if not 1 <= number <= len(self.rounds):
            message = f"There is no round {number}. The season has {len(self.rounds)}."
            raise NotFound(message, field="round")
        return self.rounds[number - 1]

    def will_seat_everybody(self, number: int) -> bool:
        """Whether a round that has no tables yet is one that the whole field plays in."""
        seating = self.round(number)
        return not seating.seated and seating.stage == "league" and not self.settings.is_cup

    def fixture(self, number: int, table: int) -> Fixture:
        tables = self.round(number).tables
        if not 1 <= table <= len(tables):
            message = f"Round {number} has no table {table}. It has {len(tables)}."
            raise NotFound(message, field="table")
        match = _fixture_ids(self.id, number, len(tables))[table - 1]
        return Fixture(match, number, table, tables[table - 1])

    def fixtures(self, number: int) -> list[Fixture]:
        tables = self.round(number).tables
        numbered = enumerate(zip(_fixture_ids(self.id, number, len(tables)), tables, strict=True))
        return [Fixture(match, number, index + 1, players) for index, (match, players) in numbered]

    @property
    def is_drawn(self) -> bool:
        """Whether it is a cup that has begun, whose seats go only to those who win them."""
        return self.settings.is_cup and bool(self.opened)

    def find_fixture(self, match: UUID) -> Fixture:
        place = _places(self.id, tuple([len(each.tables) for each in self.rounds])).get(match)
        if place is None:
            raise NotFound(f"The season has no table or match {match}.")
        return self.fixture(*place)

    def open_fixtures(self) -> Iterator[Fixture]:
        """The tables of every round that has opened."""
        for number in range(1, len(self.opened) + 1):
            yield from self.fixtures(number)

    def unparted(self, number: int) -> set[frozenset[str]]:
        """The pairs kept apart who share a table in a round.

        Cups, finals and play-offs are exempt.
        """
        seating = self.round(number)
        may_meet = self.settings.is_cup or seating.stage != "league"
        tables = map(set, seating.tables if self.apart and not may_meet else ())
        return {pair for table in tables for pair in self.apart if pair <= table}

    # Time

    def starts_at(self, number: int) -> int | None:
        if self.is_open(number):
            return self.opened[number - 1].starts_at
        if self.calendar is None:
            return None
        if self.settings.is_cup and number > 1:
            # A cup's later round opens when the one before ends, unless it was postponed.
            return self.calendar.moved.get(number)
        return self.calendar.start(number, self.settings.every, self.settings.zone)

    def deadline(self, number: int, table: int | None = None) -> int | None:
        starts_at = self.starts_at(number)
        if self.is_open(number):
            deadline = self.opened[number - 1].deadline
        elif starts_at is None:
            return None
        elif self.settings.deadline or self.settings.is_cup:
            deadline = self.round_end(starts_at)
        else:
            deadline = self.starts_at(number + 1) or starts_at
        return max(deadline, self.table_deadlines.get((number, table or 0), deadline))

    def round_end(self, starts_at: int) -> int:
        """The deadline of a round that starts then, if no later round cuts it short."""
        return later(starts_at, self.settings.deadline or self.settings.every, self.settings.zone)

    def overdue(self, fixture: Fixture, now: int) -> bool:
        deadline = self.deadline(fixture.round, fixture.number)
        running = self.is_open(fixture.round) and self.paused_at is None
        return running and deadline is not None and deadline <= now

    @property
    def next_start(self) -> int | None:
        """When the next round opens by itself, if it will."""
        return self.starts_at(self.next_round) if self.next_round and not self.paused_at else None

    def round_is_due(self, now: int) -> bool:
        if self.settings.is_cup and self.opened and self.next_round:
            ready = self.round(self.next_round).seated and self.paused_at is None
            return ready and (self.next_start or now) <= now
        return self.next_start is not None and self.next_start <= now

    # Results

    def result(self, match: UUID) -> Result:
        if (result := self.results.get(match)) is None:
            raise NotFound(f"The season has no result for {match}.")
        return result

    @property
    def shows_scores(self) -> bool:
        """Whether the standings have scores for and against to show. Chess has none."""
        placings = (each for result in self.results.values() for each in result.placings)
        return self.settings.shows_outcomes and any(each.score for each in placings)

    def all_results(self) -> list[Result]:
        return list(_all_in_order(self.results).results)

    def counted(self, as_of: int | None = None) -> list[Result]:
        """The results that count, in the order played."""
        return [
            result
            for result in _all_in_order(self.results).results
            if result.status == "counted" and (as_of is None or result.played_at <= as_of)
        ]

    def pending(self) -> list[Result]:
        """The results that are reported or disputed, in the order played."""
        return _in_order_played(self.results[match] for match in self.pending_ids)

    def is_settled(self, match: UUID) -> bool:
        """Whether the match has a result that counts, or was voided."""
        return match in self.results and match not in self.pending_ids

    def is_void(self, match: UUID) -> bool:
        return match in self.results and self.results[match].status == "void"

    def unsettled(self) -> list[Fixture]:
        """The open tables that are not settled, oldest first."""
        return [each for each in self.open_fixtures() if not self.is_settled(each.id)]

    def round_is_settled(self, number: int) -> bool:
        return all(self.is_settled(each.id) for each in self.fixtures(number))

    @property
    def all_settled(self) -> bool:
        # Newest first, since that round is the likeliest to be unsettled.
        return all(map(self.round_is_settled, range(len(self.opened), 0, -1)))

    def stage_of(self, result: Result) -> Stage:
        if result.round is not None:
            return self.round(result.round).stage
        finals = (each for each in self.imported_finals.values() if str(result.id) in each.matches)
        return next((each.stage for each in finals), "league")


def _in_order_played(results: Iterable[Result]) -> list[Result]:
    return sorted(results, key=attrgetter("played_at", "version"))


class _Sorted(NamedTuple):
    source: object
    """Kept alive, so that nothing else can take its `id` while this is cached."""
    results: Sequence[Result]


@cached(LRUCache(4), key=id, lock=Lock())
def _all_in_order(results: "HashTrieMap[UUID, Result]") -> _Sorted:
    """Cached, since one page of a long ladder asks for its results several times."""
    return _Sorted(results, _in_order_played(results.values()))


@lru_cache(maxsize=1024)
def _fixture_ids(season: UUID, number: int, tables: int) -> list[UUID]:
    return [uuid5(season, f"{number}/{table}") for table in range(1, tables + 1)]


@lru_cache(maxsize=32)
def _places(season: UUID, tables: tuple[int, ...]) -> dict[UUID, tuple[int, int]]:
    """The round and number of each fixture, given how many tables each round has."""
    return {
        match: (number, table)
        for number, count in enumerate(tables, start=1)
        for table, match in enumerate(_fixture_ids(season, number, count), start=1)
    }
