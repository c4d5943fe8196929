"""A closed season's awards: a few things, besides the title, that its results prove."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from league.scoring import Standing, head_to_head
from league.scoring.ledger import Ledger
from league.seasons.domain.divisions import winners
from league.seasons.domain.matches import for_points, for_rating
from league.seasons.domain.state import Result, SeasonState
from league.typed.numbers import typed_number

MOST_SHARING = 3
"""An award is not given if more sides than this would share it."""


class Award(NamedTuple):
    title: str
    players: tuple[str, ...]
    detail: str


def for_the_most(
    state: SeasonState, title: str, detail: str, counts: Mapping[str, int], least: int = 2
) -> Iterator[Award]:
    """The award for the highest count, if anybody earned it. `detail` has `{}` for the count."""
    enough = {who: count for who, count in counts.items() if count >= least}
    if players := _best(state, enough, max):
        yield Award(title, players, detail.format(f"{counts[players[0]]:,}"))


def division_titles(state: SeasonState, table: Sequence[Standing]) -> list[Award]:
    """Who won each division below the champion's."""
    lower = list(winners(state, table).items())[1:] if state.closed else []
    return [Award(f"Division {number}", top, "Won the division") for number, top in lower]


def awards_for_results(state: SeasonState) -> Iterator[Award]:
    """The awards that come from match results. Finals count towards them, and byes do not."""
    results = [each for each in state.counted() if not each.is_bye]
    ledger = Ledger([for_points(state, each) for each in results], state.settings.scheme)
    lines = {who: ledger.accounts[who].lines for who in state.entrants}
    streaks = {who: _longest_run([line.won for line in own]) for who, own in lines.items()}
    yield from for_the_most(state, "Longest streak", "Won {} matches in a row", streaks, least=3)
    yield from _giant_killer(state, results)
    yield from _best_score(state, results)
    if not state.settings.has_rounds:
        played = {who: sum(not line.forfeit for line in own) for who, own in lines.items()}
        yield from for_the_most(state, "Hardest worker", "Played {} matches", played, least=3)


def _giant_killer(state: SeasonState, results: Sequence[Result]) -> Iterator[Award]:
    """For finishing ahead of the champion most often, in matches that both really played."""
    champions = state.champions or ()
    if len(state.leads(champions)) != 1:
        return
    theirs = (each for each in results if champions[0] in state.people_in(each.placings))
    matches = filter(None, (for_rating(state, each) for each in theirs))
    upsets = Counter({who: met.behind for who, met in head_to_head(champions[0], matches).items()})
    if players := _best(state, +upsets, max):
        times = {1: "once", 2: "twice"}.get(count := upsets[players[0]], f"{count:,} times")
        yield Award("Giant-killer", players, f"Finished ahead of the champion {times}")


def _best_score(state: SeasonState, results: Sequence[Result]) -> Iterator[Award]:
    better = min if state.settings.lowest_wins else max
    placings = (each for result in results for each in result.placings)
    scored = {(p.player, p.score) for p in placings if p.score and not (p.status or p.substitute)}
    best: dict[str, Fraction] = {}
    for player, score in scored:
        who = state.known_as(player)
        best[who] = better(Fraction(score), best.get(who, Fraction(score)))
    if players := _best(state, best, better):
        score = typed_number(str(best[players[0]]))
        yield Award("Best score", players, f"Scored {score} in one match")


def _best(
    state: SeasonState, figures: Mapping[str, int | Fraction], better: Callable[..., object]
) -> tuple[str, ...]:
    """The entrants with the best figure, or nobody if all or too many of them share it."""
    entered = {who: figures[who] for who in state.entrants if who in figures}
    top = better(entered.values(), default=None)
    players = tuple(who for who, figure in entered.items() if figure == top)
    few = len(state.leads(players)) <= MOST_SHARING and len(players) < len(state.entrants)
    return players if few else ()


def _longest_run(wins: Sequence[bool]) -> int:
    return max((len(list(run)) for won, run in groupby(wins) if won), default=0)
