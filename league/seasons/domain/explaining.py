"""Explains a season's ranking rules, and each tie-break that was used, in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

import msgspec

from league.scoring import Standing
from league.scoring.matches import UNPLACED
from league.scoring.points import awards
from league.scoring.tiebreaks import Margin
from league.seasons.domain.divisions import Going
from league.seasons.domain.events import Stage
from league.seasons.domain.settings import Settings
from league.seasons.domain.sides import closed_up, finish_of, sides_in
from league.seasons.domain.state import SeasonState
from league.seasons.domain.titles import match_title
from league.seasons.domain.wording import side_in_words
from league.typed.numbers import typed_number
from league.words import counted, listed, ordinal


class _Words(NamedTuple):
    meaning: str
    ahead: str
    behind: str


_TIEBREAKS = {
    "wins": _Words("More wins", "More wins than {rival}", "Fewer wins than {rival}"),
    "countback": _Words(
        "More wins, then more draws, then more 2nd places, and so on",
        "More {finishes} than {rival}",
        "Fewer {finishes} than {rival}",
    ),
    "head-to-head": _Words(
        "Doing better in the meetings of those who are level. Each pair shares one point",
        "Finished ahead of {rival} more often",
        "Finished ahead of {rival} less often",
    ),
    "sonneborn-berger": _Words(
        "Beating stronger opponents, measured by their points (Sonneborn-Berger)",
        "Beat stronger opponents than {rival}",
        "Beat weaker opponents than {rival}",
    ),
    "average-place": _Words(
        "A better mean place", "Better mean place than {rival}", "Worse mean place than {rival}"
    ),
    "score": _Words(
        "A higher total score", "Higher total score than {rival}", "Lower total score than {rival}"
    ),
    "score-difference": _Words(
        "A better score difference: scores for, less scores against",
        "Better score difference than {rival}",
        "Worse score difference than {rival}",
    ),
}
_WHERE_LOWEST_WINS = _TIEBREAKS | {
    "score": _Words(
        "A lower mean score", "Lower mean score than {rival}", "Higher mean score than {rival}"
    ),
    "score-difference": _TIEBREAKS["score-difference"]._replace(
        meaning="A lower score difference: scores for, less scores against"
    ),
}
_MINI_LEAGUE = _Words(
    "",
    "Did better than {rival} in the meetings of the {among} who are level",
    "Did worse than {rival} in the meetings of the {among} who are level",
)
_NO_FINISH = _Words(
    "", "Has finished a match, and {rival} has not", "Has not finished a match, and {rival} has"
)
_DEEP_COUNTBACK = _Words(
    "",
    "As many better places as {rival}, and more {finishes}",
    "As many better places as {rival}, but fewer {finishes}",
)


class Reason(NamedTuple):
    """Why a row is where it is. Names can change, so `text` has `{rival}` in place of one."""

    text: str
    rival: tuple[str, ...] = ()

    def told(self, names: Mapping[str, str]) -> str:
        return self.text.replace("{rival}", side_in_words([names[who] for who in self.rival]))


def reasons_for(
    state: SeasonState, table: Sequence[Standing], as_of: int | None = None
) -> dict[str, Reason]:
    """By player, the reason for each rank that a tie-break, a final or a play-off decided."""
    ranks, found = {row.player: row.rank for row in table}, {}
    finishes = _last_finishes(state, as_of) if state.is_past_the_league else {}
    placed: dict[str, _Finish] = {}
    has_finished = {row.player: any(line.place for line in row.lines) for row in table}
    for row in table:
        finish, margin = finishes.get(state.side(row.player)[0]), row.margin
        by_a_match = row.decided_by not in (None, *_TIEBREAKS)
        if finish and (by_a_match or finish.stage == "final"):
            placed[row.player] = finish
        # A play-off may since have put the two the other way round, or level.
        elif row.decided_by and margin and _still_holds(margin, row.rank, ranks[margin.rival]):
            if _is_unopposed(margin, has_finished[row.player], has_finished[margin.rival]):
                text = _NO_FINISH.ahead if margin.ahead else _NO_FINISH.behind
            else:
                text = _margin_in_words(margin, state.settings)
            found[row.player] = Reason(text, state.playing_side(margin.rival))
    return found | {who: _by_a_match(state, who, placed, ranks) for who in placed}


def level_at_the_line(
    state: SeasonState, table: Sequence[Standing], going: Mapping[str, Going]
) -> dict[str, Reason]:
    """Reasons for those who hold a promotion or relegation place only by their order of entry."""
    found = {}
    for _, group in groupby(table, lambda row: (state.division(row.player), row.rank)):
        level = [row.player for row in group if row.player not in state.withdrawn]
        for who in filter(going.get, level):
            if others := [each for each in level if going.get(each) != going[who]]:
                rival, when = (
                    (others[0], "earlier") if going[who] == "up" else (others[-1], "later")
                )
                text = f"Level with {{rival}}, but entered {when}"
                found[who] = Reason(text, state.playing_side(rival))
    return found


def _still_holds(margin: Margin, rank: int, rivals: int) -> bool:
    return rank < rivals if margin.ahead else rank > rivals


def _is_unopposed(margin: Margin, has_finished: bool, rival_has: bool) -> bool:
    """Whether the tie-break was won only because the lower player has finished no match."""
    lacks_a_figure = margin.rule == "countback" or None in (margin.own, margin.theirs)
    return lacks_a_figure and (has_finished, rival_has) == (margin.ahead, not margin.ahead)


class _Finish(NamedTuple):
    stage: Stage
    round: int | None
    """None for a match that was imported."""
    text: str


def _last_finishes(state: SeasonState, as_of: int | None) -> dict[str, _Finish]:
    """By lead, how their last match after the league ended. A round counts once it is over."""
    found, results = {}, [each for each in state.counted(as_of) if state.stage_of(each) != "league"]
    played = {each.id for each in results}
    for result in results:
        tables = state.fixtures(result.round) if result.round else ()
        if not all(each.id in played or state.is_void(each.id) for each in tables):
            continue
        for side in sides_in(closed_up(result.placings)):
            finish = finish_of(side)
            ending = finish.status or ordinal(finish.place or 0)
            lead = state.side(state.known_as(finish.player))[0]
            text = f"{match_title(state, result)}: {ending}"
            found[lead] = _Finish(state.stage_of(result), result.round, text)
    return found


def _by_a_match(
    state: SeasonState, who: str, placed: Mapping[str, _Finish], ranks: Mapping[str, int]
) -> Reason:
    """The reason for a rank that a final or a play-off decided.

    Finalists who did equally well keep the order that they had before the match.
    """
    own = placed[who]
    if own.stage != "final" or own.round is None:
        return Reason(own.text)
    alike = [each for each in placed if placed[each] == own]
    if below := [each for each in alike if ranks[each] > ranks[who]]:
        return Reason(
            f"{own.text}, and was ahead of {{rival}} before it", state.playing_side(below[0])
        )
    if above := [each for each in alike if ranks[each] < ranks[who]]:
        return Reason(
            f"{own.text}, but was behind {{rival}} before it", state.playing_side(above[-1])
        )
    return Reason(own.text)


def _margin_in_words(margin: Margin, settings: Settings) -> str:
    words = _MINI_LEAGUE if margin.among > 2 else _words(settings)[margin.rule]
    if margin.place > 2:
        words = _DEEP_COUNTBACK
    finishes = {0: "wins", 1: "draws"}.get(margin.place, f"{ordinal(margin.place)} places")
    text = (words.ahead if margin.ahead else words.behind).format(
        rival="{rival}", finishes=finishes, among=margin.among
    )
    # Add decimals until two different figures look different.
    for decimals in range(2, 10):
        own, theirs = (_figure(each, decimals) for each in (margin.own, margin.theirs))
        if own != theirs:
            break
    return f"{text}: {own} to {theirs}"


def _words(settings: Settings) -> Mapping[str, _Words]:
    return _WHERE_LOWEST_WINS if settings.lowest_wins else _TIEBREAKS


def _figure(value: Fraction | int | None, decimals: int = 2) -> str:
    if value is None:
        return "none"
    return f"{float(round(value, decimals)):,.{decimals}f}".rstrip("0").rstrip(".")


class RankingRules(msgspec.Struct, frozen=True):
    """The rules in sentences: for a match, for the standings, and the tie-breaks in order."""

    matches: list[str]
    standings: list[str]
    tiebreaks: list[str]


def ranking_rules(settings: Settings) -> RankingRules:
    lowest = ["The lowest score wins."] if settings.lowest_wins else []
    if settings.is_cup:
        return RankingRules(
            [*lowest, "A bye is not counted as a match."], [*_of_a_cup(settings)], []
        )
    tiebreaks = [_words(settings)[name].meaning for name in settings.tiebreaks]
    return RankingRules(
        [*_of_a_match(settings), *lowest], [*_of_the_standings(settings)], tiebreaks
    )


def _of_a_cup(settings: Settings) -> Iterator[str]:
    alike = " and the same place at their table" if settings.table_size > 2 else ""
    yield "Players are ranked by how far they got, and those who are still in come first."
    yield f"Those who went out in the same round{alike} share a rank."
    seeds = ", and decided the seeding" if settings.seeding == "rating" else ""
    yield f"Ratings carry over between seasons{seeds}."


def _of_a_match(settings: Settings) -> Iterator[str]:
    if settings.outcome_points:
        win, draw, loss = map(typed_number, map(str, settings.scheme.outcome_points))
        yield f"A win is worth {win}, a draw {draw} and a loss {loss}."
        if settings.table_size > 2:
            yield "Every place behind first is a loss, and it is a draw only if all are level."
    else:
        yield from _of_the_places(settings)
    if settings.play != "in-person":
        yield "Online, an excused player’s stand-in counts as an opponent wherever it finishes."
    yield "A forfeit earns 0, as does not finishing. An excused absence is no match at all."
    if settings.pairing == "swiss" and settings.table_size == 2:
        yield "A bye counts as a win."
    if settings.has_fixed_sides:
        yield "Partners share their side’s points and rank."
    elif settings.side_size > 1:
        yield "Each partner gets the side’s points for a match."


def _of_the_places(settings: Settings) -> Iterator[str]:
    """Explains the points for each place, with figures from the function that awards them."""
    scheme, size = settings.scheme, settings.table_size

    def worth(*positions: int) -> list[str]:
        return [_figure(award.points) for award in awards(positions, scheme).values()]

    if settings.points:
        places = listed(worth(*range(1, len(settings.points) + 1)), most=30)
        yield f"From 1st place down, a match is worth {places}. Any lower place earns 0."
        yield "Tied players share the points of the places that they cover."
        return
    yield "A match is worth 100 × the share of your opponents who finish behind you."
    yield f"At a table of {size} that is {listed(worth(*range(1, size + 1)), most=30)}."
    yield "An opponent who ties with you counts as half."
    if size > 2:
        last = worth(*range(1, size), UNPLACED)[-2]
        yield (
            "An empty seat counts as an opponent behind you, "
            f"so with one away the last of {size - 1} gets {last}."
        )


def _of_the_standings(settings: Settings) -> Iterator[str]:
    by = "their mean points a match" if settings.rank_by == "average" else "their total points"
    yield f"Players are ranked by {by}, with any bonus or penalty."
    if drops := settings.drop_worst:
        yield (
            f"Only each player’s best results count: {drops} fewer than the most that anybody has, "
            "and at least one. So a missed match uses up a drop. A forfeit is never dropped."
        )
    if settings.min_played:
        enough = counted(settings.min_played, "match", "matches")
        yield f"Those who have played fewer than {enough} come after the rest."
    if settings.finals:
        yield (
            f"The top {settings.finals} go to the finals, which give no points. Finalists rank by "
            "how far they get, then by their place in that match, then by the league."
        )
    if settings.divisions > 1:
        yield "Each division is ranked by itself."
    if settings.divisions > 1 and settings.promote:
        yield (
            f"Each division has {counted(settings.promote, 'promotion place')} at the top and as "
            "many relegation places at the bottom, but never more than half of it each way. "
            "Of players who share a rank, the one listed first has the better place. "
            "A player who shares the top of a division is not relegated, and one fewer is then "
            "promoted from below. More may move to even out the sizes."
        )
    yield "Players who are still level after the tie-breaks share a rank. Ratings do not affect it."
