"""Who somebody is at a table: a player, an account with no name in the league, or a guest."""

from uuid import UUID, uuid4

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from league.errors import Refusal
from league.members.access import playing_as, visible_leagues
from league.members.models import Player
from league.tables.casual import Host
from league.tables.queries.access import sitters_of

_GUEST = "guest"


def sitters(request: HttpRequest) -> set[str]:
    guest = request.session.get(_GUEST)
    return sitters_of(request.user) | ({guest} if guest else set())


def player_in(request: HttpRequest, league: UUID | str) -> Player | None:
    return playing_as(request.user).filter(league_id=league, merged_into=None).first()


def host(request: HttpRequest, league: UUID | None = None) -> Host:
    """The visitor as the host of a new table, in `league` or else in any that they can see."""
    players = playing_as(request.user).filter(merged_into=None).order_by("league__slug")
    if player := (players.filter(league_id=league) if league else players).first():
        return Host(str(player.id), player.league_id)
    league = league or visible_leagues(request.user).values_list("id", flat=True).first()
    if league is None:
        raise Refusal("Every table belongs to a league, and you are not in one yet.")
    if request.user.is_authenticated:
        return Host(str(request.user.pk), league)
    return Host(request.session.setdefault(_GUEST, _new_guest(request)), league, guest=True)


def _new_guest(request: HttpRequest) -> str:
    """A guest's id.

    It comes from the CSRF cookie, so both requests of a double click get the same id, though
    neither has a session yet.
    """
    browser = request.META.get("CSRF_COOKIE") or uuid4().hex
    digest = salted_hmac("guest", browser, algorithm="sha256").digest()
    return str(UUID(bytes=digest[:16], version=4))
