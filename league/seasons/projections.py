"""Projects a season's state into the rows by which it is listed and found, and checks them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar
from uuid import UUID, uuid4

import msgspec
from django.db.models import Model

from league import sql
from league.log import staging
from league.log.envelope import Envelope
from league.log.subscriptions import Write
from league.seasons.domain import events as e
from league.seasons.domain.state import Result as Played
from league.seasons.domain.state import SeasonState
from league.seasons.loading import after
from league.seasons.models import Entry, Fixture, Result, Summary

Source = TypeVar("Source")
Rows = dict[UUID, dict[str, Any]]
"""By key, the values of a row's other columns."""

_BATCH = 150
"""Rows to a query. More are no quicker, and take more memory."""
_RESULT_COLUMNS = ("id", "season_id", "status", "played_at", "version", "placings_json")
_RESULT_EVENTS = frozenset(kind.type_name() for kind in e.ResultEvent.__args__)
_MATCH_EVENTS = _RESULT_EVENTS | {e.SeatVacated.type_name()}


class _AboutMatch(msgspec.Struct):
    match: UUID | None


def prepare(events: Sequence[Envelope]) -> Write:
    state = after(events)
    if state.deleted:
        return partial(forget, state.id)
    results = _results(state, events)
    plan = None
    if any(event.type not in _RESULT_EVENTS for event in events):
        plan = _entries(state), _fixtures(state)
    return partial(_write, state, results, plan)


def _results(state: SeasonState, events: Sequence[Envelope]) -> staging.Rows:
    about = (
        msgspec.json.decode(x.data, type=_AboutMatch) for x in events if x.type in _MATCH_EVENTS
    )
    matches = {each.match for each in about if each.match and each.match in state.results}
    changes = ", ".join(f"{name} = excluded.{name}" for name in _RESULT_COLUMNS[1:])
    rows = staging.Rows(
        "seasons_result", _RESULT_COLUMNS, f"ON CONFLICT (id) DO UPDATE SET {changes}"
    )
    # An index takes rows most quickly in its own order.
    return rows.add(
        (match.hex, state.id.hex, *_result(state.results[match]).values())
        for match in sorted(matches, key=lambda match: match.int)
    )


def _write(state: SeasonState, results: staging.Rows, plan: tuple[Rows, Rows] | None) -> None:
    results.insert()
    if plan:
        _sync(Entry, "player_id", state, plan[0])
        _sync(Fixture, "id", state, plan[1])
    summary = _summary(state) | {"stamp": uuid4()}
    if not Summary.objects.filter(season_id=state.id).update(**summary):
        Summary.objects.create(season_id=state.id, **summary)


def forget(season: UUID) -> None:
    for model in (Summary, Entry, Fixture, Result):
        model.objects.filter(season_id=season).delete()


def differences(state: SeasonState) -> Iterator[str]:
    """A sentence for each row that is not what the fold gives."""
    yield from _unlike(
        Summary, "season_id", "summary of season", state, {state.id: state}, _summary
    )
    yield from _unlike(Entry, "player_id", "entry of player", state, _entries(state), dict)
    yield from _unlike(Fixture, "id", "fixture", state, _fixtures(state), dict)
    yield from _unlike(Result, "id", "result", state, dict(state.results.items()), _result)


def _unlike(
    model: type[Model],
    key: str,
    what: str,
    state: SeasonState,
    sources: dict[UUID, Source],
    row_of: Callable[[Source], dict[str, Any]],
) -> Iterator[str]:
    """Each row is made only when it is compared, since all of them would take much memory."""
    wanted = {} if state.deleted else sources
    for stored in _rows_of(model, state).values().iterator(_BATCH):
        if (source := wanted.pop(stored[key], None)) is None:
            yield f"The stored {what} {stored[key]} is not in the log."
        elif wrong := [name for name, value in row_of(source).items() if stored[name] != value]:
            yield f"The stored {what} {stored[key]} has the wrong {', '.join(wrong)}."
    yield from (f"The {what} {missing} is not stored." for missing in wanted)


def _summary(state: SeasonState) -> dict[str, Any]:
    return {
        "game": state.settings.game,
        "activity": state.settings.activity,
        "side_size": state.settings.side_size,
        "status": state.status,
        "signing_up": state.signing_up,
        "created_at": state.created_at,
        "version": state.version,
    }


def _entries(state: SeasonState) -> Rows:
    return {UUID(who): {"champion": who in (state.champions or ())} for who in state.entrants}


def _fixtures(state: SeasonState) -> Rows:
    planned = (each for n in range(len(state.rounds)) for each in state.fixtures(n + 1))
    return {each.id: {"round": each.round, "number": each.number} for each in planned}


def _result(result: Played) -> dict[str, Any]:
    return {
        "status": result.status,
        "played_at": result.played_at,
        "version": result.version,
        "placings_json": msgspec.json.encode(result.placings if result.pending else ()).decode(),
    }


def _rows_of(model: Any, state: SeasonState) -> Any:
    return model.objects.filter(season_id=state.id).order_by()


def _sync(model: Any, key: str, state: SeasonState, rows: Rows) -> None:
    """Make the season's rows these, writing only those that differ."""
    stale = []
    for stored in _rows_of(model, state).values().iterator(_BATCH):
        row = rows.get(stored[key])
        if row is not None and row.items() <= stored.items():
            del rows[stored[key]]
        else:
            stale.append(stored["id"])
    for start in range(0, len(stale), _BATCH):
        model.objects.filter(id__in=stale[start : start + _BATCH]).delete()
    if rows:
        columns = ["season_id", key, *next(iter(rows.values()))]
        new = [(state.id.hex, each.hex, *row.values()) for each, row in rows.items()]
        sql.insert(model._meta.db_table, columns, new)
