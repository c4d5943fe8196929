"""A season's ranking by player id: points first, then whatever the finals have settled."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from league.scoring import Standing, rank
from league.seasons.events import Seating
from league.seasons.matches import Played, counted, for_points, with_byes
from league.seasons.models import Result
from league.seasons.state import SeasonState


def league_table(
    state: SeasonState, matches: Sequence[Played], as_of: int | None = None
) -> list[Standing]:
    """The ranking on points, to which finals add nothing."""
    bonuses: dict[str, Fraction] = {}
    for each in state.adjustments:
        if as_of is None or each.counts_from <= as_of:
            player = state.known_as(each.player)
            bonuses[player] = bonuses.get(player, 0) + Fraction(each.points)
    scoring = [
        for_points(state, played)
        for played in with_byes(state, matches)
        if played.round is None or state.round(played.round).stage == "league"
    ]
    return rank(state.entrants, scoring, state.settings.scheme, bonuses)


def ranking(state: SeasonState, as_of: int | None = None) -> list[Standing]:
    matches = counted(state, as_of)
    table = league_table(state, matches, as_of)
    for number in range(1, len(state.opened) + 1):
        seating = state.round(number)
        if seating.stage != "league":
            table = _promoted(table, knockout_positions(state, number, matches), seating)
    return table


def knockout_positions(
    state: SeasonState, number: int, matches: Sequence[Played]
) -> dict[str, int]:
    """Each player's place at their table (a bye is 0), once the whole round has been played."""
    results = {played.id: played for played in matches if played.round == number}
    void = Result.objects.filter(season_id=state.id, round=number, status=Result.Status.VOID)
    if not results or len(results) + void.count() < len(state.round(number).tables):
        return {}
    positions = dict.fromkeys(state.round(number).byes, 0)
    for played in results.values():
        positions |= for_points(state, played).positions()
    return positions


def _promoted(
    table: Sequence[Standing], positions: dict[str, int], seating: Seating
) -> list[Standing]:
    """Put a knockout round's players on top, by place; those level keep the order they had."""

    def merit(row: Standing) -> tuple[bool, int, int]:
        place = positions.get(row.player)
        # Joint winners of the last table stay level, for the title to be shared or played off.
        joint = place == 1 and one_table
        return place is None, place or 0, 0 if joint else row.rank

    one_table = len(seating.tables) == 1 and not seating.byes
    ordered = sorted(table, key=merit)
    ranks: dict[tuple[bool, int, int], int] = {}
    for position, row in enumerate(ordered, start=1):
        ranks.setdefault(merit(row), position)
    level = Counter(map(merit, ordered))
    return [
        replace(
            row,
            rank=ranks[merit(row)],
            decided_by=seating.stage
            if row.player in positions and level[merit(row)] == 1
            else row.decided_by,
        )
        for row in ordered
    ]
