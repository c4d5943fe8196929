"""The files that only an organiser gets. Standings and results come from the season's pages."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from django.http import FileResponse, Http404, HttpResponseBase

from league import reader
from league.admin.subjects import Desk
from league.archive.seasons import written_out
from league.members.models import Player
from league.members.players import ROSTER_COLUMNS, roster_line
from league.seasons.queries.fixtures import round_rows
from league.seasons.queries.history import season_history
from league.seasons.queries.team_names import teams_by_player
from league.web.leagues import files

Sheet = tuple[Sequence[str], Iterable[Sequence[object]]]


def _attributes(rows: Iterable[object], columns: Sequence[str]) -> Sheet:
    return columns, ([getattr(row, name) for name in columns] for row in rows)


def _fixtures(desk: Desk) -> Sheet:
    return ("round", "stage", "starts_at", "table", "status", "players", "id"), (
        (each.number, each.stage, each.starts_at, t.number, t.status, t.who, t.id)
        for each in round_rows(desk.state)
        for t in each.tables
    )


def _entrants(desk: Desk) -> Sheet:
    players = Player.objects.filter(entries__season=desk.season, erased=False)
    players = players.select_related("account")
    groups: dict[str, Mapping[str, object]] = {
        "team": teams_by_player(desk.state),
        "division": desk.state.divisions,
    }
    used = {heading: by_player for heading, by_player in groups.items() if by_player}
    return (*ROSTER_COLUMNS, *used), (
        [*roster_line(each), *(column.get(str(each.id), "") for column in used.values())]
        for each in players
    )


def _history(desk: Desk) -> Sheet:
    # A file may be passed on, so its times are in the season's zone and not the reader's.
    with reader.answering(None):
        changes = list(season_history(desk.season))
    return _attributes(changes, ("version", "time", "who", "what", "why"))


_SHEETS: dict[str, Callable[[Desk], Sheet]] = {
    "fixtures": _fixtures,
    "entrants": _entrants,
    "history": _history,
}


def download(desk: Desk, name: str, kind: str) -> HttpResponseBase:
    if (name, kind) == ("season", "jsonl"):
        return _export(desk)
    if name not in _SHEETS or kind not in ("csv", "xlsx"):
        raise Http404
    return files.download(f"{desk.season.slug}-{name}", kind, *_SHEETS[name](desk))


def _export(desk: Desk) -> FileResponse:
    file, name = written_out(desk.season), f"{desk.season.slug}.jsonl"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/jsonl")
