"""Opening rounds, and moving them in time."""

from msgspec.structs import replace

from league.errors import Refusal
from league.instants import MINUTE
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide.checks import require_rounds
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import evolve, fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.lineups import players_of
from league.seasons.domain.planning import plan
from league.seasons.domain.settings import RESULTS_ONLY
from league.seasons.domain.standing import ties_left_to_seeding, wrong_finalists
from league.seasons.domain.state import SeasonState
from league.seasons.domain.titles import round_in_words
from league.seasons.domain.wording import tie_in_words

ON_TIME = 5 * MINUTE
"""A round that opens later than this, after a brief outage say, still gets its full length."""


def open_round(state: SeasonState, command: c.OpenRound, facts: Facts, now: int) -> Decision:
    """Open the next round now, ahead of its time."""
    if state.signing_up:
        closing: list[e.SeasonEvent] = [e.SignUpClosed()]
        closing += plan(fold(state, closing, now), facts)
        started = open_round(fold(state, closing, now), command, facts, now)
        text = f"Sign-up has closed. {started.text}"
        return replace(started, text=text, events=[*closing, *started.events])
    number = _openable(state, command.round, facts)
    events: list[e.SeasonEvent] = [*fixing_rules(state, facts)]
    if not state.round(number).seated or any(w.round == number for w in wrong_finalists(state)):
        events += plan(state, facts, hurry=True)
    if state.calendar is None:
        events.append(e.SeasonScheduled(now))
    state = fold(state, events, now)
    if state.next_round is None:
        return Decision("Too few players qualify for finals, so every round has opened.", events)
    if not state.round(number).seated:
        what = "The next round" if state.settings.is_cup else "The finals"
        message = f"{what} cannot be seated until every table has a confirmed result."
        raise Refusal(message, "results-awaited")
    starts_at = state.starts_at(number) or now
    deadline = state.deadline(number) or state.round_end(now)
    if now - starts_at > ON_TIME or deadline <= now:
        deadline += now - starts_at
    ties = [e.TieLeftToSeeding(number, *tie) for tie in ties_left_to_seeding(state)]
    opened = e.RoundOpened(number, min(starts_at, now), deadline)
    return Decision(
        times_of(evolve(state, opened, now), facts, number),
        [*events, *ties, opened],
        [*(tie_in_words(tie, facts.name) for tie in ties), *_on_extras(state, number)],
    )


def open_due_round(state: SeasonState, facts: Facts, now: int) -> Decision:
    if state.round_is_due(now) and state.round(len(state.opened) + 1).seated:
        return open_round(state, c.OpenRound(), facts, now)
    return Decision("No round is due.")


def fixing_rules(state: SeasonState, facts: Facts) -> list[e.SettingsChanged]:
    """Records the game's rules version in a season from release 0.1.0, which stored none.

    It is the version that the season's tables were played under, or else the current one.
    """
    settings = state.settings
    if settings.rules_version is not None or settings.game == RESULTS_ONLY:
        return []
    version = facts.rules_played or settings.rules.rules_version
    return [e.SettingsChanged(replace(settings, rules_version=version))]


def postpone(state: SeasonState, command: c.Postpone, facts: Facts, now: int) -> Decision:
    """Move a round's start, or a deadline. Later rounds move only if they would come too soon."""
    number, until, table = command.round, command.until, command.table
    require_rounds(state)
    state.round(number)
    if state.calendar is None:
        raise Refusal(f"{facts.season} is a draft, with no times to move.", "draft")
    starts = table is None and not state.is_open(number)
    current = state.starts_at(number) if starts else state.deadline(number, table)
    if until <= (earliest := max(current or 0, now)):
        message = f"Choose a time after {facts.when(state, earliest)}."
        raise Refusal(message, "too-early", "until")
    if table is not None and state.fixture(number, table).id in state.results:
        raise Refusal(f"Table {table} of round {number} already has a result.", "has-result")
    event = (
        e.RoundPostponed(number, until, _to_skip(state, number + 1, until))
        if starts
        else e.DeadlineMoved(number, table, until)
    )
    return Decision(
        f"Postponed. {times_of(evolve(state, event, now), facts, number, table)}", [event]
    )


def pause(state: SeasonState, facts: Facts, now: int) -> Decision:
    """No round opens and no deadline passes until the season resumes."""
    require_rounds(state)
    if state.paused_at is not None:
        raise Refusal(f"{facts.season} is already paused.", "no-change")
    return Decision(f"{facts.season} is paused.", [e.SeasonPaused(now)])


def resume(state: SeasonState, facts: Facts, now: int) -> Decision:
    require_rounds(state)
    if state.paused_at is None:
        raise Refusal(f"{facts.season} is not paused.", "no-change")
    number = len(state.opened) + 1
    missed = (state.starts_at(number) or now + 1) <= now
    event = e.SeasonResumed(now, _to_skip(state, number, now) if missed else 0)
    times = times_of(evolve(state, event, now), facts, number) if state.next_round else ""
    return Decision(f"{facts.season} has resumed. {times}".rstrip(), [event])


def times_of(state: SeasonState, facts: Facts, number: int, table: int | None = None) -> str:
    start, end = state.starts_at(number), state.deadline(number, table)
    if start is None or end is None:
        return ""
    what = f"R{round_in_words(state, number)[1:]}" + (f", table {table}," if table else "")
    since = "is open" if state.is_open(number) else f"runs from {facts.when(state, start)}"
    return f"{what} {since} until {facts.when(state, end)}."


def _on_extras(state: SeasonState, number: int) -> list[str]:
    """Warns of each table of round 1 whose match may already have been imported into the draft."""
    if number > 1 or not state.results:
        return []
    extras = {players_of(state, each.placings) for each in state.counted()}
    return [
        f"{fixture} has the players of an extra match that was imported. If that was this "
        "table's match, void one of the two."
        for fixture in state.fixtures(number)
        if frozenset(fixture.players) in extras
    ]


def _to_skip(state: SeasonState, number: int, until: int) -> int:
    assert state.calendar
    settings = state.settings
    return state.calendar.intervals_to_skip(number, until, settings.every, settings.zone)


def _openable(state: SeasonState, wanted: int | None, facts: Facts) -> int:
    if wanted == 1 and state.opened:
        raise Refusal(f"{facts.season} has already started.", "round-open")
    if wanted is not None and state.is_open(wanted):
        message = f"Round {wanted} is no longer the next: it has been opened meanwhile."
        raise Refusal(message, "round-open")
    require_rounds(state)
    if state.paused_at is not None:
        raise Refusal("The season is paused. Resume it first.", "paused")
    if state.next_round is None:
        if (count := len(state.leads(state.field))) < 2:
            what = "sides" if state.settings.side_size > 1 else "players"
            message = f"Too few {what}: a round needs 2, and there are {count}."
            raise Refusal(message, "too-few-players")
        if state.divisions and not state.opened:
            raise Refusal("No division has two players.", "too-few-players")
        raise Refusal("Every round has opened.", "no-round-left")
    if wanted not in (None, state.next_round):
        raise Refusal(f"Round {state.next_round} must open before round {wanted}.", "not-next")
    return state.next_round
