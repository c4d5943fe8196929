"""Moves a season's dates after an outage: a time in which the server was off, or did no work.

A long outage counts as a pause. A night or a weekend does not, because a server that is switched
off at five every day would then never finish a season. A short outage only puts off what fell due
during it.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from league.instants import DAY
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import fold
from league.seasons.domain.state import SeasonState
from league.seasons.domain.succession import lapses
from league.typed.moments import iso, later, parse_interval

LONG = 3 * DAY
"""More than a weekend. An outage is long if it lasts this, or a whole interval between rounds."""


class _Outage(NamedTuple):
    since: int
    until: int
    is_long: bool

    def puts_off(self, due: int) -> bool:
        return due > self.since and (self.is_long or due <= self.until)

    def made_up(self, due: int) -> int:
        return due + self.until - self.since


def make_up(state: SeasonState, command: c.MakeUpForOutages, now: int) -> Decision:
    events: list[e.SeasonEvent] = []
    for since, until in command.outages:
        # Stop at the start of any pause, since resuming the season gives that time back.
        more = _after(state, max(since, state.timed_from), min(until, state.paused_at or until))
        state, events = fold(state, more, now), [*events, *more]
    return Decision("Made up for an outage.", events)


def _after(state: SeasonState, since: int, until: int) -> list[e.SeasonEvent]:
    if until <= since:
        return []
    outage = _Outage(since, until, until - since >= min(LONG, _interval(state)))
    events: list[e.SeasonEvent] = [*_confirmations(state, outage)]
    slip = None
    if not state.closed:
        events += _deadlines(state, outage)
        if outage.is_long and (slip := _slip(state, outage)):
            events += [slip] if slip.until != state.starts_at(slip.round) else []
        events += _sign_up(state, outage, slip)
    if events or any(outage.puts_off(at) for _, at in lapses(state)):
        return [e.ServerWasOff(since, until, slip.round if slip else None), *events]
    return []


def _confirmations(state: SeasonState, outage: _Outage) -> Iterator[e.ConfirmationPutOff]:
    """Puts off the automatic confirmation of reports.

    None is put off further than the usual waiting time, counted from the end of the outage. That
    limit matters for a report that was made during the outage.
    """
    afresh = later(outage.until, state.settings.confirm_after, state.settings.zone)
    for result in state.pending():
        due = result.confirms_at
        if due and due < afresh and outage.puts_off(due):
            yield e.ConfirmationPutOff(str(result.id), min(outage.made_up(due), afresh))


def _deadlines(state: SeasonState, outage: _Outage) -> Iterator[e.DeadlineMoved]:
    unsettled = state.unsettled()
    for number in sorted({each.round for each in unsettled}):
        if outage.puts_off(due := state.opened[number - 1].deadline):
            yield e.DeadlineMoved(number, None, outage.made_up(due))
    for each in unsettled:
        if outage.puts_off(due := state.table_deadlines.get((each.round, each.number), 0)):
            yield e.DeadlineMoved(each.round, each.number, outage.made_up(due))


def _slip(state: SeasonState, outage: _Outage) -> e.RoundPostponed | None:
    """Postpones the next round by whole intervals, so that it keeps its day and hour.

    It opens only after the open round has had back the time that it lost.
    """
    number, calendar = 1 if state.signing_up else state.next_round, state.calendar
    if not (number and calendar) or state.is_drawn or state.paused_at:
        return None
    every, zone = state.settings.every, state.settings.zone
    starts_at, free_at = calendar.start(number, every, zone), outage.until
    if state.slipped_round in (number - 1, number):
        # An outage has put off this round or the one before already, so the server may never be on
        # at the usual hour. Use the latest start that was missed, which opens the round now.
        if starts_at > outage.until:
            return None
        skip = calendar.intervals_to_skip(number, outage.until, every, zone) - 1
    else:
        if state.opened and not state.round_is_settled(number - 1):
            free_at = max(free_at, outage.made_up(min(state.opened[-1].deadline, starts_at)))
        if starts_at >= free_at:
            return None
        skip = calendar.intervals_to_skip(number, free_at - 1, every, zone)
    opens = max(starts_at, later(calendar.first, every, zone, number - 1 + calendar.skipped + skip))
    return e.RoundPostponed(
        number, opens, calendar.intervals_to_skip(number + 1, opens, every, zone)
    )


def _sign_up(
    state: SeasonState, outage: _Outage, slip: e.RoundPostponed | None
) -> Iterator[e.SettingsChanged]:
    """Puts off the close of sign-up, but never beyond the start of round 1.

    A sign-up with no closing time of its own needs no change, since it moves with round 1.
    """
    settings, closes = state.settings, state.sign_up_closes
    if not (state.signing_up and settings.sign_up_until and closes and outage.puts_off(closes)):
        return
    until = outage.made_up(closes)
    if starts_at := state.starts_at(1):
        until = closes + slip.until - starts_at if slip else min(until, starts_at)
        if until <= outage.until:
            until = slip.until if slip else starts_at
    if until > max(closes, outage.until):
        yield e.SettingsChanged(replace(settings, sign_up_until=iso(until, settings.zone)))


def _interval(state: SeasonState) -> int:
    return parse_interval(state.settings.every) // timedelta(milliseconds=1)
