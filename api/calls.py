"""One request: who makes it, and what they may reach. What they may not see is a 404."""

from uuid import UUID

from django.contrib.sessions.models import Session
from django.db.models import Exists, QuerySet
from django.utils.functional import cached_property
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from api.problems import Rejected
from league.errors import NotFound
from league.log.envelope import Actor
from league.members import access
from league.members.bot_accounts import is_orphan
from league.members.leagues import DEFAULT_LEAGUE
from league.members.models import Account, League, Player, Token
from league.members.tokens import token_with
from league.seasons.domain.commands import Command
from league.seasons.models import Season
from league.seasons.queries.finding import season_of_match
from league.seasons.service import Receipt, execute
from league.tables.queries.access import sitters_of

LONGEST_KEY = 255


class Call:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.visitor: access.Visitor = request.user

    @property
    def account(self) -> Account:
        if not isinstance(self.visitor, Account):
            raise NotAuthenticated
        return self.visitor

    @property
    def actor(self) -> Actor:
        return Actor("person", str(self.account.id))

    @property
    def idempotency_key(self) -> str:
        key = self.request.headers.get("Idempotency-Key", "")
        if len(key) > LONGEST_KEY:
            detail = f"An idempotency key can have {LONGEST_KEY} characters."
            raise Rejected(400, "invalid", detail, "Idempotency-Key")
        return key

    @cached_property
    def players(self) -> set[str]:
        return access.players_of(self.visitor)

    @cached_property
    def sitters(self) -> set[str]:
        return sitters_of(self.visitor)

    def still_stands(self) -> bool:
        """Whether the token or sign-in that began a long request is still valid."""
        if not isinstance(self.visitor, Account):
            return True
        if isinstance(token := self.request.auth, Token):
            return token_with(token.digest) is not None and not is_orphan(self.visitor)
        # A sign-in ends with its session, and with any change of password, as at a hand-over.
        session = Exists(Session.objects.filter(pk=self.request.session.session_key))
        same = Account.objects.filter(id=self.visitor.id, password=self.visitor.password)
        return same.filter(session, is_active=True).exists()

    def leagues(self) -> QuerySet[League]:
        return access.visible_leagues(self.visitor)

    def seasons(self) -> QuerySet[Season]:
        return Season.objects.filter(league__in=self.leagues()).select_related("league", "summary")

    def league(self, slug: str | None) -> League:
        """A body may leave its league out. It then means `office`, or else your only league."""
        if slug is None:
            return self._usual_league()
        if league := self.leagues().filter(slug=slug).first():
            return league
        raise NotFound(f"There is no league {slug!r}.")

    def _usual_league(self) -> League:
        if league := self.leagues().filter(slug=DEFAULT_LEAGUE).first():
            return league
        match list(access.own_leagues(self.account)[:2]):
            case [only]:
                return only
        raise NotFound("Say which league you mean. `leagues/` lists yours.", field="league")

    def season(self, slug: str) -> Season:
        if season := self.seasons().filter(slug=slug).first():
            return season
        raise NotFound(f"There is no season {slug!r}.")

    def player(self, player: UUID) -> Player:
        known = Player.objects.filter(league__in=self.leagues(), merged_into=None)
        if found := known.select_related("league").filter(id=player).first():
            return found
        raise NotFound(f"There is no player {player}.")

    def season_of(self, match: UUID) -> Season:
        try:
            return self.seasons().get(id=season_of_match(match).id)
        except (NotFound, Season.DoesNotExist):
            raise NotFound(f"There is no table or match {match}.") from None

    def execute(self, season: Season, command: Command) -> Receipt:
        return execute(season, self.actor, command)

    def organises(self, league: League) -> bool:
        return access.organised_leagues(self.visitor).filter(id=league.id).exists()

    def require_organiser(self, league: League) -> None:
        if not self.organises(league):
            raise Rejected(403, "organisers-only", f"Only an organiser of {league} may do that.")

    def require_full_token(self) -> None:
        """Refuse a read-only token. A secret link would let it do more than read, or outlive it."""
        if isinstance(self.request.auth, Token) and self.request.auth.read_only:
            raise Rejected(403, "read-only-token", "A read-only token cannot see secret links.")

    def require_member(self, league: League) -> None:
        if not (self.organises(league) or access.own_leagues(self.account).contains(league)):
            raise Rejected(403, "members-only", f"Only a member of {league} may do that.")

    def organised_league(self, slug: str | None) -> League:
        self.require_organiser(league := self.league(slug))
        return league

    def organised_season(self, slug: str) -> Season:
        season = self.season(slug)
        self.require_organiser(season.league)
        return season

    def organised_player(self, player: UUID) -> Player:
        found = self.player(player)
        self.require_organiser(found.league)
        return found

    def own_player(self, league: League) -> Player:
        if player := access.playing_as(self.account).filter(league=league).first():
            return player
        raise Rejected(403, "players-only", f"Only a player of {league} may do that.")
