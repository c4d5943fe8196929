"""Who plays in which division, and who goes up or down. Division 1 is the highest."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal

from league.scoring import Standing
from league.seasons.domain.events import Finisher
from league.seasons.domain.state import SeasonState

Going = Literal["up", "down"]


def most_divisions(state: SeasonState) -> int:
    """How many divisions to make: as many as were asked for, but each must fill a table."""
    settings = state.settings
    return max(1, min(settings.divisions, len(state.leads(state.field)) // settings.seats[0]))


def allocate(
    seeded: Sequence[str], count: int, earned: Iterable[Finisher], chosen: Mapping[str, int]
) -> dict[str, int]:
    """Everybody starts in the division that they earned, and newcomers at the bottom.

    Sizes are then evened out from the top down. Nobody moves who has a `chosen` division, and
    nobody ends up more than one division below last season's.
    """
    last = {each.player: each for each in earned if each.player in seeded}
    order = [*last, *(who for who in seeded if who not in last)]
    found = {who: min(last[who].earned, count) if who in last else count for who in order}
    found |= {who: chosen[who] for who in order if who in chosen}
    movable = [who for who in order if who not in chosen]

    def was(who: str) -> int:
        return last[who].division if who in last else count + 1

    def claim_to_rise(who: str) -> tuple[int, bool, bool]:
        """Sorts who moves up to fill a gap: those who stayed put, the relegated, then the rest."""
        return found[who], was(who) != found[who], was(who) > found[who]

    for division in range(1, count):
        size = sum(each == division for each in found.values())
        # Where the field does not divide evenly, either size will do.
        least, spare = divmod(
            sum(each >= division for each in found.values()), count - division + 1
        )
        below = sorted((who for who in movable if found[who] > division), key=claim_to_rise)
        found |= dict.fromkeys(below[: max(0, least - size)], division)
        may_drop = [who for who in reversed(movable) if found[who] == division <= was(who)]
        may_drop.sort(key=lambda who: was(who) != division)
        found |= dict.fromkeys(may_drop[: max(0, size - least - bool(spare))], division + 1)
    return found


def going(state: SeasonState, table: Sequence[Standing]) -> dict[str, Going]:
    """Who holds a promotion or a relegation place, in each division that has had a match.

    A player who has withdrawn holds neither. Of players who are level, the one listed first has the
    better place. A player who shares the top of a division is never relegated. For each one spared
    in this way, one fewer is promoted from the division below.
    """
    if not state.divisions:
        return {}
    rows = [row for row in table if row.player not in state.withdrawn]
    by_division = {n: [*group] for n, group in groupby(rows, lambda r: state.division(r.player))}
    found: dict[str, Going] = {}
    tops, spared = winners(state, table), Counter[int]()
    for division, group in by_division.items():
        leads = state.leads(row.player for row in group)
        places = min(state.settings.promote, len(leads) // 2)
        if not places or not any(row.lines for row in group):
            continue
        if division > min(by_division):
            rising = leads[: max(0, places - spared[division - 1])]
            found |= {who: "up" for lead in rising for who in state.playing_side(lead)}
        if division < max(by_division):
            falling = [lead for lead in leads[-places:] if lead not in tops.get(division, ())]
            found |= {who: "down" for lead in falling for who in state.playing_side(lead)}
            spared[division] = places - len(falling)
    return found


def finishers(state: SeasonState, table: Sequence[Standing]) -> tuple[Finisher, ...]:
    """What a season hands to the next: its order, and the division that each has earned."""
    moves, steps = going(state, table), {"up": -1, "down": 1, None: 0}
    return tuple(
        Finisher(row.player, division, division + steps[moves.get(row.player)])
        for row in table
        if row.player not in state.withdrawn and (division := state.divisions.get(row.player))
    )


def winners(state: SeasonState, table: Sequence[Standing]) -> dict[int, tuple[str, ...]]:
    """By division, who is top of it. A winner must have played, and must not have withdrawn."""
    barred = state.withdrawn if state.title_rules > 1 else ()
    rows = [row for row in table if row.played and row.qualified and row.player not in barred]
    found = {}
    for division, group in groupby(rows, lambda row: state.division(row.player)):
        _, top = next(groupby(group, lambda row: row.rank))
        found[division] = tuple(row.player for row in top)
    return found
