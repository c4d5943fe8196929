"""Whether a season's online tables can be played within their players' working hours."""

from league.members.models import League
from league.seasons.domain.facts import Facts
from league.seasons.domain.state import SeasonState
from league.seasons.queries.timing import correspondence, sittings
from league.seasons.queries.timing.cautions import Caution
from league.seasons.queries.timing.outlook import Outlook


def on_timing(
    league: League, state: SeasonState, facts: Facts, rounds_ahead: int | None = None
) -> list[Caution]:
    """Warnings about the rounds that have yet to open, since settings can still change those."""
    settings = state.settings
    if settings.play == "in-person" or state.closed or (state.opened and not state.next_round):
        return []
    if settings.missing_game:
        return []
    outlook = Outlook(league, state, facts, state.rounds_to_come[:rounds_ahead])
    if state.field and not outlook.hours:
        # Bots play at once, and at any hour.
        return []
    if settings.pace == "correspondence":
        return list(correspondence.on_length(outlook))
    return [*sittings.on_common_hours(outlook), *sittings.on_the_preferred_time(outlook)]
