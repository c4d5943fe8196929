"""Cups and finals work with sides, each named by its lead: its first or only player."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from league.members.house import HOUSE_BOTS
from league.scoring import Standing
from league.scoring.matches import FORFEITED
from league.seasons.domain.events import Seating
from league.seasons.domain.matches import for_standings
from league.seasons.domain.state import Result, SeasonState


def leads_at(state: SeasonState, table: Sequence[str]) -> list[str]:
    """The lead of each side at a table. House bots are left out, since they cannot go on."""
    return [state.side(who)[0] for who, *_ in state.sides_at(table) if who not in HOUSE_BOTS]


def leads_resting(state: SeasonState, seating: Seating) -> list[str]:
    return [state.side(who)[0] for who in seating.byes[:: state.settings.side_size]]


def leads_in(state: SeasonState, seating: Seating) -> list[str]:
    seated = (lead for table in seating.tables for lead in leads_at(state, table))
    return [*leads_resting(state, seating), *seated]


def positions_in(state: SeasonState, result: Result, leads: Iterable[str]) -> dict[str, int]:
    """Each side's position, where lower is better. Absent sides are level, excused or not."""
    (match,) = for_standings(state, [result])
    found = match.positions()
    return {lead: found.get(lead, FORFEITED) for lead in leads}


def rows_of_leads(state: SeasonState, table: Sequence[Standing]) -> list[Standing]:
    return [row for row in table if state.side(row.player)[0] == row.player]


def with_partners(state: SeasonState, table: list[Standing]) -> list[Standing]:
    """Copies each lead's row for their partners."""
    if not state.sides:
        return table
    return [replace(row, player=who) for row in table for who in state.side(row.player)]
