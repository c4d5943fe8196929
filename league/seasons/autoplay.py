"""Plays out what is left of a season at once, with a bot in every seat."""

import time
from collections.abc import Iterator
from contextlib import suppress

from league import clock
from league.errors import Refusal
from league.log.envelope import SYSTEM, Actor
from league.seasons.domain.commands import CallStandIns, EndPlayOut, OpenRound
from league.seasons.domain.decide.online import require_playable_by_bots
from league.seasons.domain.formats import format_of
from league.seasons.domain.state import Fixture, SeasonState
from league.seasons.facts import facts_of
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.online import align_tables, live_fixtures
from league.seasons.service import execute
from league.tables import jobs as table_jobs
from league.tables.models import Table
from league.words import listed
from league.work import jobs
from league.work.models import Job

POLL_SECONDS = 0.05
PATIENCE = 3
"""How many times a table's job may fail before `play_out` stops waiting for it."""


def check_playable(season: Season, stand_in: bool) -> None:
    state = load(season.id)
    require_playable_by_bots(state, facts_of(season))
    if state.closed:
        return
    names = have_accounts(season)
    if names and not stand_in and not format_of(state.settings).is_over(state):
        raise Refusal(
            f"These players have accounts, and may want to play for themselves: {listed(names)}.",
            "people-have-accounts",
            "stand_in",
        )


def have_accounts(season: Season) -> list[str]:
    """The names of the season's players and substitutes who have accounts."""
    state = load(season.id)
    sitters = {*state.field, *filter(None, state.away.values())}
    people = season.league.players.exclude(account=None)
    return [player.name for player in people if str(player.id) in sitters]


def play_out(season: Season, actor: Actor) -> Iterator[tuple[int, int]]:
    """Open each round as the one before ends, yielding tables done and tables known so far.

    Workers make the moves. Stopping at any point is safe, and so is starting again.
    """
    align_tables(season.id)
    while not (state := load(season.id)).closed:
        total = sum(len(seating.tables) for seating in state.rounds)
        opened = sum(len(seating.tables) for seating in state.rounds[: len(state.opened)])
        live = live_fixtures(state)
        if not _next_step(season, actor, state, live):
            return
        for left in _await(live) if live else ():
            yield opened - left, total


def carry_on(season: Season, state: SeasonState) -> None:
    """Take the next step in a season that bots are playing out. It runs after each result."""
    if not state.playing_out or state.paused_at is not None:
        return
    with suppress(Refusal):
        if not state.closed and _next_step(season, SYSTEM, state, live_fixtures(state)):
            return
    # All is played, or the next round waits for something that only the organiser can settle.
    execute(season, SYSTEM, EndPlayOut())


def _next_step(season: Season, actor: Actor, state: SeasonState, live: list[Fixture]) -> bool:
    """Hand the live tables to stand-ins, or else open a round. False if nothing is left."""
    if live:
        execute(season, actor, CallStandIns())
    elif state.opened and state.next_round is None:
        return False
    else:
        _open(season, actor, len(state.opened) + 1)
    return True


def _open(season: Season, actor: Actor, number: int) -> None:
    try:
        execute(season, actor, OpenRound(number))
    except Refusal:
        # The scheduler may have opened it, or found that too few qualify for any finals.
        state = load(season.id)
        if not (state.is_open(number) or format_of(state.settings).is_over(state)):
            raise


def _await(fixtures: list[Fixture]) -> Iterator[int]:
    for fixture in fixtures:
        # An earlier run that was killed may still hold the table's job.
        jobs.schedule(table_jobs.JOB, fixture.id, clock.now())
    playing = Table.objects.filter(id__in=[fixture.id for fixture in fixtures], status="playing")
    while left := playing.count():
        yield left
        failing = Job.objects.filter(subject__in=playing, attempts__gte=PATIENCE).exclude(error="")
        if len(stuck := list(failing)) == left:
            raise Refusal(f"Table {stuck[0].subject} keeps failing with {stuck[0].error}.")
        # Poll less often while many tables are left: the query costs more, and the end is far.
        time.sleep(POLL_SECONDS * (1 + left / 10))
    yield 0
