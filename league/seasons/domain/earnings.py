"""What one result is worth to each player, and whatever about it needs explaining."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from league.members.house import HOUSE_NAMES
from league.scoring.matches import by_side
from league.scoring.points import awards
from league.seasons.domain.events import Placing
from league.seasons.domain.matches import for_points
from league.seasons.domain.settings import RESULTS_ONLY
from league.seasons.domain.sides import ABSENT, Side, closed_up, finish_of, sides_in
from league.seasons.domain.state import Result, SeasonState
from league.seasons.domain.wording import side_in_words
from league.typed.numbers import typed_number
from league.words import listed, ordinal

_awards = lru_cache(maxsize=256)(awards)


def earns_points(state: SeasonState, result: Result) -> bool:
    """Whether the result earns points. Cups, finals and play-offs give only places."""
    in_league = state.stage_of(result) == "league" and not state.settings.is_cup
    return in_league and result.status == "counted"


def points_earned(state: SeasonState, result: Result) -> dict[str, Fraction]:
    """By player, as the result names them. The excused and house bots earn nothing, not even 0."""
    if not earns_points(state, result):
        return {}
    match = for_points(state, result)
    positions = match.positions()
    worth = _awards(tuple(sorted(by_side(match, positions))), state.settings.scheme)
    return {
        each.player: worth[positions[who]].points
        for each in result.placings
        if (who := state.known_as(each.player)) in positions and who not in HOUSE_NAMES
    }


def remarks_on(state: SeasonState, result: Result, name: Callable[[str], str]) -> list[str]:
    """Why equal scores have different places, and how an empty seat bears on the points."""
    if result.status == "void":
        return []
    sides = sides_in(closed_up(result.placings))

    def called(side: Side) -> str:
        return side_in_words(name(each.player) for each in side)

    remarks = []
    if level := [*_level_on_score(sides, called)]:
        remarks.append(" ".join([*level, _what_parted_them(state, result)]))
    if earns_points(state, result):
        remarks += _on_absentees(state, sides, called)
    return remarks


def _level_on_score(sides: Sequence[Side], called: Callable[[Side], str]) -> Iterator[str]:
    by_score: defaultdict[str, list[Side]] = defaultdict(list)
    for side in sorted(sides, key=lambda side: finish_of(side).place or 0):
        if (finish := finish_of(side)).score is not None and not finish.status:
            by_score[finish.score].append(side)
    for score, level in by_score.items():
        if len({finish_of(side).place for side in level}) > 1:
            each = "both" if len(level) == 2 else "all"
            yield f"{listed([*map(called, level)])} {each} scored {typed_number(score)}."


def _what_parted_them(state: SeasonState, result: Result) -> str:
    """A sentence on why equal scores got different places.

    For a reported match it can only state the rule, because the log does not hold the hands.
    """
    settings, earlier = state.settings, result.corrected_from
    if earlier and _order(earlier[0].placings) != _order(result.placings):
        return "The organiser’s correction gave the places."
    if result.online and settings.side_size > 1:
        return "The side with the best-placed player is ahead."
    rule = "" if settings.game == RESULTS_ONLY else settings.rules.tie_rule
    if result.online:
        return rule or "The game’s own rules gave the places."
    if not rule and not settings.shows_outcomes:
        rule = "Where a match is reported hand by hand, the last hand breaks ties."
    return f"The places are as reported. {rule}".strip()


def _order(placings: Sequence[Placing]) -> set[tuple[str, int | None, str | None]]:
    return {(each.player, each.place, each.score) for each in placings}


def _on_absentees(
    state: SeasonState, sides: Sequence[Side], called: Callable[[Side], str]
) -> Iterator[str]:
    last = []
    for side in sides:
        finish = finish_of(side)
        if finish.status == "excused" and finish.place:
            place = ordinal(finish.place)
            yield f"The stand-in for {called(side)} counts as an opponent, and came {place}."
        elif finish.status in ABSENT:
            last.append(called(side))
    # Only the default points, from 100 down to 0, depend on how many finished behind.
    if (
        last
        and len(last) < len(sides)
        and not state.settings.points + state.settings.outcome_points
    ):
        seats = "seat counts as an opponent" if len(last) == 1 else "seats count as opponents"
        yield f"{listed(last)} did not play. The empty {seats} behind everybody who did."
