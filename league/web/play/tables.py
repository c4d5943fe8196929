"""The table's page, and all that a person can do there."""

import json
from collections.abc import Callable
from uuid import UUID

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.errors import GameError
from games.table_protocol import manners_of
from league import clock, reader
from league.errors import NotFound, Refusal
from league.log import store
from league.log.envelope import Actor, canonical
from league.tables import casual, moves, sittings
from league.tables.queries.access import visible_table
from league.tables.queries.loading import load
from league.typed.moments import parse_moment
from league.web.errors import shows_refusals
from league.web.play import drawing, lines, reactions, visitors
from league.web.play.forms import MoveForm, PassingForm, cleaned
from league.web.play.scene import Scene
from league.web.play.stage import Stage


@never_cache
@require_safe
@shows_refusals
def table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    context = drawing.page(_visit(request, table_id))
    return render(request, "play/table.html", context | {"reactions": reactions.WORDS})


@never_cache
@require_safe
@shows_refusals
def live(request: HttpRequest, table_id: UUID) -> HttpResponse:
    return _drawn(_visit(request, table_id))


@never_cache
@require_POST
@shows_refusals
def act(request: HttpRequest, table_id: UUID, action: str) -> HttpResponse:
    if action not in _ACTIONS:
        raise NotFound("Nothing of that name can be done at a table.")
    scene, problem, status = _visit(request, table_id), "", 200
    try:
        _ACTIONS[action](scene, visitors.sitters(request))
    except moves.StaleMove:
        problem, status = "The table had moved on, so nothing was done.", 409
    except (Refusal, GameError) as error:
        problem, status = getattr(error, "reason", str(error)), 422
    if not problem and request.headers.get("Prefer") == "return=minimal":
        return HttpResponse(status=204)  # The page gets its update from the stream.
    if request.headers.get("X-Live"):
        return _drawn(Scene(request, Stage(load(table_id)), problem), status)
    if problem:
        messages.error(request, problem)
    return redirect("table", table_id)


def _visit(request: HttpRequest, table_id: UUID) -> Scene:
    return Scene(request, Stage(visible_table(request.user, table_id)))


def _drawn(scene: Scene, status: int = 200) -> HttpResponse:
    if scene.request.headers.get("Accept") == "application/json":
        frame = lines.encode(drawing.frame(scene))
        return HttpResponse(frame, content_type="application/json", status=status)
    return render(scene.request, "play/_live.html", drawing.page(scene), status=status)


def _move(scene: Scene, sitters: set[str]) -> None:
    form = cleaned(MoveForm(scene.request.POST))
    # One command for each version, so that a move sent twice is played once.
    command = f"page {form['version']} {json.dumps(form['move'], sort_keys=True)}"
    try:
        moves.make_move(scene.table.id, sitters, form["version"], form["move"], command)
    except moves.StaleMove:
        if not _was_made(scene, form["move"], form["version"]):
            raise


def _passing(scene: Scene, sitters: set[str]) -> None:
    form = cleaned(PassingForm(scene.request.POST))
    try:
        moves.choose_passing(scene.table.id, sitters, **form)
    except moves.StaleMove:
        if not _was_made(scene, manners_of(scene.table.game).pass_move, form["version"]):
            raise


def _was_made(scene: Scene, move: object, version: int) -> bool:
    """Whether the seat has already made this move, as when an automatic pass got in first."""
    assert scene.seat is not None
    player = scene.table.seats[scene.seat].player
    since = store.read(scene.table.id, version)
    made = (each.move for each in since if each.move and Actor.parse(each.actor).id == player)
    return next(made, None) == canonical(msgspec.to_builtins(move))


def _react(scene: Scene, sitters: set[str]) -> None:
    if scene.seat is None:
        raise moves.NotSeated("You have no seat at this table.")
    reactions.add(scene.table.id, scene.seat, scene.request.POST.get("reaction", ""))


def _join(scene: Scene, sitters: set[str]) -> None:
    if scene.player is None:
        raise Refusal(f"Only the players of {scene.league} can join its tables.")
    casual.join(scene.table.id, scene.player)


def _plain(service: Callable[[UUID, set[str]], None]) -> Callable[[Scene, set[str]], None]:
    return lambda scene, sitters: service(scene.table.id, sitters)


def _with_a_time(
    service: Callable[[UUID, set[str], int], None],
) -> Callable[[Scene, set[str]], None]:
    def action(scene: Scene, sitters: set[str]) -> None:
        at = parse_moment(scene.request.POST.get("at", ""), reader.zone(), clock.now())
        service(scene.table.id, sitters, at)

    return action


_ACTIONS = {
    "move": _move,
    "passing": _passing,
    "book": _with_a_time(sittings.book),
    "accept": _with_a_time(sittings.accept),
    "join": _join,
    "react": _react,
    "check-in": _plain(sittings.check_in),
    "come-back": _plain(moves.come_back),
    "begin": _plain(casual.begin),
    "leave": _plain(casual.leave),
}
