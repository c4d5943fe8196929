"""Who is where: the ranking, the title, and who belongs in the finals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from league.scoring import Standing
from league.seasons.domain.divisions import winners
from league.seasons.domain.formats import format_of
from league.seasons.domain.formats.cups.exits import exits
from league.seasons.domain.formats.cups.progress import Progress
from league.seasons.domain.formats.knockout import Tie
from league.seasons.domain.formats.leads import leads_in
from league.seasons.domain.sides import partnerships
from league.seasons.domain.state import SeasonState


class WrongFinalists(NamedTuple):
    round: int
    missing: list[str]
    extra: list[str]


def ranking(state: SeasonState, as_of: int | None = None) -> list[Standing]:
    return format_of(state.settings).rank(state, state.counted(as_of), as_of)


def reached(state: SeasonState, as_of: int | None = None) -> dict[str, str]:
    """By player, how far they got in a cup, such as `Semi-finals` or `Winner`."""
    if not (state.settings.is_cup and state.rounds):
        return {}
    ends = exits(Progress(state, state.counted(as_of)))
    return {who: end.reached for lead, end in ends.items() for who in state.side(lead)}


def leaders(state: SeasonState) -> tuple[str, ...]:
    """Who has the title on the results so far. It goes to the highest division that has played."""
    return next(iter(winners(state, ranking(state)).values()), ())


def are_rivals(state: SeasonState, players: Sequence[str]) -> bool:
    """Whether the players are more than one side.

    On a ladder, a side has always played together.
    """
    if state.settings.has_rounds or not 1 < len(players) == state.settings.side_size:
        return len(state.leads(players)) > 1
    sides = {side for each in state.counted() for side in partnerships(state, each.placings)}
    return any(side != set(players) for side in sides if not side.isdisjoint(players))


def level_at_the_top(state: SeasonState) -> tuple[str, ...]:
    """The leaders, if they would have to share the title. Partners win it together."""
    top = leaders(state)
    return top if are_rivals(state, top) else ()


def title_of(state: SeasonState, champions: Sequence[str]) -> str:
    if are_rivals(state, champions):
        return "Joint champions"
    return "Champions" if len(champions) > 1 else "Champion"


def title_is_misplaced(state: SeasonState) -> bool:
    return state.champions is not None and set(leaders(state)) != set(state.champions)


def ties_for_the_finals(state: SeasonState) -> list[Tie]:
    """Who is level for a place in the next round, if that is a final and all is played."""
    number = state.next_round
    if number and state.opened and state.round(number).stage == "final" and state.all_settled:
        return format_of(state.settings).qualifiers(state, number).ties
    return []


def ties_left_to_seeding(state: SeasonState) -> list[Tie]:
    """Who is level for a place in the round that is about to open."""
    if not state.is_drawn:
        return ties_for_the_finals(state)
    return [
        Tie(tuple(through), tuple(out), "seeding")
        for through, out in Progress(state, hurry=True).ties(len(state.opened))
    ]


def wrong_finalists(state: SeasonState) -> Iterator[WrongFinalists]:
    """Each seated round of the finals that today's results would fill differently."""
    for number, seating in enumerate(state.rounds, start=1):
        if seating.stage == "final" and seating.seated:
            seated = [who for who in leads_in(state, seating) if who in state.entrants]
            rightful = format_of(state.settings).qualifiers(state, number, seated).players
            if set(rightful) != set(seated):
                missing = [who for who in rightful if who not in seated]
                yield WrongFinalists(number, missing, [w for w in seated if w not in rightful])
