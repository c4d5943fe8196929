"""A season's rounds, its results and its history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.log import store
from league.seasons.agenda import sits_at, sittings
from league.seasons.fixtures import season_results, season_rounds
from league.seasons.history import season_history
from league.web.errors import shows_refusals
from league.web.leagues.queries import number, page_of
from league.web.leagues.visits import visit_season


@shows_refusals
def fixtures(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_season(request, slug=slug)
    state = visit.state
    if state.settings.pairing == "ladder":
        return redirect("results", slug)
    if not state.rounds:
        return visit.render("fixtures")
    shown = number(request, "round") or len(state.opened) or 1
    slots = state.slots(shown)
    (row,) = season_rounds(visit.season, shown)
    own = [slot.number for slot in slots if sits_at(state, slot, [visit.player_id])]
    own_first = sorted(row.tables, key=lambda table: table.number not in own)
    page = page_of(request, own_first, 48)
    booked = sittings([table.id for table in page])
    return visit.render(
        "fixtures",
        round=row,
        rounds=range(1, len(state.rounds) + 1),
        own=own,
        page=page,
        tables=[(table, booked.get(table.id)) for table in page],
    )


@shows_refusals
def seating(request: HttpRequest, slug: str, round_number: int) -> HttpResponse:
    visit = visit_season(request, slug=slug)
    (row,) = season_rounds(visit.season, round_number)
    seats = [(name, table.number) for table in row.tables for name in table.players]
    return visit.render("seating", round=row, index=sorted(seats, key=lambda s: s[0].casefold()))


@shows_refusals
def results(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_season(request, slug=slug)
    page = page_of(request, visit.season.results.reverse(), 30)
    return visit.render("results", page=page, rows=season_results(visit.season, list(page)))


@shows_refusals
def history(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_season(request, slug=slug)
    newest, _ = store.head(visit.season.id)
    page = page_of(request, range(newest, 0, -1))
    changes = season_history(visit.season, versions=range(page[-1], page[0] + 1))
    return visit.render("history", page=page, changes=list(changes)[::-1])
