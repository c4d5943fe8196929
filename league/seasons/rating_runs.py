"""Keeps a league's ratings up to date without going back to its first match.

A run holds the ratings of one activity, and says how far it has read in each season. Bringing it
up to date means reading the newer events, and rating again from the earliest match that they touch.
That is little work after a new result, and much after an old one is corrected. So whoever changes a
result does the work, and saves the run for the other processes. They do it before the change is
stored if they can, so that no reader has to wait.

A saved run is only a head start. It is checked against the log like one in memory, and without
it the ratings are the same.
"""

import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from typing import NamedTuple
from uuid import UUID, uuid5

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from league.log import store
from league.log.envelope import Envelope
from league.log.subscriptions import Write
from league.seasons.domain import events as e
from league.seasons.domain.rating_history import History, points_since, redone
from league.seasons.domain.settings import Activity
from league.seasons.domain.state import Result, SeasonState
from league.seasons.loading import load
from league.seasons.models import SavedRatings, Summary

FEW_POINTS = 1000
"""Rating this many takes about as long as reading or saving the run of a large league."""

_NEVER = sys.maxsize
_RENAMES = frozenset({e.PlayersMerged.type_name(), e.SeatVacated.type_name()})
"""They change who played in results that they do not name."""


class _Mark(msgspec.Struct, frozen=True):
    """How far a run has read in a season."""

    version: int
    hash: str | None
    first: int
    last: int
    """No match that it has rated was played outside these two moments."""
    stamp: UUID | None = None
    """While the season's summary has this stamp, there is nothing more to read."""


class _Run(msgspec.Struct, frozen=True):
    marks: Mapping[UUID, _Mark] = {}
    history: History = {}
    unsaved: int = 0
    """How many points have been worked out since it was saved."""


class _Plan(NamedTuple):
    marks: Mapping[UUID, _Mark]
    since: int
    """When the earliest match that has changed was played."""
    points: int
    """About how many it will take to rate again from then on."""


_runs: LRUCache[UUID, _Run] = LRUCache(16)
_memory_lock = threading.Lock()
_run_locks = [threading.Lock() for _ in range(16)]
"""Readers who come at once wait for the first, and do not each do the work."""


def history_of(league: UUID, activity: Activity) -> History:
    return _current(league, activity).history


def keep_up(league: UUID, activity: Activity) -> None:
    """For whoever has just changed a result. Call it outside any transaction: it can be slow."""
    run, key = _current(league, activity), _key(league, activity)
    if run.unsaved >= FEW_POINTS:
        _saving(league, activity, run)()
        with _memory_lock:
            if _runs.get(key) is run:
                _runs[key] = replace(run, unsaved=0)


def rate_ahead(state: SeasonState, drafted: Sequence[Envelope]) -> Write | None:
    """If drafted events change many ratings, work those out now, to be saved with the events.

    `state` is the season as they leave it. Call it outside any transaction.
    """
    league, activity = UUID(state.league), state.settings.played
    run = _current(league, activity)
    mark = run.marks.get(state.id)
    if mark and mark.version != drafted[0].version - 1:
        return None  # The draft has been overtaken, and will be dropped.
    if mark and not _renames(drafted):
        mark, moments = _past(mark, drafted, state)
    else:
        mark, moments = _afresh(mark, (drafted[-1].version, drafted[-1].hash), state)
    plan = _from_the_earliest(run, {**run.marks, state.id: mark}, moments)
    if plan.points <= FEW_POINTS:
        return None
    return _saving(league, activity, _carried_out(run, plan, state))


def rate_without(state: SeasonState) -> Write | None:
    """Like `rate_ahead`, for the activity that a season is about to leave."""
    league, activity = UUID(state.league), state.settings.played
    run = _current(league, activity)
    marks = {**run.marks}
    mark = marks.pop(state.id, None)
    plan = _from_the_earliest(run, marks, [mark.first] if mark else [])
    if plan.points <= FEW_POINTS:
        return None
    return _saving(league, activity, _carried_out(run, plan))


def is_sound(league: UUID, activity: Activity) -> bool:
    """Whether the saved run, once it is up to date, is what rating every match afresh gives."""
    if (saved := _saved(_key(league, activity))) is None:
        return True
    stamps = _stamps(league, activity)
    caught_up, afresh = (_carried_out(run, _plan(run, stamps)) for run in (saved, _Run()))
    return caught_up.history == afresh.history


def forget() -> None:
    """What this process remembers."""
    with _memory_lock:
        _runs.clear()


def _current(league: UUID, activity: Activity) -> _Run:
    key = _key(league, activity)
    with _run_locks[key.int % len(_run_locks)]:
        stamps = _stamps(league, activity)
        with _memory_lock:
            run = _runs.get(key)
        plan = None if run is None else _plan(run, stamps)
        if run is None or plan is None or plan.points > FEW_POINTS:
            run = _saved(key) or run or _Run()
            plan = _plan(run, stamps)
        run = _carried_out(run, plan)
        with _memory_lock:
            _runs[key] = run
        return run


