"""A season's job: whatever falls due with time, from opening rounds to confirming results."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Min

from league import clock
from league.log.envelope import SYSTEM, Envelope
from league.seasons.evolution import load
from league.seasons.matches import all_settled
from league.seasons.models import Season
from league.seasons.online import align_tables, finishing_by_itself, live_slots
from league.seasons.planning import reseat
from league.seasons.results import confirm_undisputed
from league.seasons.rounds import open_while_locked
from league.seasons.state import SeasonState
from league.seasons.writing import locked
from league.work import jobs

JOB = "season"


def schedule(events: Sequence[Envelope]) -> None:
    """Any event may bring something due, so each asks for a look."""
    jobs.schedule(JOB, events[0].stream, clock.now())


def advance(season_id: UUID) -> int | None:
    season, now = Season.objects.get(id=season_id), clock.now()
    confirm_undisputed(season, now)
    align_tables(season)
    state = load(season.id)
    if state.next_round and not state.round(state.next_round).seated:
        # A Swiss round that is due waits for stand-ins to finish, but not for people.
        hurry = _due(state, now) and not any(map(finishing_by_itself, live_slots(state)))
        if hurry or all_settled(state):
            reseat(season, SYSTEM, lambda state: [], hurry=hurry)
            state = load(season.id)
    if _due(state, now):
        with locked(season) as state:
            if _due(state, now) and state.round(len(state.opened) + 1).seated:
                open_while_locked(season, SYSTEM, state)
    return _next_look(season, state, now)


def _due(state: SeasonState, now: int) -> bool:
    starts_at = _next_start(state)
    return starts_at is not None and starts_at <= now


def _next_start(state: SeasonState) -> int | None:
    return state.starts_at(state.next_round) if state.next_round and not state.paused_at else None


def _next_look(season: Season, state: SeasonState, now: int) -> int | None:
    times = [_next_start(state), season.results.aggregate(first=Min("confirms_at"))["first"]]
    if not state.paused_at:
        times += [state.deadline(slot.round, slot.number) for slot in live_slots(state)]
    return min((time for time in times if time is not None and time > now), default=None)
