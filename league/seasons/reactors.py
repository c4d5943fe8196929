"""What a season does when its own stream, or a table's, has new events."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import connection, transaction

from league import clock
from league.log.envelope import SYSTEM, Envelope
from league.log.subscriptions import Write
from league.seasons import rating_runs, scheduler
from league.seasons.domain.commands import RecordOnlineResult
from league.seasons.domain.events import ResultConfirmed, SettingsChanged
from league.seasons.loading import after, load
from league.seasons.models import Season
from league.seasons.service import record
from league.tables.domain.events import CODEC, TableFinished
from league.tables.queries import loading
from league.work import jobs

_ONLINE_RESULTS_BETWEEN_SAVES = 200
_CONFIRMED, _SETTINGS_CHANGED = ResultConfirmed.type_name(), SettingsChanged.type_name()


def wake_the_scheduler(events: Sequence[Envelope]) -> Write:
    """Any event may bring something due, so each asks the scheduler for a look."""
    return lambda: jobs.schedule(scheduler.JOB, events[0].stream, clock.now())


def rate_afterwards(events: Sequence[Envelope]) -> Write | None:
    is_time = _can_wait(events) or not events[-1].version % _ONLINE_RESULTS_BETWEEN_SAVES
    if not is_time or not (state := after(events)).results:
        return None
    league, played = UUID(state.league), state.settings.played
    return lambda: transaction.on_commit(lambda: rating_runs.keep_up(league, played), robust=True)


def rate_ahead(events: Sequence[Envelope]) -> Write | None:
    """Under a lock, as in a merge, the ratings are left until after the commit."""
    if connection.in_atomic_block or not _can_wait(events):
        return None
    state = after(events)
    return rating_runs.rate_ahead(state, events) if state.results else None


def rate_what_is_left(events: Sequence[Envelope]) -> Write | None:
    """A season that changes its activity takes its results out of the old one's ratings."""
    if connection.in_atomic_block or all(each.type != _SETTINGS_CHANGED for each in events):
        return None
    before = load(events[0].stream)
    if before.results and before.settings.played.key != after(events).settings.played.key:
        return rating_runs.rate_without(before)
    return None


def _can_wait(events: Sequence[Envelope]) -> bool:
    """Whether there is time to rate. Somebody may be waiting for the move that ended a table.

    A report that nobody disputed is confirmed by a job, and may be of a match played long ago.
    """
    return events[0].actor != str(SYSTEM) or events[0].type == _CONFIRMED


def on_table(events: Sequence[Envelope]) -> Write | None:
    """A table that has finished tells its season."""
    last = events[-1]
    if last.type != TableFinished.type_name():
        return None
    table, finished = loading.after(events), last.open(CODEC)
    assert isinstance(finished, TableFinished)
    if not table.opened.season:
        return None
    # Now, since a large season takes seconds to fold if this process has not seen it lately.
    season = load(UUID(table.opened.season)).id
    players = [seat.player for seat in table.seats]
    outcome = finished.places, finished.scores, finished.absent, players
    return partial(_tell, season, RecordOnlineResult(last.stream, last.time, last.hash, *outcome))


def _tell(season_id: UUID, result: RecordOnlineResult) -> None:
    if season := Season.objects.filter(id=season_id).first():
        record(season, SYSTEM, result)
