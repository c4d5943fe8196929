from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, get_type_hints

import msgspec
from msgspec import UNSET, Meta, UnsetType

from api.calls import Call
from api.paging import Page, Paging, page_of, page_of_rows
from api.reading import Input, LeagueOrUsual, Name, Number, Slug, Text, When
from api.rosters import Roster, read_rows
from api.routing import creates, route
from games.records import Json
from league.members.players import names_in
from league.seasons import creation
from league.seasons.domain import commands as c
from league.seasons.domain.formats.field import Field
from league.seasons.domain.settings import Settings
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries.attention import Concern, needs_attention
from league.seasons.queries.bracket import BracketRound, bracket_rounds
from league.seasons.queries.fixtures import RoundRow, how_played, match_length, round_rows
from league.seasons.queries.history import Change, season_history
from league.seasons.resolver import Resolver
from league.seasons.service import Receipt, preview
from league.sheets.reading import Reading
from league.typed.moments import iso
from league.typed.names import clean_name

if TYPE_CHECKING:
    Choices = Input
else:
    # Every setting, each one optional, so that a new setting needs no change here.
    # A list may also come as it would be typed, such as `10 8 6`.
    Choices = msgspec.defstruct(
        "Choices",
        [
            (name, kind | UnsetType | (str if kind == tuple[str, ...] else UnsetType), UNSET)
            for name, kind in get_type_hints(Settings).items()
            if name != "game_seats"
        ],
        bases=(Input,),
        frozen=True,
    )


class SeasonRow(msgspec.Struct, frozen=True):
    slug: str
    name: str
    league: str
    game: str
    status: str
    activity: str


class SeasonDetail(SeasonRow, frozen=True):
    """Only organisers are told what `needs_attention`. `warnings` are about this request.

    A roster that came as text has `read`.
    """

    settings: Settings
    starts_at: str | None
    rounds_planned: int
    rounds_opened: int
    players: Sequence[str]
    champions: Sequence[str] | None
    signing_up: bool
    waiting: Sequence[str]
    needs_attention: Sequence[Concern]
    warnings: Sequence[str] | UnsetType = UNSET
    read: Reading | UnsetType = UNSET


class Plan(msgspec.Struct, frozen=True):
    """`match_length` is an estimate in words, for matches that are played online.

    `summary` says in words how well the plan mixes the field, and why not better.
    """

    rounds: Sequence[RoundRow]
    repeats: int | None
    unmet_pairs: int | None
    match_length: str | None
    how_played: str
    warnings: Sequence[str]
    summary: str
    read: Reading | UnsetType = UNSET


class Bracket(msgspec.Struct, frozen=True):
    rounds: Sequence[BracketRound]


class SeasonQuery(Paging, frozen=True):
    league: Slug | None = None
    game: Name | None = None
    status: Literal["draft", "scheduled", "running", "paused", "closed"] | None = None


class NextSeason(Input, frozen=True):
    slug: Slug | None = None
    name: Text = ""
    starts: When | None = None


class NewSeason(Choices, frozen=True, kw_only=True):
    """The settings that are left out get defaults that suit the game.

    Without `slug`, a free one is made from `name`.
    """

    slug: Slug | None = None
    game: Name
    league: LeagueOrUsual = None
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
                each.slug,
                each.name,
                each.league.slug,
                each.summary.game,
                each.summary.status,
                each.summary.activity,
            )
            for each in page.results
        ]
    )


def create_season(call: Call, body: NewSeason) -> SeasonDetail:
    """Create a season and plan its rounds. For organisers.

    Without `starts` it is a draft.
    """
    season, command, reading = _creation(call, body)
    return describe(call, season, call.execute(season, command), reading)


def preview_season(call: Call, body: NewSeason) -> Plan:
    """The rounds that a new season would have. Nothing is stored. For organisers."""
    season, command, reading = _creation(call, body)
    receipt = preview(season, call.actor, command)
    state, mix = receipt.state, Field(receipt.state, receipt.facts).quality()
    return Plan(
        rounds=round_rows(state, names=receipt.facts.all_names()),
        repeats=mix.repeats if mix else None,
        unmet_pairs=mix.unmet_pairs if mix else None,
        match_length=match_length(state.settings) or None,
        how_played=how_played(state.settings),
        warnings=_warnings(receipt, reading),
        summary=receipt.plan,
        read=reading or UNSET,
    )


