from typing import Literal
from uuid import UUID

import msgspec

from api.calls import Call
from api.reading import Input, Name, Number, Slug
from api.rosters import RosterBody, read_rows
from api.routes.seasons import SeasonDetail, describe
from api.routing import creates, route
from league.errors import NotFound
from league.members.models import Player
from league.seasons.domain import commands as c
from league.seasons.models import Season
from league.seasons.queries.records import PlayerRecord, player_record
from league.seasons.resolver import Resolver


class Absence(Input, frozen=True):
    """The substitute is a player of the league who is not in the season.

    With `add_player`, an organiser may name somebody new to the league.
    """

    substitute: Name | None = None
    add_player: bool = False


class Leaving(Input, frozen=True):
    replacement: Name | None = None


class SignUp(Input, frozen=True):
    """To sign up one of your own bots, give its name as `bot`. Otherwise you sign up yourself."""

    bot: Name | None = None


class SignedUp(msgspec.Struct, frozen=True):
    status: Literal["entered", "waiting"]


def sign_up(call: Call, slug: Slug, body: SignUp) -> SignedUp:
    """Enter a season while its sign-up is open or, if it is full, join its waiting list."""
    season, who = _entrant(call, slug, body)
    state = call.execute(season, c.SignUp(who)).state
    return SignedUp("entered" if who in state.field else "waiting")


def cancel_sign_up(call: Call, slug: Slug, query: SignUp) -> None:
    """Leave a season that has not begun, or its waiting list."""
    season, who = _entrant(call, slug, query)
    call.execute(season, c.CancelSignUp(who))


def _entrant(call: Call, slug: str, asked: SignUp) -> tuple[Season, str]:
    season = call.season(slug)
    own = None if asked.bot else call.own_player(season.league)
    return season, str(own.id) if own else Resolver(season).player(asked.bot or "")


def enter_players(call: Call, slug: Slug, body: RosterBody) -> SeasonDetail:
    """Enter players, early or late, or take back some who withdrew. For organisers."""
    season = call.organised_season(slug)
    rows, reading = read_rows(body.roster)
    return describe(call, season, call.execute(season, Resolver(season).entries(rows)), reading)


def get_record(call: Call, slug: Slug, id: UUID) -> PlayerRecord:
    """A player's points and rating traced to their matches, and how each rival fared."""
    return player_record(*_entry(call, slug, id))


def withdraw_player(call: Call, slug: Slug, id: UUID, query: Leaving) -> None:
    """Take a player out of the rounds to come. Their results stay. For them, or organisers.

    In doubles with fixtures their side leaves too, unless there is a `replacement`.
    """
    season, _ = _entry(call, slug, id)
    name = query.replacement
    other = Resolver(call.organised_season(slug)).person(name, add=True) if name else None
    call.execute(season, c.Withdraw(str(id), other))


def note_absence(call: Call, slug: Slug, id: UUID, n: Number, body: Absence) -> None:
    """Say that a player will miss round `n`. For that player, and for organisers."""
    season, _ = _entry(call, slug, id)
    if body.substitute is None:
        call.execute(season, c.SitOut(str(id), n))
    else:
        substitute = Resolver(season).person(body.substitute, add=body.add_player)
        call.execute(season, c.SendSubstitute(str(id), n, substitute))


def cancel_absence(call: Call, slug: Slug, id: UUID, n: Number) -> None:
    """Say that the player will play round `n` after all."""
    call.execute(_entry(call, slug, id)[0], c.CancelAbsence(str(id), n))


def _entry(call: Call, slug: str, who: UUID) -> tuple[Season, Player]:
    season, player = call.season(slug), call.player(who)
    if player.league_id != season.league_id:
        raise NotFound(f"{player.name} is not in {season}.")
    return season, player


_ENTRY = "seasons/<slug:slug>/players/<uuid:id>/"

urlpatterns = [
    route("seasons/<slug:slug>/sign-up/", "sign-up", post=sign_up, delete=cancel_sign_up),
    route("seasons/<slug:slug>/players/", "entries", post=creates(enter_players)),
    route(_ENTRY, "entry", get=get_record, delete=withdraw_player),
    route(f"{_ENTRY}absences/<int:n>/", "absence", put=note_absence, delete=cancel_absence),
]
