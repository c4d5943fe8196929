from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType

from api.calls import Call
from api.paging import Page, Paging, page_of, page_of_rows
from api.reading import Input, Name, Number, Slug, Text, When
from api.rosters import Roster, roster_rows
from api.routing import creates, route
from games.records import Json
from league.members.leagues import DEFAULT_LEAGUE
from league.members.players import names_in, players_for
from league.seasons import creation
from league.seasons.attention import Concern, needs_attention
from league.seasons.evolution import load
from league.seasons.fixtures import RoundRow, season_rounds
from league.seasons.history import Change, season_history
from league.seasons.models import Season
from league.seasons.planning import match_length, quality
from league.seasons.settings import Settings, new_settings
from league.seasons.times import iso, parse_moment
from league.sheets import clean_name

if TYPE_CHECKING:
    Choices = Input
else:
    # Every setting, each one optional, so that a new setting needs no change here.
    Choices = msgspec.defstruct(
        "Choices",
        [(each.name, each.type | UnsetType, UNSET) for each in msgspec.structs.fields(Settings)],
        bases=(Input,),
        frozen=True,
    )


class SeasonRow(msgspec.Struct, frozen=True):
    slug: str
    name: str
    league: str
    game: str
    status: str


class SeasonDetail(SeasonRow, frozen=True):
    """Only organisers are told what `needs_attention`."""

    settings: Settings
    starts_at: str | None
    rounds_planned: int
    rounds_opened: int
    players: Sequence[str]
    champions: Sequence[str] | None
    needs_attention: Sequence[Concern]


class Plan(msgspec.Struct, frozen=True):
    """`match_length` is an estimate in words, for matches that are played online."""

    rounds: Sequence[RoundRow]
    repeats: int | None
    unmet_pairs: int | None
    match_length: str | None


class SeasonQuery(Paging, frozen=True):
    league: Slug | None = None
    game: Name | None = None
    status: Literal["draft", "scheduled", "running", "paused", "closed"] | None = None


class NextSeason(Input, frozen=True):
    slug: Slug
    name: Text = ""
    starts: When | None = None


class NewSeason(Choices, frozen=True, kw_only=True):
    """The settings that are left out get defaults that suit the game."""

    slug: Slug
    game: Name
    league: Slug = DEFAULT_LEAGUE
    name: Text = ""
    starts: When | None = None
    roster: Roster = []


class SeasonChanges(Choices, frozen=True):
    name: Name | None = None
    starts: When | None = None


class RoundQuery(Paging, frozen=True):
    number: Number | None = None
    player: Annotated[Name, Meta(description="Only this player's tables.")] | None = None


def list_seasons(call: Call, query: SeasonQuery) -> Page[SeasonRow]:
    """The seasons that you may see, newest first."""
    wanted = query.filters(league="league__slug", game="summary__game", status="summary__status")
    page = page_of_rows(call, query, call.seasons().filter(**wanted))
    return page.holding(
        [
            SeasonRow(
                each.slug, each.name, each.league.slug, each.summary.game, each.summary.status
            )
            for each in page.results
        ]
    )


def create_season(call: Call, body: NewSeason) -> SeasonDetail:
    """Create a season and plan its rounds. For organisers.

    Without `starts` it is a draft.
    """
    return describe(call, creation.create_season(_draft(call, body), call.actor))


def preview_season(call: Call, body: NewSeason) -> Plan:
    """The rounds that a new season would have. Nothing is stored. For organisers."""
    draft = _draft(call, body)
    mix = quality(draft.state, draft.players)
    repeats, unmet_pairs = (mix.repeats, mix.unmet_pairs) if mix else (None, None)
    return Plan(draft.rounds(), repeats, unmet_pairs, match_length(draft.state.settings) or None)


def create_next_season(call: Call, slug: Slug, body: NextSeason) -> SeasonDetail:
    """Create a season with this one's settings and players. For organisers."""
    season = call.organised_season(slug)
    starts_at = moment(season, body.starts)
    draft = creation.draft_next_season(season, body.slug, name=body.name, starts_at=starts_at)
    return describe(call, creation.create_season(draft, call.actor))


def get_season(call: Call, slug: Slug) -> SeasonDetail:
    """One season."""
    return describe(call, call.season(slug))


def change_season(call: Call, slug: Slug, body: SeasonChanges) -> SeasonDetail:
    """Change some settings, the name, or the start of round 1. For organisers."""
    season = call.organised_season(slug)
    season.name = clean_name(body.name or season.name)
    if (changes := _chosen(body)) or body.starts:
        creation.change_settings(season, call.actor, changes, body.starts)
    season.save(update_fields=["name"])
    return describe(call, season)


def list_rounds(call: Call, slug: Slug, query: RoundQuery) -> Page[RoundRow]:
    """The fixtures: each round with its tables, and their results."""
    rounds = season_rounds(call.season(slug), query.number)
    if query.player:
        rounds = [
            msgspec.structs.replace(each, tables=tables)
            for each in rounds
            if (tables := [table for table in each.tables if query.player in table.players])
        ]
    return page_of(call, query, rounds)


def list_history(call: Call, slug: Slug, query: Paging) -> Page[Change]:
    """Who changed what, when and why, oldest first. For the league's members."""
    season = call.season(slug)
    call.require_member(season.league)
    return page_of(call, query, list(season_history(season)))


def describe(call: Call, season: Season) -> SeasonDetail:
    state = load(season.id)
    concerns = needs_attention(season) if call.organises(season.league) else []
    names, settings = names_in(season.league_id), state.settings
    return SeasonDetail(
        slug=season.slug,
        name=season.name,
        league=season.league.slug,
        game=settings.game,
        status=state.status,
        settings=settings,
        starts_at=iso(state.starts_at(1), settings.zone),
        rounds_planned=len(state.rounds),
        rounds_opened=len(state.opened),
        players=[names[who] for who in state.field],
        champions=None if state.champions is None else [names[who] for who in state.champions],
        needs_attention=concerns,
    )


def moment(season: Season, text: str | None) -> int | None:
    return None if text is None else parse_moment(text, load(season.id).settings.zone)


def _chosen(body: Choices) -> Json:
    return {key: value for key, value in body.given().items() if key in Settings.__struct_fields__}


def _draft(call: Call, body: NewSeason) -> creation.Draft:
    league = call.organised_league(body.league)
    players = players_for(league, roster_rows(body.roster))
    settings = new_settings({"timezone": league.timezone} | _chosen(body), has_roster=bool(players))
    starts_at = parse_moment(body.starts, settings.zone) if body.starts else None
    return creation.draft_season(
        league, body.slug, settings, players, name=body.name, starts_at=starts_at
    )


urlpatterns = [
    route("seasons/", "seasons", get=list_seasons, post=creates(create_season)),
    route("season-previews/", "preview-season", post=preview_season),
    route("seasons/<slug:slug>/", "season", get=get_season, patch=change_season),
    route("seasons/<slug:slug>/next/", "next-season", post=creates(create_next_season)),
    route("seasons/<slug:slug>/rounds/", "rounds", get=list_rounds),
    route("seasons/<slug:slug>/history/", "history", get=list_history),
]
