"""Results as the scoring package wants them."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from league.members.house import HOUSE_NAMES
from league.scoring import Finish, Match, Standing, rank
from league.seasons.domain.events import Placing
from league.seasons.domain.sides import ABSENT, Side, finish_of, sides_in
from league.seasons.domain.state import Result, SeasonState

EXCUSED = "-"
"""Goes before the id of an excused player, so that their seat is not counted as them."""
_CHAIR = Placing("", None, "excused")


def for_points(state: SeasonState, result: Result) -> Match:
    """The result as a match to award points for.

    An excused player's seat counts as an opponent, but earns them nothing. A bye becomes a win
    against an empty chair.
    """
    placings = (*result.placings, _CHAIR) if result.is_bye else result.placings
    sides: Sequence[Side] = ()
    if placings[-1].side is not None:
        sides = [
            [replace(finish_of(side), player=each.player) for each in side]
            for side in sides_in(placings)
        ]
        placings = tuple(each for side in sides for each in side)

    def finish(each: Placing) -> Finish:
        if each.player in state.aliases and each.status != "excused":
            return _finish(state.known_as(each.player), each)
        return _as_named(each)

    return Match(
        str(result.id),
        tuple(map(finish if state.aliases else _as_named, placings)),
        tuple([tuple([finish(each).player for each in side]) for side in sides]),
    )


def for_rating(state: SeasonState, result: Result) -> Match | None:
    """The result as a match to rate, with only the players or whole sides who were there.

    None if there were fewer than two.
    """

    def name(each: Placing) -> str:
        return state.known_as(each.substitute or each.player)

    there = [p for p in result.placings if p.status not in ABSENT and p.player not in HOUSE_NAMES]
    sides: Sequence[Side] = ()
    if (size := state.settings.side_size) > 1:
        sides = [side for side in sides_in(there) if len(side) == size]
        there = [each for side in sides for each in side]
    if len(there) < 2 * size:
        return None
    return Match(
        str(result.id),
        tuple([_finish(name(each), each) for each in there]),
        tuple([tuple(map(name, side)) for side in sides]),
    )


def for_standings(state: SeasonState, results: Iterable[Result]) -> list[Match]:
    """The results as matches to rank. A fixed side appears as one player, under its lead's id."""
    if not state.sides:
        return [for_points(state, each) for each in results]
    return [_between_leads(state, for_points(state, r)) for r in _one_bye_a_side(state, results)]


def rank_on_points(
    state: SeasonState, results: Sequence[Result], as_of: int | None
) -> list[Standing]:
    """Every entrant by points, bonuses and tie-breaks. Finals and play-offs add no points.

    Rows go division by division, ranked within each. Each player of a fixed side has its row.
    """
    bonuses: dict[str, Fraction] = {}
    for each in state.adjustments:
        if as_of is None or each.counts_from <= as_of:
            lead = state.side(state.known_as(each.player))[0]
            bonuses[lead] = bonuses.get(lead, 0) + Fraction(each.points)
    matches = for_standings(state, (each for each in results if state.stage_of(each) == "league"))
    table: list[Standing] = []
    for leads in state.by_division(state.leads(state.entrants)).values():
        own = _involving(set(leads), matches) if state.divisions else matches
        table += rank(leads, own, state.settings.scheme, bonuses)
    if not state.sides:
        return table
    return [replace(row, player=who) for row in table for who in state.side(row.player)]


def _involving(players: set[str], matches: Iterable[Match]) -> list[Match]:
    return [match for match in matches if any(each.player in players for each in match.finishes)]


def _between_leads(state: SeasonState, match: Match) -> Match:
    finishes = {each.player: each for each in match.finishes}
    firsts = [side[0] for side in match.sides] or finishes
    return Match(
        match.id, tuple(replace(finishes[who], player=state.side(who)[0]) for who in firsts)
    )


def _one_bye_a_side(state: SeasonState, results: Iterable[Result]) -> Iterator[Result]:
    """The results with one bye for each side, though each partner has a bye of their own.

    An imported bye has no round to group it by, so only the lead's is kept.
    """
    seen = set()
    for result in results:
        if result.is_bye:
            player = state.known_as(result.placings[0].player)
            lead = state.side(player)[0]
            if (result.round, lead) in seen if result.round else player != lead:
                continue
            seen.add((result.round, lead))
        yield result


@lru_cache(maxsize=8192)
def _as_named(placing: Placing) -> Finish:
    """Cached, since a long season has each player in each place many times over."""
    excused = placing.status == "excused"
    return _finish(EXCUSED + placing.player if excused else placing.player, placing)


def _finish(player: str, placing: Placing) -> Finish:
    score = None if placing.score is None else _number(placing.score)
    return Finish(player, placing.place, score, forfeit=placing.status == "forfeit")


@lru_cache(maxsize=4096)
def _number(score: str) -> Fraction:
    """Cached, since a season has few different scores and parsing one is slow."""
    return Fraction(score)
