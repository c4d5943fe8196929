"""The page for the office TV, and the revocable link that opens it without signing in."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from league import clock
from league.errors import NotFound
from league.seasons.evolution import load
from league.web.accounts.addresses import SharedLink, full_address
from league.web.errors import shows_refusals
from league.web.leagues.queries import page_of
from league.web.leagues.standings import latest_results, with_movement
from league.web.leagues.visits import visit_season
from league.web.models import TvLink

REFRESH_SECONDS = 20
_ROWS, _PAGES = 10, 5


@never_cache
@shows_refusals
def screen(request: HttpRequest, secret: str) -> HttpResponse:
    link = TvLink.objects.select_related("season__league").filter(secret=secret).first()
    if link is None:
        raise NotFound("This TV link has been revoked, or is not complete.")
    rows, since = with_movement(link.season)
    page = page_of(request, rows[: _ROWS * _PAGES], _ROWS)
    state = load(link.season.id)
    context = {
        "season": link.season,
        "state": state,
        "page": page,
        "since": since,
        "next_page": page.number % page.paginator.num_pages + 1,
        "next_start": state.next_round and state.starts_at(state.next_round),
        "latest": latest_results(link.season, 2),
        "seconds": REFRESH_SECONDS,
        "now": clock.now(),
    }
    response = render(request, "leagues/tv.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@login_required
@shows_refusals
def link(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_season(request, slug=slug)
    if not visit.organiser:
        raise PermissionDenied("Only an organiser can see or change the TV link.")
    links = TvLink.objects.filter(season=visit.season)
    if "revoke" in request.POST:
        links.delete()
        messages.success(request, "The link is revoked.")
    elif request.method == "POST":
        TvLink.of(visit.season)
    else:
        found = links.first()
        shared = SharedLink(full_address(request, "tv", found.secret)) if found else None
        return visit.render("tv_link", link=shared, seconds=REFRESH_SECONDS)
    return redirect("tv-link", slug)
