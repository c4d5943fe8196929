"""Finding a season by its short name, or by one of its matches."""

from uuid import UUID

from league.errors import NotFound
from league.members.leagues import clean_slug
from league.seasons.loading import load
from league.seasons.models import Fixture, Result, Season
from league.tables.domain.state import TableState
from league.tables.queries import loading
from league.typed.names import hint


def find_season(slug: str) -> Season:
    """Looks in every league and suggests near misses, so it is only for the command line."""
    season = Season.objects.select_related("league").filter(slug=clean_slug(slug, "season")).first()
    if season is None:
        near = hint(slug, Season.objects.values_list("slug", flat=True))
        raise NotFound(f"There is no season {slug!r}.{near}")
    return season


def season_of_match(match: UUID) -> Season:
    found = Fixture.objects.filter(id=match).first() or Result.objects.filter(id=match).first()
    if found is None:
        raise NotFound(f"There is no table or match {match}.")
    return found.season


def online_table(match: UUID) -> TableState:
    """The table of that id, or `NotFound` with the reason why there is nothing to replay."""
    try:
        return loading.load(match)
    except NotFound:
        raise NotFound(_why_no_replay(match)) from None


def _why_no_replay(match: UUID) -> str:
    state = load(season_of_match(match).id)
    if match in state.results:
        return "This match was played in person, so it has a result but no replay."
    if state.settings.play == "in-person":
        return "This table is played in person, so it will have a result but no replay."
    return "This table has not opened yet."
