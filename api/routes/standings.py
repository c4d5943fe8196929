"""A season's ranking: as it stands, how it came to be, who beat whom, and on the office TV."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from api.calls import Call
from api.paging import PAGE_SIZE, Page, Paging, page_of
from api.reading import Input, Name, Slug, Text, When
from api.routing import creates, route
from league.addresses import full_address
from league.errors import NotFound
from league.scoring import HeadToHead
from league.seasons.domain.commands import SetTeam
from league.seasons.domain.explaining import RankingRules, ranking_rules
from league.seasons.loading import load
from league.seasons.queries.awards import AwardRow, season_awards
from league.seasons.queries.cross_table import cross_table
from league.seasons.queries.progress import rank_history
from league.seasons.queries.ratings import rating_at, rating_history
from league.seasons.queries.standings import Row, standings
from league.seasons.queries.teams import TeamRow, team_standings
from league.seasons.resolver import Resolver
from league.sheets.limits import MAX_PLAYERS
from league.tv import links
from league.typed.moments import iso


class AsOf(Input, frozen=True):
    as_of: When | None = None


class TeamChange(Input, frozen=True):
    """An empty `team` takes the players out of their teams."""

    team: Text
    players: Annotated[list[Name], Meta(max_length=MAX_PLAYERS)]


class Neighbours(Paging, frozen=True):
    page_size: Annotated[int, Meta(ge=1, le=PAGE_SIZE)] = PAGE_SIZE


class CrossTableRow(msgspec.Struct, frozen=True):
    """`against` has an entry for each row of this page, in order: null if the two have not met."""

    player: str
    player_id: str
    against: Sequence[HeadToHead | None]


class RankAndRating(msgspec.Struct, frozen=True):
    rank: int
    player: str
    rating: int
    player_id: str


class Milestone(msgspec.Struct, frozen=True):
    """`as_of` is when the last of the matches up to here was played."""

    label: str
    as_of: str | None
    standings: Sequence[RankAndRating]


class TvAddress(msgspec.Struct, frozen=True):
    url: str


def get_standings(call: Call, slug: Slug, query: AsOf) -> list[Row]:
    """The whole ranking, unpaged.

    `as_of` counts the matches played by then, with every correction known today.

    `tiebreak` says what placed a row among others on the same points. In the last rounds,
    `best_rank` and `worst_rank` bound the rank after the last league round now planned.
    """
    season = call.season(slug)
    return standings(season, Resolver(season).as_of(query.as_of))


def get_ranking_rules(call: Call, slug: Slug) -> RankingRules:
    """How players are ranked, in plain words."""
    return ranking_rules(load(call.season(slug).id).settings)


def get_awards(call: Call, slug: Slug) -> list[AwardRow]:
    """A closed season's awards. Until it closes there are none."""
    return season_awards(call.season(slug))


def get_teams(call: Call, slug: Slug, query: AsOf) -> list[TeamRow]:
    """Teams by their members' mean points a match, with each member's share."""
    season = call.season(slug)
    return team_standings(season, Resolver(season).as_of(query.as_of))


def set_team(call: Call, slug: Slug, body: TeamChange) -> list[TeamRow]:
    """Put players in a team, for this season. For organisers."""
    season = call.organised_season(slug)
    players = list(map(Resolver(season).player, body.players))
    call.execute(season, SetTeam(players, body.team))
    return team_standings(season)


def get_progress(call: Call, slug: Slug) -> list[Milestone]:
    """Ranks and ratings after each round or, on a ladder, each day of play, oldest first.

    A long season is sampled evenly. The last entry is today's.
    """
    season = call.season(slug)
    settings, rows = load(season.id).settings, standings(season)
    ratings = rating_history(season.league_id, settings.played)
    milestones = []
    for label, time, ranks in rank_history(season):
        then = [
            RankAndRating(ranks[who], row.player, rating_at(ratings, who, time), who)
            for row in rows
            if (who := row.player_id) in ranks
        ]
        then.sort(key=lambda each: each.rank)
        milestones.append(Milestone(label, iso(time, settings.zone), then))
    return milestones


def get_cross_table(call: Call, slug: Slug, query: Neighbours) -> Page[CrossTableRow]:
    """How the players on one page of the standings have fared against each other.

    A player's own record has all their opponents.
    """
    season = call.season(slug)
    page = page_of(call, query, standings(season))
    cells = cross_table(load(season.id), [row.player_id for row in page.results])
    lines = zip(page.results, cells, strict=True)
    return page.holding([CrossTableRow(row.player, row.player_id, met) for row, met in lines])


def get_tv_link(call: Call, slug: Slug) -> TvAddress:
    """The address of the season's office TV page. For organisers; a read-only token is refused."""
    call.require_full_token()
    if secret := links.secret_of(call.organised_season(slug)):
        return _address(call, secret)
    raise NotFound("That season has no TV link.")


def create_tv_link(call: Call, slug: Slug) -> TvAddress:
    """Make the TV link, unless the season has one already. For organisers."""
    return _address(call, links.issue(call.organised_season(slug)))


def revoke_tv_link(call: Call, slug: Slug) -> None:
    """Stop the TV link from working. For organisers."""
    links.revoke(call.organised_season(slug))


def _address(call: Call, secret: str) -> TvAddress:
    return TvAddress(full_address(call.request, "tv", secret))


urlpatterns = [
    route("seasons/<slug:slug>/standings/", "standings", get=get_standings),
    route("seasons/<slug:slug>/standings/rules/", "ranking-rules", get=get_ranking_rules),
    route("seasons/<slug:slug>/awards/", "awards", get=get_awards),
    route("seasons/<slug:slug>/teams/", "teams", get=get_teams, post=set_team),
    route("seasons/<slug:slug>/progress/", "progress", get=get_progress),
    route("seasons/<slug:slug>/cross-table/", "cross-table", get=get_cross_table),
    route(
        "seasons/<slug:slug>/tv-link/",
        "tv-link",
        get=get_tv_link,
        post=creates(create_tv_link),
        delete=revoke_tv_link,
    ),
]
