"""Finds the results that a file repeats, from an earlier import of it.

A match is known by its label, together with its date and round if the file uses the label more than
once. A later file may reuse a label only under a heading such as game, race or heat, and only for a
match with another day and another result.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from league.seasons.domain.decide.checks import day_of
from league.seasons.domain.decide.matching import Matcher
from league.seasons.domain.events import Placing
from league.seasons.domain.facts import Facts
from league.seasons.domain.lineups import agrees
from league.seasons.domain.state import Result, SeasonState
from league.sheets import SheetMatch
from league.sheets.results import key_of_label
from league.typed.moments import instant_of


class Repeats:
    """Looks up a file's matches among the results that were imported before.

    A label that recurs is stored with its date, but its first use may have been stored without.
    """

    def __init__(
        self,
        state: SeasonState,
        facts: Facts,
        placings_of: Callable[[SheetMatch], Sequence[Placing]],
    ) -> None:
        self._state, self._placings_of = state, placings_of
        self._tables = Matcher(state, facts, ())
        self._by_key = {each.import_key: each for each in state.results.values()}
        self._by_id = {str(each.id): each for each in state.results.values()}
        self.known: dict[str, Result] = {}
        """The results found so far, by the key of the file's match that repeats each."""
        self.relabelled: list[int] = []
        """The rows of new matches whose label was taken already."""

    def identify(self, match: SheetMatch) -> SheetMatch:
        """The match, with the label and key under which the season has it or will store it."""
        # Our own files label a match with its id.
        result = self._by_key.get(match.key) or self._by_id.get(match.label)
        if labels := match.labels:
            in_full = replace(match, label=labels.long, key=key_of_label(labels.long))
            if in_full.key in self._by_key:
                match, result = in_full, self._by_key[in_full.key]
            elif match.label == labels.long:
                result = self._first_of_its_label(match, key_of_label(labels.short))
            elif result and labels.may_recur and self._is_another(match, result):
                self.relabelled.append(match.row)
                match, result = in_full, None
        if result and (number := self._other_round(match, result)):
            match = replace(match, key=key_of_label(f"{match.key} round {number}"))
            result = self._by_key.get(match.key)
        if result:
            self.known[match.key] = result
        return match

    def _other_round(self, match: SheetMatch, result: Result) -> int | None:
        """The row's round, if it names an open table and the result is from another round."""
        table = self._tables.named_table(match, self._placings_of(match))
        if table and self._state.is_open(table.round) and result.round not in (None, table.round):
            return table.round
        return None

    def _first_of_its_label(self, match: SheetMatch, key: str) -> Result | None:
        result = self._by_key.get(key)
        players = {each.player for each in self._placings_of(match)}
        for each in (result, *result.corrected_from) if result else ():
            if self._on_its_day(match, each) and players <= {*self._state.people_in(each.placings)}:
                return self._by_key.pop(key)
        return None

    def _is_another(self, match: SheetMatch, result: Result) -> bool:
        """Whether both day and order differ. If only one does, this is the same match, edited."""
        placings = self._placings_of(match)
        return not any(
            self._on_its_day(match, each) or agrees(self._state, placings, each)
            for each in (result, *result.corrected_from)
        )

    def _on_its_day(self, match: SheetMatch, result: Result) -> bool:
        if match.played is None:
            return True
        played_at = instant_of(match.played, self._state.settings.zone)
        return day_of(self._state, played_at) == day_of(self._state, result.played_at)
