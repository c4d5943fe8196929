"""Each round is seated by score, once the round before has been played."""

from collections.abc import Sequence
from uuid import uuid5

from league import pairing
from league.errors import Refusal
from league.seasons.domain.events import Placing, Seating
from league.seasons.domain.formats.field import Field
from league.seasons.domain.formats.on_points import OnPoints
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import Result, SeasonState


class Swiss(OnPoints):
    def check(self, settings: Settings) -> None:
        if not settings.rounds:
            raise Refusal("A Swiss season needs a number of rounds.", "bad-setting", "rounds")

    def seat(self, state: SeasonState, field: Field) -> list[Seating]:
        left = (state.settings.rounds or 0) - len(state.opened)
        rounds = [Seating("league", seated=False)] * left
        if rounds and (field.hurry or state.all_settled):
            table = self.rank(state, state.counted())
            points = {row.player: row.points for row in table if row.player not in state.withdrawn}
            scores = None if state.pairing_rules == 1 else points
            leads = state.leads(points)
            if state.pairing_rules > 1 and not (state.opened or state.counted()):
                seeds = state.by_division(field.seeded(leads)).values()
                leads = [who for each in seeds for who in _spread(each, state.settings.table_size)]
            rounds[:1] = field.league_rounds(pairing.swiss, leads, 1, scores)
        return rounds

    def with_byes(self, state: SeasonState, results: Sequence[Result]) -> list[Result]:
        """The results, with a win for each bye if the tables seat 2.

        A Swiss season is too short to give everybody a bye, so a bye has to score. It counts from
        its round's first result, so a round that nobody played gives nothing.
        """
        scoring, seen, seats = [], set(), 2 * state.settings.side_size
        for result in results:
            scoring.append(result)
            if result.round is None or result.round in seen:
                continue
            seen.add(result.round)
            seating = state.round(result.round)
            if seating.stage == "league" and {len(table) for table in seating.tables} == {seats}:
                scoring += [
                    Result(
                        uuid5(state.id, f"bye {result.round} {who}"),
                        result.played_at,
                        result.version,
                        round=result.round,
                        placings=(Placing(who, 1),),
                    )
                    for who in seating.byes
                ]
        return scoring


def _spread(seeds: Sequence[str], size: int) -> list[str]:
    """Neighbours share a table, so this order keeps the best seeds apart in round 1.

    At tables of 2 the top half meets the bottom half, and the lowest seed is left for any bye.
    """
    dealt = len(seeds) - len(seeds) % 2 if size == 2 else len(seeds)
    tables = -(-dealt // size)
    return [*(who for first in range(tables) for who in seeds[first:dealt:tables]), *seeds[dealt:]]
