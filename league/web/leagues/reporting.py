"""Reporting the result of a match that was played in person."""

from collections.abc import Mapping
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.errors import NotFound, Question, Refusal
from league.members.players import names_in
from league.seasons.domain.commands import Report
from league.seasons.domain.decide.checks import require_in_person
from league.seasons.domain.lineups import Lineup
from league.seasons.domain.orders import known_lines
from league.seasons.domain.state import Fixture, Result
from league.seasons.domain.titles import table_title
from league.seasons.queries.agenda import sits_at
from league.seasons.queries.fixtures import table_row
from league.web.errors import shows_refusals
from league.web.leagues.queries import page_of
from league.web.leagues.report_form import ReportForm
from league.web.leagues.visits import SeasonVisit, visit_season
from league.web.leagues.who_played import ask_who_played, sides_of
from league.web.submissions import which_match
from league.words import listed


@login_required
@shows_refusals
def report(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_season(request, slug=slug)
    visit.require_part()
    require_in_person(visit.state)
    if not visit.state.settings.has_rounds:
        return _again_on_ladder(visit) if "table" in request.GET else _on_ladder(visit)
    if "table" not in request.GET:
        return _choose_table(visit)
    fixture = visit.state.find_fixture(_named_table(request))
    lineup = Lineup.of(visit.state, fixture)
    earlier = visit.state.results.get(fixture.id)
    sides = sides_of(visit.state, fixture, earlier)
    if not (visit.organiser or lineup.entrant(visit.player_id)):
        raise PermissionDenied(
            "Only this table’s players, or an organiser, can report its result. "
            f"As the season stands now, they are {listed(list(sides.values()), most=30)}."
        )
    return _order(visit, sides, fixture, earlier)


def _named_table(request: HttpRequest) -> UUID:
    try:
        return UUID(request.GET["table"])
    except ValueError:
        raise NotFound("The season has no such table.") from None


def _choose_table(visit: SeasonVisit) -> HttpResponse:
    state, me = visit.state, [visit.player_id]
    tables = [each for each in state.unsettled() if visit.organiser or sits_at(state, each, me)]
    if len(tables) == 1 and tables[0].id not in state.results:
        return redirect(f"{visit.request.path}?table={tables[0].id}")
    tables.sort(key=lambda fixture: not sits_at(state, fixture, me))
    page, names = page_of(visit.request, tables, 48), names_in(visit.league.id)
    rows = [(fixture.round, table_row(state, fixture, names)) for fixture in page]
    return visit.render("report_table", page=page, tables=rows)


def _again_on_ladder(visit: SeasonVisit) -> HttpResponse:
    result = visit.state.result(_named_table(visit.request))
    players = visit.state.people_in(result.placings)
    if not (visit.organiser or visit.player_id in players):
        raise PermissionDenied("Only this match’s players, or an organiser, can report it again.")
    return _order(visit, sides_of(visit.state, None, result), None, result)


def _on_ladder(visit: SeasonVisit) -> HttpResponse:
    sides = ask_who_played(visit)
    return sides if isinstance(sides, HttpResponse) else _order(visit, sides, None, None)


def _order(
    visit: SeasonVisit, names: Mapping[str, str], fixture: Fixture | None, earlier: Result | None
) -> HttpResponse:
    """The form for the finishing order. If there is an earlier result, it is filled in."""
    request, context = visit.request, dict[str, object]()
    known = known_lines(visit.state, fixture, earlier)
    played_at = earlier.played_at if earlier else None
    lowest_wins = visit.state.settings.lowest_wins
    form = ReportForm(request.POST or None, names, lowest_wins, known, played_at)
    if form.is_bound:
        try:
            placings, subject = form.placings(), fixture or earlier
            which = which_match(request, subject.id if subject else None)
            receipt = visit.execute(Report(placings, played_at=form.when(), **which))
            return redirect("match", receipt.match)
        except Question as question:
            context = {"question": question, "accepted": request.POST.getlist("accept")}
        except Refusal as refusal:
            context = {"problem": refusal}
    return visit.render(
        "report",
        400 if context else 200,
        title=table_title(visit.state, fixture) if fixture else "A ladder match",
        form=form,
        revision=earlier.revision if earlier else 0,
        **context,
    )
