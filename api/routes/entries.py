from uuid import UUID

from api.calls import Call
from api.reading import Input, Name, Number, Slug
from api.rosters import RosterBody, roster_rows
from api.routes.seasons import SeasonDetail, describe
from api.routing import creates, route
from league.errors import NotFound, Refusal
from league.members.models import Player
from league.members.players import Directory, players_for
from league.seasons import entries
from league.seasons.models import Season
from league.seasons.records import PlayerRecord, player_record


class Absence(Input, frozen=True):
    """The substitute is a player of the league who is not in the season."""

    substitute: Name | None = None


def enter_players(call: Call, slug: Slug, body: RosterBody) -> SeasonDetail:
    """Enter players, early or late, or take back some who withdrew. For organisers."""
    season = call.organised_season(slug)
    players = players_for(season.league, roster_rows(body.roster))
    if not players:
        raise Refusal("The roster is empty: it has no names.")
    entries.enter(season, call.actor, players)
    return describe(call, season)


def get_record(call: Call, slug: Slug, id: UUID) -> PlayerRecord:
    """A player's points and rating traced to their matches, and how each rival fared."""
    return player_record(*_entry(call, slug, id))


def withdraw_player(call: Call, slug: Slug, id: UUID) -> None:
    """Take a player out of the rounds to come. Their results stay. For organisers."""
    season, player = _entry(call, slug, id)
    call.require_organiser(season.league)
    entries.withdraw(season, call.actor, player)


def note_absence(call: Call, slug: Slug, id: UUID, n: Number, body: Absence) -> None:
    """Say that a player will miss round `n`. For that player, and for organisers."""
    season, player = _entry(call, slug, id)
    call.require_self_or_organiser(player)
    if body.substitute is None:
        entries.sit_out(season, call.actor, player, n)
    else:
        substitute = Directory(season.league).find(body.substitute)
        entries.send_substitute(season, call.actor, player, n, substitute)


def cancel_absence(call: Call, slug: Slug, id: UUID, n: Number) -> None:
    """Say that the player will play round `n` after all."""
    season, player = _entry(call, slug, id)
    call.require_self_or_organiser(player)
    entries.cancel_absence(season, call.actor, player, n)


def _entry(call: Call, slug: str, who: UUID) -> tuple[Season, Player]:
    season, player = call.season(slug), call.player(who)
    if player.league_id != season.league_id:
        raise NotFound(f"{player.name} is not in {season}.")
    return season, player


_ENTRY = "seasons/<slug:slug>/players/<uuid:id>/"

urlpatterns = [
    route("seasons/<slug:slug>/players/", "entries", post=creates(enter_players)),
    route(_ENTRY, "entry", get=get_record, delete=withdraw_player),
    route(f"{_ENTRY}absences/<int:n>/", "absence", put=note_absence, delete=cancel_absence),
]
