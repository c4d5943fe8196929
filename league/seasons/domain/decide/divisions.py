"""Putting players in divisions: by last season and by seeding, or where the organiser says."""

import re
from collections.abc import Mapping

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide.checks import require_playing
from league.seasons.domain.divisions import allocate, most_divisions
from league.seasons.domain.facts import Facts
from league.seasons.domain.formats.field import Field
from league.seasons.domain.state import SeasonState
from league.words import quoted

_NUMBERED = re.compile(r"(?:div(?:ision)?\.? ?)?([0-9]{1,3})(?:st|nd|rd|th|\.0)?(?: division)?")


def following_from(before: SeasonState, after: SeasonState, facts: Facts) -> list[e.DivisionsSet]:
    """The changes of division that follow from a change to the season.

    Until round 1 opens, divisions are allocated again whenever the field changes. After that, a
    newcomer joins the lowest division.
    """
    if after.settings.divisions == 1:
        return []
    leads, chosen = after.leads(after.field), _by_lead(after, after.chosen_divisions)
    if after.opened or _grounds(before) == _grounds(after):
        last = max(after.divisions.values(), default=after.settings.divisions)
        wanted = dict.fromkeys(leads, last) | _by_lead(after, after.divisions) | chosen
    else:
        count = max([most_divisions(after), *chosen.values()])
        wanted = allocate(Field(after, facts).seeded(leads), count, after.earned, chosen)
    changed = {
        who: division
        for lead, division in wanted.items()
        for who in after.side(lead)
        if after.divisions.get(who) != division
    }
    return [e.DivisionsSet(changed)] if changed else []


def on_roster(
    state: SeasonState, cells: Mapping[str, str], facts: Facts
) -> tuple[list[e.DivisionsChosen], list[str]]:
    """Reads a roster's division column, which in many firms holds departments instead.

    Returns the events and any warning.
    """
    if state.settings.divisions == 1:
        return [], ["The roster's divisions were not used, since the season has none."] * bool(
            cells
        )
    wanted = {}
    for who, cell in cells.items():
        if not (found := _NUMBERED.fullmatch(cell.casefold())):
            raise Refusal(
                f"{facts.name(who)}'s division is {quoted(cell)}. Give a number, with 1 the "
                "highest, or head that column 'team' if it holds departments.",
                "no-division",
                "division",
            )
        wanted[who] = int(found[1])
    changed = {who: n for who, n in wanted.items() if n != state.chosen_divisions.get(who)}
    return _chosen(state, changed, facts), []


def moving(state: SeasonState, command: c.SetDivision, facts: Facts) -> list[e.DivisionsChosen]:
    if state.settings.divisions == 1:
        raise Refusal(f"{facts.season} has no divisions.", "no-division", "division")
    if not command.players:
        raise Refusal("Name the players to move.", "nobody-named", "players")
    for who in command.players:
        require_playing(state, who, facts)
    partners = (each for who in command.players for each in state.playing_side(who))
    return _chosen(state, dict.fromkeys(partners, command.division), facts)


def _chosen(state: SeasonState, wanted: dict[str, int], facts: Facts) -> list[e.DivisionsChosen]:
    begun, count = state.have_begun() if state.opened else (), state.settings.divisions
    for who, division in wanted.items():
        if not 1 <= division <= count:
            message = f"There is no division {division} for {facts.name(who)}: the last is {count}."
            raise Refusal(message, "no-division", "division")
        if who in begun and division != state.division(who):
            message = (
                f"{facts.name(who)} has begun in division {state.division(who)}, and cannot move."
            )
            raise Refusal(message, "started", "division")
    return [e.DivisionsChosen(wanted)] if wanted else []


def _by_lead(state: SeasonState, divisions: Mapping[str, int]) -> dict[str, int]:
    return {state.side(who)[0]: division for who, division in divisions.items()}


def _grounds(state: SeasonState) -> object:
    """What the allocation depends on. The organiser's moves are left out: they displace nobody."""
    rules = state.settings
    return state.field, state.sides, rules.divisions, rules.seeding, rules.seed, rules.played
