"""What each tab of a season's desk shows. Every list is paged, since a season may be huge."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import reverse

from league import clock, reader
from league.admin.actions import entries, points, running, setup
from league.admin.actions.base import Link, offers
from league.admin.actions.settings import as_fields
from league.admin.matches import shown
from league.admin.menus import ENTRANT_ACTIONS, SEASON_MENU
from league.admin.picture import picture_of
from league.admin.steps import notes_beside, what_now
from league.admin.subjects import Desk
from league.errors import Refusal
from league.log import store
from league.log.envelope import Actor
from league.members.models import Player
from league.seasons.domain.bracket import has_bracket
from league.seasons.domain.planning import describe_plan
from league.seasons.facts import facts_of
from league.seasons.models import Result
from league.seasons.queries.history import season_history
from league.seasons.queries.results import latest_results
from league.seasons.queries.standings import advice
from league.seasons.queries.team_names import teams_by_player
from league.seasons.queries.teams import team_standings
from league.seasons.queries.timing.cautions import Caution
from league.sheets import name_key
from league.typed.moments import iso, readable
from league.web.leagues import queries
from league.web.leagues.queries import page_of
from league.web.leagues.standings import Moved, with_movement

Context = dict[str, Any]

LEADERS, LATEST = 3, 6
MOST_WAITING = 12
REASONS = 20


def overview(request: HttpRequest, desk: Desk) -> Context:
    state, step = desk.state, what_now(desk)
    waiting = [each.match for each in desk.concerns if each.match]
    waiting += [each.id for each in state.pending() if each.status == "reported"]
    latest = latest_results(desk.season, LATEST) if desk.ladder else []
    menus = {title: offers(each, desk, desk.actions_url) for title, each in SEASON_MENU.items()}
    return {
        "step": step,
        "notes": notes_beside(step, desk),
        "cautions": [(each.text, _ways_out(desk, each)) for each in desk.cautions],
        "waiting": shown(desk, waiting[:MOST_WAITING], desk.url),
        "more": len(waiting[MOST_WAITING:]),
        "menus": [(title, links) for title, links in menus.items() if links],
        "sharing": _sharing(desk),
        "leaders": _leaders(desk) if state.results and not desk.settings.is_cup else [],
        "entered": [desk.names[who] for who in state.field] if state.signing_up else [],
        "in_line": [] if state.opened else [desk.names[who] for who in state.waiting],
        "latest": shown(desk, (UUID(each.id) for each in latest), desk.url),
        **picture_of(desk, queries.number(request, "from")),
    }


def _ways_out(desk: Desk, caution: Caution) -> list[Link]:
    """A link for each remedy, which opens the settings with that change filled in."""
    form, game = setup.ChangeSettings, desk.settings.game
    return [
        Link(each.text, form.link(desk.actions_url, **as_fields(each, game)).url)
        for each in caution.remedies
    ]


def _leaders(desk: Desk) -> list[Moved]:
    """The first few rows of each division."""
    rows, _ = with_movement(desk.season)
    divisions = groupby(rows, lambda each: each.row.division)
    return [each for _, division in divisions for each in islice(division, LEADERS)]


def _sharing(desk: Desk) -> list[Link]:
    season = desk.season
    links = [
        Link("Invite the players", reverse("people", args=[season.league.slug])),
        Link("The players’ page", reverse("season", args=[season.slug])),
        Link("Office TV", reverse("tv-link", args=[season.slug])),
    ]
    if has_bracket(desk.state):
        links.append(Link("The bracket, to print", reverse("bracket", args=[season.slug])))
    export = reverse("admin:season_file_view", args=[season.id, "season", "jsonl"])
    return [*links, Link("Export", export)]


def standings_tab(request: HttpRequest, desk: Desk) -> Context:
    try:
        as_of = desk.resolve.as_of(request.GET.get("as_of"))
    except Refusal as refusal:
        return {"problem": str(refusal)}
    return {
        "page": page_of(request, with_movement(desk.season, as_of)[0]),
        "teams": team_standings(desk.season, as_of) if desk.state.teams else [],
        "advice": advice(desk.season),
    }


def fixtures(request: HttpRequest, desk: Desk) -> Context:
    state, zone = desk.state, reader.zone()
    if not state.rounds:
        return {}
    numbers = Paginator(range(len(state.rounds)), 1)
    number = numbers.get_page(request.GET.get("round") or len(state.opened) or 1).number
    seating, here = state.round(number), request.get_full_path()
    tables = state.fixtures(number)
    if (wanted := _players_named(request, desk)) is not None:
        tables = [each for each in tables if not wanted.isdisjoint(each.players)]
    page = page_of(request, tables)
    actions = [running.PostponeRound] * (number in desk.unfinished_rounds)
    swaps = [entries.Swap] * (number in state.rounds_to_come and seating.seated)
    times = state.starts_at(number), state.deadline(number)
    return {
        "plan": describe_plan(state, facts_of(desk.season), clock.now()),
        "numbers": numbers.page_range,
        "number": number,
        "seating": seating,
        "times": [readable(moment, zone) for moment in times if moment is not None],
        "byes": [desk.names[who] for who in seating.byes],
        "absent": [desk.names[who] for who in state.sitting_out(number)],
        "actions": offers([*actions, *swaps], desk, desk.actions_url, round=number, next=here),
        "page": page,
        "matches": shown(desk, (each.id for each in page), here),
    }


def results(request: HttpRequest, desk: Desk) -> Context:
    found, here = desk.state.all_results()[::-1], request.get_full_path()
    if (status := request.GET.get("status")) in Result.Status.values:
        found = [each for each in found if each.status == status]
    if (wanted := _players_named(request, desk)) is not None:
        found = [r for r in found if not wanted.isdisjoint(desk.state.people_in(r.placings))]
    page = page_of(request, found)
    return {
        "statuses": Result.Status.choices,
        "actions": offers(SEASON_MENU["Results"], desk, desk.actions_url, next=here),
        "page": page,
        "matches": shown(desk, (each.id for each in page), here),
    }


def entrants(request: HttpRequest, desk: Desk) -> Context:
    players, here = Player.objects.filter(entries__season=desk.season), request.get_full_path()
    page = page_of(request, players.filter(key__contains=_search(request)))
    candidates = {action: set(action.candidates(desk)) for action in ENTRANT_ACTIONS}
    teams = teams_by_player(desk.state)

    def actions(who: str) -> Sequence[Link]:
        return [
            action.link(desk.actions_url, player=who, next=here)
            for action in ENTRANT_ACTIONS
            if who in candidates[action]
        ]

    return {
        "actions": offers([entries.Enter, entries.SetTeam], desk, desk.actions_url, next=here),
        "page": page,
        "rows": [
            (each, teams.get(who := str(each.id)), _notes(desk, who), actions(who)) for each in page
        ],
    }


def history(request: HttpRequest, desk: Desk) -> Context:
    """With `reasons`, only the changes for which an organiser gave one."""
    state, here = desk.state, request.get_full_path()
    if "reasons" in request.GET:
        page = page_of(request, sorted(state.reasons, reverse=True), REASONS)
        spans = [range(version, version + 1) for version in page]
    else:
        page = page_of(request, range(state.version, 0, -1))
        spans = [range(page[-1], page[0] + 1)]
    changes = [each for span in spans for each in season_history(desk.season, versions=span)]
    changes.sort(key=lambda each: -each.version)
    in_force = {each.version for each in state.adjustments}

    def actions(version: int) -> Iterator[Link]:
        if version in state.reasons:
            link = points.EditReason.link(desk.actions_url, version=version, next=here)
            yield link._replace(text="Edit the reason")
        if version in in_force:
            link = points.TakeBack.link(desk.actions_url, version=version, next=here)
            yield link._replace(text="Take it back")

    return {
        "page": page,
        "rows": [(each, list(actions(each.version))) for each in changes],
        "verify": running.Verify.link(desk.actions_url, next=here),
    }


def events(request: HttpRequest, desk: Desk) -> Context:
    page = page_of(request, range(store.head(desk.season.id)[0]))
    stored = islice(store.read(desk.season.id, page.start_index() - 1), len(page))
    rows = [(each, iso(each.time, reader.zone()), Actor.parse(each.actor).kind) for each in stored]
    return {"page": page, "rows": rows}


TABS: dict[str, Callable[[HttpRequest, Desk], Context]] = {
    "overview": overview,
    "standings": standings_tab,
    "fixtures": fixtures,
    "results": results,
    "entrants": entrants,
    "history": history,
    "events": events,
}


def _search(request: HttpRequest) -> str:
    return name_key(request.GET.get("q", "").replace("\0", ""))


def _players_named(request: HttpRequest, desk: Desk) -> set[str] | None:
    """The ids, merged records included, whose name holds what was searched for."""
    if not (key := _search(request)):
        return None
    return {who for who, name in desk.names.items() if key in name_key(name)}


def _notes(desk: Desk, who: str) -> list[str]:
    state, names = desk.state, desk.names
    notes = [f"division {state.divisions[who]}"] if who in state.divisions else []
    notes += ["withdrew"] * (who in state.withdrawn)
    notes += [
        f"{names[substitute]} plays round {number}" if substitute else f"sits out round {number}"
        for (number, player), substitute in state.away.items()
        if player == who
    ]
    apart = sorted(names[other] for pair in state.apart if who in pair for other in pair - {who})
    return notes + [f"kept apart from {name}" for name in apart]
