"""A season's job: it gives the commands that fall due with time."""

from uuid import UUID

from league import clock
from league.errors import Refusal
from league.log.envelope import SYSTEM
from league.seasons import autoplay, creation, downtime
from league.seasons.domain import commands as c
from league.seasons.domain.choices import require_game
from league.seasons.domain.state import SeasonState
from league.seasons.domain.succession import lapses
from league.seasons.loading import load
from league.seasons.models import Season, Summary
from league.seasons.online import (
    align_tables,
    finishing_by_itself,
    live_fixtures,
    rebook_lost_sittings,
)
from league.seasons.service import execute, record
from league.work import jobs

JOB = "season"


def advance(season_id: UUID) -> int | None:
    season, now = Season.objects.filter(id=season_id).first(), clock.now()
    if season is None:
        # It has been deleted, and may have left tables in play.
        align_tables(season_id)
        return None
    state = load(season_id)
    if downtime.is_off(state) and not state.closed:
        # Nothing falls due during an outage. The server wakes the season when it is back.
        align_tables(season_id)
        autoplay.carry_on(season, state)
        return now + downtime.WORTH_COUNTING
    if outages := downtime.outages(state.timed_from):
        record(season, SYSTEM, c.MakeUpForOutages(outages))
    state = record(season, SYSTEM, c.ConfirmUndisputed()).state
    align_tables(season_id)
    rebook_lost_sittings(state)
    if state.settings.play != "in-person" and not state.closed:
        require_game(state.settings)
    if state.signing_up and not state.takes_sign_ups(now):
        state = record(season, SYSTEM, c.CloseDueSignUp()).state
    if _awaits_seating(state):
        # A Swiss round that is due waits for stand-ins to finish, but not for people.
        hurry = state.round_is_due(now) and not _is_finishing(state)
        if hurry or state.all_settled:
            state = record(season, SYSTEM, c.SeatNextRound(hurry)).state
    if state.round_is_due(now) and not _awaits_seating(state):
        state = record(season, SYSTEM, c.OpenDueRound()).state
    autoplay.carry_on(season, state)
    has_lapsed = any(at <= now for _, at in lapses(state)) and not _is_finishing(state)
    if state.runs_itself and (has_lapsed or state.all_settled):
        state = execute(season, SYSTEM, c.MoveOn()).state
    if state.settings.repeat and state.closed and state.opened and not state.next_season:
        _open_the_next_season(season)
    return _next_look(state, now)


def wake_seasons() -> None:
    """After an outage, have each season make up for it."""
    for season in Summary.objects.exclude(status="closed").values_list("season", flat=True):
        jobs.schedule(JOB, season, clock.now())


def _open_the_next_season(season: Season) -> None:
    """Another run of this job, or the organiser, may get there first."""
    try:
        record(creation.numbered_after(season), SYSTEM, creation.repeating(season))
    except Refusal:
        if not load(season.id).next_season:
            raise


def _awaits_seating(state: SeasonState) -> bool:
    return state.next_round is not None and not state.round(state.next_round).seated


def _is_finishing(state: SeasonState) -> bool:
    return any(map(finishing_by_itself, live_fixtures(state)))


def _next_look(state: SeasonState, now: int) -> int | None:
    times = [state.next_start, *(result.confirms_at for result in state.pending())]
    times += [at for _, at in lapses(state)]
    if not state.paused_at:
        times += [state.deadline(each.round, each.number) for each in live_fixtures(state)]
        times += [state.sign_up_closes] if state.signing_up else []
    return min((time for time in times if time is not None and time > now), default=None)
