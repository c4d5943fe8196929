"""Entering and correcting a result, on the form on which players tap the names in order."""

from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpResponse

from league.admin.actions.base import OnSeason, SeasonAction
from league.admin.actions.fields import reason_field
from league.admin.site import site
from league.admin.subjects import Desk, Match
from league.seasons.domain import commands as c
from league.seasons.domain.decide.checks import describe
from league.seasons.domain.orders import known_lines
from league.seasons.facts import facts_of
from league.web.leagues.report_form import ReportForm
from league.web.leagues.visits import SeasonVisit
from league.web.leagues.who_played import ask_who_played, sides_of
from league.web.submissions import seen, which_match


class _AtTheDesk(SeasonVisit):
    """Shows the players' "Who played?" pages inside the desk's layout."""

    def render(self, page: str, status: int = 200, /, **context: object) -> HttpResponse:
        frame = {"frame": "admin/desk/frame.html", "desk": Desk(self.season)}
        return super().render(page, status, **site.each_context(self.request) | frame | context)


class _Ordering(SeasonAction[OnSeason]):
    page = "admin/desk/order.html"

    def prepare(self) -> None:
        request, desk, subject = self.request, self.desk, self.subject
        fixture, result = (
            (subject.fixture, subject.result) if isinstance(subject, Match) else (None, None)
        )
        self.match: UUID | None = subject.id if isinstance(subject, Match) else None
        sides = sides_of(desk.state, fixture, result)
        if not fixture and (not result or "player" in request.GET):
            answer = ask_who_played(_AtTheDesk(request, desk.season.league, desk.season))
            if isinstance(answer, HttpResponse):
                self.first_page = answer
                return
            sides = answer
        self.order = ReportForm(
            request.POST or None,
            sides,
            desk.settings.lowest_wins,
            known_lines(desk.state, fixture, result),
            result.played_at if result and result.placings else None,
        )
        if self.is_bound and not self.order.is_bound:
            # The form was sent only to add a hand, so show it again without checking it.
            self.is_bound, self.initial = False, request.POST.dict()


class _Reporting(_Ordering[OnSeason]):
    slug, button = "report", "Record the result"

    def command(self) -> c.Report:
        placings, which = self.order.placings(), which_match(self.request, self.match)
        return c.Report(placings, played_at=self.order.when(), **which)


class ReportLadderMatch(_Reporting[Desk]):
    title = "Enter a result"

    @classmethod
    def applies(cls, subject: Desk) -> bool:
        return subject.ladder and subject.takes_reports


class ReportTable(_Reporting[Match]):
    title = "Enter the result"

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.desk.takes_reports and subject.opened and not subject.result

    @classmethod
    def too_late(cls, subject: Match) -> str:
        if subject.result is None:
            return super().too_late(subject)
        result = describe(subject.desk.state, subject.result, facts_of(subject.desk.season))
        return (
            f"Nothing was changed, since this table already has a result, which is "
            f"{subject.status}: {result}. Choose the table to change that."
        )


class Correct(_Ordering[Match]):
    slug, title, button = "correct", "Correct", "Save the result"

    reason = reason_field()

    @classmethod
    def applies(cls, subject: Match) -> bool:
        return subject.result is not None

    def other_players_url(self) -> str:
        """Where to change who played. Only a match without a fixture allows that."""
        if self.subject.fixture or not self.subject.result:
            return ""
        players = [self.desk.state.known_as(each.player) for each in self.subject.result.placings]
        return f"{self.request.path}?{urlencode({'player': players}, doseq=True)}"

    def command(self) -> c.Correct:
        # Send no placings if only the date changed, or an online result would lose the places of
        # its stand-ins.
        untouched = self.order.is_valid() and self.order.order_is_untouched()
        placings = [] if untouched else self.order.placings()
        reason, when = self.cleaned_data["reason"], self.order.when()
        return c.Correct(self.subject.id, placings, reason, when, seen(self.request))