def create_next_season(call: Call, slug: Slug, body: NextSeason) -> SeasonDetail:
    """Create a season with this one's settings and players. For organisers."""
    before = call.organised_season(slug)
    season = creation.new_season(before.league, body.slug or "", body.name)
    return describe(call, season, call.execute(season, creation.following(before, body.starts)))


def get_season(call: Call, slug: Slug) -> SeasonDetail:
    """One season."""
    return describe(call, call.season(slug))


def change_season(call: Call, slug: Slug, body: SeasonChanges) -> SeasonDetail:
    """Change some settings, the name, or the start of round 1. For organisers."""
    season = call.organised_season(slug)
    name, receipt = clean_name(body.name or season.name), None
    if (changes := _chosen(body)) or body.starts:
        receipt = call.execute(season, Resolver(season).settings(changes, body.starts))
    creation.rename(season, name)
    return describe(call, season, receipt)


def delete_season(call: Call, slug: Slug) -> None:
    """Hide a season that has no result, and free its short name. For organisers."""
    call.execute(call.season(slug), c.DeleteSeason())


def list_rounds(call: Call, slug: Slug, query: RoundQuery) -> Page[RoundRow]:
    """The fixtures: each round with its tables, and their results."""
    rounds = round_rows(load(call.season(slug).id), query.number)
    if query.player:
        rounds = [
            msgspec.structs.replace(each, tables=tables)
            for each in rounds
            if (tables := [table for table in each.tables if query.player in table.players])
        ]
    return page_of(call, query, rounds)


def get_bracket(call: Call, slug: Slug) -> Bracket:
    """The picture of a cup, or of a league's finals. Any other season has no `rounds` in it."""
    return Bracket(bracket_rounds(load(call.season(slug).id)))


def list_history(call: Call, slug: Slug, query: Paging) -> Page[Change]:
    """Who changed what, when and why, oldest first. For the league's members."""
    season = call.season(slug)
    call.require_member(season.league)
    return page_of(call, query, list(season_history(season)))


def describe(
    call: Call, season: Season, receipt: Receipt | None = None, reading: Reading | None = None
) -> SeasonDetail:
    state = load(season.id)
    concerns = needs_attention(season) if call.organises(season.league) else []
    names, settings = names_in(season.league_id), state.settings
    return SeasonDetail(
        slug=season.slug,
        name=season.name,
        league=season.league.slug,
        game=settings.game,
        status=state.status,
        activity=settings.activity,
        settings=settings,
        starts_at=iso(state.starts_at(1), settings.zone),
        rounds_planned=len(state.rounds),
        rounds_opened=len(state.opened),
        players=[names[who] for who in state.field],
        champions=None if state.champions is None else [names[who] for who in state.champions],
        signing_up=state.signing_up,
        waiting=[names[who] for who in state.waiting],
        needs_attention=concerns,
        warnings=_warnings(receipt, reading) or UNSET,
        read=reading or UNSET,
    )


def _warnings(*sources: Receipt | Reading | None) -> list[str]:
    return [text for source in sources if source for text in source.warnings]


def _chosen(body: Choices) -> Json:
    return {key: value for key, value in body.given().items() if key in Settings.__struct_fields__}


def _creation(call: Call, body: NewSeason) -> tuple[Season, c.CreateSeason, Reading | None]:
    league = call.organised_league(body.league)
    rows, reading = read_rows(body.roster)
    command = creation.from_choices(league, _chosen(body), rows, body.starts)
    return creation.new_season(league, body.slug or "", body.name), command, reading


urlpatterns = [
    route("seasons/", "seasons", get=list_seasons, post=creates(create_season)),
    route("season-previews/", "preview-season", post=preview_season),
    route(
        "seasons/<slug:slug>/", "season", get=get_season, patch=change_season, delete=delete_season
    ),
    route("seasons/<slug:slug>/next/", "next-season", post=creates(create_next_season)),
    route("seasons/<slug:slug>/rounds/", "rounds", get=list_rounds),
    route("seasons/<slug:slug>/bracket/", "bracket", get=get_bracket),
    route("seasons/<slug:slug>/history/", "history", get=list_history),
]