def _stamps(league: UUID, activity: Activity) -> dict[UUID, UUID]:
    seasons = Summary.objects.filter(season__league_id=league, game=activity.game)
    rows = seasons.values_list("season_id", "stamp", "activity")
    return {each: stamp for each, stamp, name in rows if activity.is_called(name)}


def _plan(run: _Run, stamps: Mapping[UUID, UUID]) -> _Plan:
    marks = {}
    changes = [mark.first for season, mark in run.marks.items() if season not in stamps]
    for season, stamp in stamps.items():
        mark = run.marks.get(season)
        if mark is None or mark.stamp != stamp:
            mark, moments = _read_on(season, mark)
            mark = replace(mark, stamp=stamp)
            changes += moments
        marks[season] = mark
    return _from_the_earliest(run, marks, changes)


def _from_the_earliest(run: _Run, marks: Mapping[UUID, _Mark], changes: Sequence[int]) -> _Plan:
    since = min(changes, default=_NEVER)
    points = 0 if since == _NEVER else points_since(run.history, since) + len(changes)
    return _Plan(marks, since, points)


def _carried_out(run: _Run, plan: _Plan, drafted: SeasonState | None = None) -> _Run:
    if plan.since == _NEVER:
        return run if plan.marks == run.marks else replace(run, marks=plan.marks)
    seasons = [
        drafted if drafted and drafted.id == season else load(season)
        for season, mark in plan.marks.items()
        if mark.last >= plan.since
    ]
    marks = {**plan.marks}
    for state in seasons:
        mark = marks[state.id]
        if state.version != mark.version:
            # It has gone on since it was marked, so it may hold an earlier match than its first.
            marks[state.id] = replace(mark, first=min(mark.first, plan.since))
    history = redone(run.history, plan.since, seasons)
    new = points_since(history, plan.since)
    return _Run(marks, history, run.unsaved + max(new, plan.points))


def _read_on(season: UUID, mark: _Mark | None) -> tuple[_Mark, Sequence[int]]:
    """The new mark, and the moments at which the season's ratings may have changed.

    The events are read before the state, so a mark never claims more than the state held.
    """
    read = list(store.read(season, mark.version - 1)) if mark else []
    if mark and read and read[0].hash == mark.hash and not _renames(read[1:]):
        return _past(mark, read[1:], load(season)) if read[1:] else (mark, [])
    # The season is new to the run, its players were merged, or it was restored from a backup.
    return _afresh(mark, store.head(season), load(season))


def _past(mark: _Mark, events: Sequence[Envelope], state: SeasonState) -> tuple[_Mark, list[int]]:
    opened = (each.open(e.CODEC) for each in events)
    touched = {UUID(event.match) for event in opened if isinstance(event, e.ResultEvent)}
    moments = [at for match in touched for at in _moments(state.result(match))]
    first, last = min([mark.first, *moments]), max([mark.last, *moments])
    return _Mark(events[-1].version, events[-1].hash, first, last), moments


def _afresh(
    old: _Mark | None, head: tuple[int, str | None], state: SeasonState
) -> tuple[_Mark, list[int]]:
    moments = [at for result in state.results.values() for at in _moments(result)]
    mark = _Mark(*head, min(moments, default=_NEVER), max(moments, default=-_NEVER))
    return mark, [*moments, old.first] if old else moments


def _renames(events: Sequence[Envelope]) -> bool:
    return any(each.type in _RENAMES for each in events)


def _moments(result: Result) -> Iterator[int]:
    """Each time of play under which a result may have been rated."""
    if not result.pending:
        yield from (each.played_at for each in (result, *result.corrected_from))


def _saved(key: UUID) -> _Run | None:
    data = SavedRatings.objects.filter(id=key, method=_method()).values_list("run").first()
    try:
        return msgspec.msgpack.decode(data[0], type=_Run) if data else None
    except msgspec.DecodeError:
        return None


def _saving(league: UUID, activity: Activity, run: _Run) -> Write:
    data = msgspec.msgpack.encode(replace(run, unsaved=0))
    row = SavedRatings(id=_key(league, activity), league_id=league, method=_method(), run=data)
    return lambda: SavedRatings.objects.bulk_create(
        [row], update_conflicts=True, update_fields=["method", "run"], unique_fields=["id"]
    )


def _key(league: UUID, activity: Activity) -> UUID:
    return uuid5(league, repr(activity.key))


@cache
def _method() -> str:
    """Another release may rate differently."""
    return f"{version('corner-office')}, openskill {version('openskill')}"
