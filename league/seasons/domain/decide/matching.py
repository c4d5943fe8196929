"""Finds the table, or the result already there, that a match in a file stands for.

A row that names its round goes to its players' table in that round. It is refused if that round has
not opened, or if it names a table that has other players. Any other row goes to a table that has
its players, or else to a ladder match of that day that was typed in with the same order. What is
left is a new match. A draft has no open tables, so it takes every match as new.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID

from league.errors import Refusal
from league.seasons.domain.decide.checks import day_of, require_open
from league.seasons.domain.events import Placing
from league.seasons.domain.facts import Facts
from league.seasons.domain.lineups import Lineup, agrees, players_of
from league.seasons.domain.state import Fixture, Result, SeasonState
from league.sheets import SheetMatch


class Matcher:
    """Each table and result can stand for only one match of the file."""

    def __init__(self, state: SeasonState, facts: Facts, taken: Iterable[UUID]) -> None:
        self._state, self._facts, self._taken = state, facts, set(taken)
        self._tables: defaultdict[str, list[Fixture]] = defaultdict(list)
        for number in range(1, len(state.rounds) + 1):
            for fixture in state.fixtures(number):
                for who in {*fixture.players, *state.expected_at(fixture)}:
                    self._tables[who].append(fixture)
        self._typed_in: defaultdict[frozenset[str], list[Result]] = defaultdict(list)
        for result in state.all_results():
            if result.round is None and result.import_key is None:
                for each in (result, *result.corrected_from):
                    self._typed_in[players_of(state, each.placings)].append(each)

    def take(
        self, match: SheetMatch, placings: Sequence[Placing], played_at: int | None
    ) -> Fixture | Result | None:
        """The table or result that a match stands for, or None if it is new and has no table.

        Refuses a row that names a round or a table which it does not fit.
        """
        found: Fixture | Result | None
        if self._names_its_round(match):
            found = self._in_round(match, placings)
        else:
            found = self._by_players(match, placings, played_at)
            own = self.named_table(match, placings)
            # A row for a round that has not opened may count as an extra match. It must never be
            # taken for the result of an earlier round.
            if own and own.id not in self._taken and (found or self._state.is_open(own.round)):
                require_open(self._state, own.round)
                found = own
        found = found or self._typed_before(placings, played_at)
        if found:
            self._taken.add(found.id)
        return found

    def named_table(self, match: SheetMatch, placings: Sequence[Placing]) -> Fixture | None:
        """The table with just these players, in the round that the row names."""
        state, number = self._state, match.round or match.likely_round
        if not (number and state.opened) or match.counts_as or match.kind != "match":
            return None
        players = [each.player for each in placings]
        own = next((each for each in self._holding(players) if each.round == number), None)
        return own if own and Lineup.of(state, own).fits(players) else None

    def typed_that_day(self, placings: Sequence[Placing], played_at: int | None) -> list[Result]:
        """These players' typed results of that day that have no table and are not yet taken."""
        results = self._typed_in.get(frozenset(each.player for each in placings), ())
        return [r for r in results if r.id not in self._taken and self._same_day(r, played_at)]

    def _names_its_round(self, match: SheetMatch) -> bool:
        """Whether the row's round is one of this season's.

        It is not in a draft, which may be filled from files alone, or in another season's file.
        """
        planned = range(1, len(self._state.rounds) + 1)
        return bool(self._state.opened) and match.round in planned and not match.counts_as

    def _in_round(self, match: SheetMatch, placings: Sequence[Placing]) -> Fixture | None:
        state, number, players = self._state, match.round, [each.player for each in placings]
        assert number
        own = next((each for each in self._holding(players) if each.round == number), None)
        fits = own and (Lineup.of(state, own).fits(players) or self._has_had(own, placings))
        if match.table is None and not fits:
            if not state.round(number).seated:
                require_open(state, number)
            return None
        require_open(state, number)
        if own is None:
            named = state.fixture(number, match.table or 0)
            raise Refusal(
                f"{named} seats {self._facts.names(state.expected_at(named))}, and not "
                f"{self._facts.names(players)}. "
                "To count this as an extra match, leave its table out.",
                "other-players",
            )
        return None if own.id in self._taken else own

    def _by_players(
        self, match: SheetMatch, placings: Sequence[Placing], played_at: int | None
    ) -> Fixture | None:
        """A table for a row that names no round.

        The first choice is a table with this same result on that day. Next come the oldest table
        that awaits a result, one with this result on another day, and one with another result that
        day.
        """
        state, players = self._state, [each.player for each in placings]
        tables = [
            fixture
            for fixture in self._holding(players)
            if state.is_open(fixture.round)
            and fixture.id not in self._taken
            and match.counts_as in ("", state.round(fixture.round).stage)
        ]
        fitting = [each for each in tables if Lineup.of(state, each).fits(players)]
        waiting = [each for each in fitting if not state.is_settled(each.id)]
        typed_in = {
            fixture: result
            for fixture in tables
            if (result := state.results.get(fixture.id)) and result.import_key is None
        }
        same = [fixture for fixture in typed_in if self._has_had(fixture, placings)]
        that_day = [each for each in typed_in if self._same_day(typed_in[each], played_at)]
        choices = [
            *(each for each in same if each in that_day),
            *waiting,
            *same,
            *(each for each in that_day if each in fitting),
        ]
        return next(iter(choices), None)

    def _has_had(self, fixture: Fixture, placings: Sequence[Placing]) -> bool:
        """Whether this is the table's result, or was until it was corrected."""
        result = self._state.results.get(fixture.id)
        return any(
            len(placings) >= sum(not placing.status for placing in each.placings) > 0
            and agrees(self._state, placings, each)
            for each in ((result, *result.corrected_from) if result else ())
        )

    def _typed_before(self, placings: Sequence[Placing], played_at: int | None) -> Result | None:
        results = self.typed_that_day(placings, played_at)
        return next((each for each in results if agrees(self._state, placings, each)), None)

    def _holding(self, players: Sequence[str]) -> list[Fixture]:
        tables = self._tables.get(players[0], ())
        return [each for each in tables if Lineup.of(self._state, each).holds(players)]

    def _same_day(self, result: Result, played_at: int | None) -> bool:
        """A match with no date could be of any day."""
        state = self._state
        return played_at is None or day_of(state, played_at) == day_of(state, result.played_at)
