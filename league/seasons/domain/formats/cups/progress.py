"""How far a cup has got: who has reached each match, and how each one ended.

A side is known here by its lead.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from uuid import UUID

from league.scoring.matches import FORFEITED
from league.seasons.domain.formats.cups.draw import Draw, Source, draw_of
from league.seasons.domain.formats.leads import leads_at, leads_in, leads_resting, positions_in
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import Fixture, Result, SeasonState


def draw_for(settings: Settings, sides: int) -> Draw:
    return draw_of(
        sides,
        settings.table_size,
        settings.seats[0],
        double=settings.pairing == "double-knockout",
        third_place=settings.third_place,
    )


def draw_in(state: SeasonState) -> Draw:
    """The draw of a cup whose first round is planned."""
    return draw_for(state.settings, len(leads_in(state, state.round(1))))


class Progress:
    """Matches a season's rounds and results to its draw. Round 1 must be planned.

    Once a round has opened, its seats stay as they are, even if earlier results are corrected.
    """

    def __init__(
        self,
        state: SeasonState,
        results: Iterable[Result] | None = None,
        *,
        reseating: Collection[int] = (),
        hurry: bool = False,
    ) -> None:
        """Matches in `reseating` are filled from the results, though their round has opened.

        With `hurry`, seeding decides a void table before the next round has opened.
        """
        self._state, self._hurry = state, hurry
        counted = state.counted() if results is None else results
        self._results: Mapping[UUID, Result] = {each.id: each for each in counted}
        first = state.round(1)
        tables = [leads_at(state, table) for table in first.tables]
        byes = leads_resting(state, first)
        self.draw = draw_in(state)
        self.holder: dict[Source, str] = {Source(None, n): who for n, who in enumerate(byes)}
        """Who has earned each seat so far."""
        for number, table in zip(self.draw.rounds[0], tables, strict=True):
            self.holder.update(zip(self.draw.matches[number].seats, table, strict=True))
        self.seeds = {who: source.place + 1 for source, who in self.holder.items()}
        self.fixtures: dict[int, Fixture] = {
            number: fixture
            for index, numbers in enumerate(self.draw.rounds[: len(state.opened)], start=1)
            if state.round(index).stage == "league"
            for number, fixture in zip(numbers, state.fixtures(index), strict=True)
        }
        self.seated = {
            number: leads_at(state, fixture.players)
            for number, fixture in self.fixtures.items()
            if number not in reseating
        }
        self.positions: dict[int, dict[str, int]] = {}
        """By match, each side's position, best first. Seeding orders those who are level."""
        self.outcomes: dict[int, list[str]] = {}
        """By match, the order in which its sides were sent on."""
        self._play()

    def sides(self, number: int) -> list[str | None]:
        """Who sits in a match, with None for a seat that has yet to be earned."""
        earned = [self.holder.get(source) for source in self.draw.matches[number].seats]
        return [*self.seated[number]] if number in self.seated else earned

    def leads_to(self, number: int, place: int) -> int | None:
        following = self.draw.leads_to.get(Source(number, place))
        return following if following is not None and self.is_needed(following) else None

    def is_needed(self, number: int) -> bool:
        """A final is replayed only once the side that came from the losers has won it."""
        if not self.draw.matches[number].is_replay:
            return True
        if number in self.fixtures and self.fixtures[number].id in self._results:
            return True
        final = self.positions.get(number - 1)
        unbeaten = self.holder.get(self.draw.matches[number - 1].seats[0])
        return final is not None and next(iter(final)) != unbeaten

    def waiting(self, round_number: int) -> list[str | None]:
        """Who is still in the cup, but has no table in a round."""
        matches = self.draw.matches
        return [
            self.holder.get(source)
            for match in matches
            if match.round > round_number
            for source in match.seats
            if source.match is None or matches[source.match].round < round_number
        ]

    def next_fixture(self, number: int, lead: str) -> Fixture | None:
        later = (each for each, sides in self.seated.items() if each > number and lead in sides)
        return next((self.fixtures[each] for each in later), None)

    def overruled(self) -> Iterator[tuple[int, str, str]]:
        """Each match corrected too late: its number, who should have gone on, and who did."""
        for number, outcome in self.outcomes.items():
            going_on = self.draw.matches[number].going_on
            by_result, sent = list(self.positions[number])[:going_on], outcome[:going_on]
            if self.fixtures[number].id in self._results:
                missing = (who for who in by_result if who not in sent)
                extra = (who for who in sent if who not in by_result)
                yield from ((number, *pair) for pair in zip(missing, extra, strict=True))

    def ties(self, round_number: int) -> Iterator[tuple[list[str], list[str]]]:
        """Each tie at a table of the round, as the sides that went on and those that did not."""
        for number in self.draw.rounds[round_number - 1]:
            positions, going_on = self.positions[number], self.draw.matches[number].going_on
            order = list(positions)
            level = [who for who in order if positions[who] == positions[order[going_on]]]
            if through := [who for who in level if who in order[:going_on]]:
                yield through, level[len(through) :]

    def _play(self) -> None:
        next_match: dict[int, dict[str, int | None]] = {}
        coming: dict[str, int] = {}
        for number, sides in reversed(self.seated.items()):
            next_match[number] = {who: coming.get(who) for who in sides}
            coming.update(dict.fromkeys(sides, number))
        for number, sides in self.seated.items():
            if positions := self._positions(self.fixtures[number], sides):
                self.positions[number] = positions
                self.outcomes[number] = self._sent_on(number, list(positions), next_match[number])
                for place, who in enumerate(self.outcomes[number]):
                    self.holder[Source(number, place)] = who

    def _positions(self, fixture: Fixture, sides: Sequence[str]) -> dict[str, int]:
        state = self._state
        if result := self._results.get(fixture.id):
            found = positions_in(state, result, sides)
        elif state.is_void(fixture.id) and (self._hurry or state.is_open(fixture.round + 1)):
            found = dict.fromkeys(sides, FORFEITED)
        else:
            return {}

        def merit(who: str) -> tuple[int, bool, int]:
            return found[who], who in state.withdrawn, self.seeds.get(who, len(self.seeds))

        return {who: found[who] for who in sorted(sides, key=merit)}

    def _sent_on(
        self, number: int, order: list[str], went_to: Mapping[str, int | None]
    ) -> list[str]:
        """The result's order, changed so that sides already seated in a later match stay there."""
        outcome = []
        for place in range(len(order)):
            following = self.draw.leads_to.get(Source(number, place))
            wanted = following if following in self.seated else None
            outcome.append(next((who for who in order if went_to[who] == wanted), order[0]))
            order.remove(outcome[-1])
        return outcome
