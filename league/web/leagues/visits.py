"""A visitor at a league or a season, and what they may see there."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property

from league import clock, reader
from league.errors import Hidden
from league.log.envelope import Actor
from league.members import access
from league.members.models import Account, League, Player
from league.seasons.domain.commands import Command
from league.seasons.domain.state import SeasonState
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries.sign_ups import Offer
from league.seasons.service import Receipt, execute
from league.web.submissions import form_of

NOT_FOUND = "There is no such league, season or match, or it is private."
"""The same message for missing and private, so that an outsider cannot tell which it is."""


@dataclass
class Visit:
    request: HttpRequest
    league: League

    @cached_property
    def organiser(self) -> bool:
        return access.organised_leagues(self.request.user).filter(id=self.league.id).exists()

    @cached_property
    def player(self) -> Player | None:
        playing = access.playing_as(self.request.user)
        return playing.filter(league=self.league, merged_into=None).first()

    @property
    def player_id(self) -> str:
        return str(self.player.id) if self.player else ""

    @cached_property
    def member(self) -> bool:
        """Only members see reasons and who made a change, even in a public league."""
        user = self.request.user
        if not isinstance(user, Account):
            return False
        return self.takes_part or access.own_leagues(user).filter(id=self.league.id).exists()

    @property
    def takes_part(self) -> bool:
        return self.organiser or self.player is not None

    def render(self, page: str, status: int = 200, /, **context: object) -> HttpResponse:
        context |= {"visit": self, "league": self.league}
        return render(self.request, f"leagues/{page}.html", context, status=status)


@dataclass
class SeasonVisit(Visit):
    season: Season

    @cached_property
    def state(self) -> SeasonState:
        return load(self.season.id)

    @cached_property
    def offer(self) -> Offer | None:
        """The offer to sign up, or None unless sign-up is open."""
        is_open = self.state.takes_sign_ups(clock.now())
        return Offer(self.season, self.state, self.player_id or None) if is_open else None

    @property
    def has_entry(self) -> bool:
        """Whether to show the visitor the "Your entry" tab."""
        is_in = self.player_id in (*self.state.entrants, *self.state.waiting)
        return bool(self.player and not self.state.closed and (is_in or self.offer))

    @property
    def may_report(self) -> bool:
        state = self.state
        return self.takes_part and state.status == "running" and state.settings.play != "online"

    def require_part(self) -> None:
        if not self.takes_part:
            raise PermissionDenied("Only the league’s players and organisers deal with results.")

    def execute(self, command: Command) -> Receipt:
        """Runs the command, and shows its receipt on the next page."""
        actor = Actor("person", str(self.request.user.pk))
        receipt = execute(self.season, actor, command, form_of(self.request))
        messages.success(self.request, receipt.text)
        for warning in receipt.warnings:
            messages.warning(self.request, warning)
        return receipt

    def render(self, page: str, status: int = 200, /, **context: object) -> HttpResponse:
        return super().render(page, status, season=self.season, state=self.state, **context)


def visit_league(request: HttpRequest, **lookup: object) -> Visit:
    league = access.visible_leagues(request.user).filter(**lookup).first()
    if league is None:
        raise Hidden(NOT_FOUND)
    reader.visits(lambda: league.timezone)
    return Visit(request, league)


def visit_season(request: HttpRequest, **lookup: object) -> SeasonVisit:
    seasons = Season.objects.filter(league__in=access.visible_leagues(request.user), **lookup)
    season = seasons.select_related("league").first()
    if season is None:
        raise Hidden(NOT_FOUND)
    reader.visits(lambda: load(season.id).settings.timezone)
    return SeasonVisit(request, season.league, season)
