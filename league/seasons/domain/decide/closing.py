"""Play-offs, and closing a season."""

from collections.abc import Sequence

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide.checks import require_unclosed
from league.seasons.domain.decide.online import require_no_pick_up_game
from league.seasons.domain.decide.rounds import fixing_rules, times_of
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.formats.field import Field
from league.seasons.domain.planning import plan
from league.seasons.domain.standing import (
    leaders,
    level_at_the_top,
    ranking,
    ties_for_the_finals,
    title_is_misplaced,
    title_of,
)
from league.seasons.domain.state import TITLE_RULES, SeasonState
from league.words import counted


def close(state: SeasonState, command: c.Close, facts: Facts, now: int) -> Decision:
    """Name the champions. Players who are level at the top share the title."""
    if title_is_misplaced(state):
        champions = leaders(state)
        text = (
            f"The title has been corrected to match the results. {_title(state, champions, facts)}"
        )
        return Decision(text, [e.ChampionsChanged(champions)])
    warnings = _on_confirming(state)
    state, events = _settled(state, facts, now)
    if not command.early:
        _require_all_played(state)
        require_no_pick_up_game(state, facts, ", or close the ladder early", "early")
    champions = leaders(state)
    top = [row.player for row in ranking(state) if row.rank == 1 and row.played]
    top = [who for who in top if state.division(who) == 1]
    if left := [who for who in top if who in state.withdrawn]:
        warnings.append(f"{facts.names(left)} left the season, and so cannot take the title.")
    events.append(e.SeasonClosed(champions, TITLE_RULES))
    return Decision(f"The season is closed. {_title(state, champions, facts)}", events, warnings)


def call_play_off(state: SeasonState, facts: Facts, now: int) -> Decision:
    """Open one more round, with a table for each group of players who are level."""
    warnings = _on_confirming(state)
    state, events = _settled(state, facts, now)
    settings, number = state.settings, len(state.opened) + 1
    if not settings.has_rounds:
        raise Refusal(
            "A ladder has no play-off. Report one more match, then close it.", "no-rounds"
        )
    if any(
        state.round(each.round).stage in ("play-off", "qualifier") for each in state.unsettled()
    ):
        raise Refusal("A play-off is open already, and waits for its result.", "play-off-open")
    deadline = state.round_end(now)
    events += fixing_rules(state, facts)
    if ties := ties_for_the_finals(state):
        groups = [tie.through + tie.out for tie in ties]
        if (finals_start := state.starts_at(number) or now) > now:
            deadline = min(deadline, finals_start)
        called: e.SeasonEvent = e.QualifierCalled(number, _tables(state, groups, facts))
        then = "The finals are seated once it has a result."
    else:
        _require_all_played(state)
        groups = [level_at_the_top(state)]
        if not groups[0]:
            raise Refusal("Nobody is level at the top, so there is nothing to play off.", "no-tie")
        called = e.RoundsPlanned(number, (e.Seating("play-off", _tables(state, groups, facts)),))
        then = "Close the season again once it has a result."
    opening = [called, e.RoundOpened(number, now, deadline)]
    who = "; ".join(map(facts.names, groups))
    times = times_of(fold(state, opening, now), facts, number)
    return Decision(
        f"The play-off is open, for {who}. {times} {then}", [*events, *opening], warnings
    )


def _on_confirming(state: SeasonState) -> list[str]:
    waiting = counted(len(state.pending_ids), "report")
    return [f"That confirmed what was still waiting: {waiting}."] if state.pending_ids else []


def _title(state: SeasonState, champions: Sequence[str], facts: Facts) -> str:
    return f"{title_of(state, champions)}: {facts.names(champions) or 'nobody'}."


def _tables(
    state: SeasonState, groups: Sequence[Sequence[str]], facts: Facts
) -> tuple[tuple[str, ...], ...]:
    largest = max(groups, key=len)
    if len(state.leads(largest)) > state.settings.seats[-1]:
        raise Refusal(
            f"{len(largest)} players are level, more than one table seats.", "too-many-level"
        )
    return tuple(map(Field(state, facts).table, groups))


def _settled(state: SeasonState, facts: Facts, now: int) -> tuple[SeasonState, list[e.SeasonEvent]]:
    """The state and events after confirming every pending report. Refuses if one is disputed.

    A cup's next round is then seated, and finals are dropped if too few qualify for them.
    """
    require_unclosed(state)
    if disputes := sum(result.status == "disputed" for result in state.pending()):
        message = f"Results still disputed: {disputes}. Confirm, correct or void them first."
        raise Refusal(message, "disputed")
    events: list[e.SeasonEvent] = [e.ResultConfirmed(str(r.id), None) for r in state.pending()]
    state = fold(state, events, now)
    if state.is_drawn:
        planned = plan(state, facts)
        return fold(state, planned, now), [*events, *planned]
    if state.next_round and state.round(state.next_round).stage == "final":
        planned = [each for each in plan(state, facts) if not each.rounds]
        return fold(state, planned, now), [*events, *planned]
    return state, events


def _require_all_played(state: SeasonState) -> None:
    tables, rounds = len(state.unsettled()), len(state.rounds_to_come)
    # A draft with results was filled by importing files, so its fixtures need not be played.
    if (tables or rounds) and not (state.status == "draft" and state.results):
        raise Refusal(
            f"Open tables without a result: {tables}. Rounds not opened: {rounds}. "
            "Play them, or close the season early.",
            "unplayed",
            "early",
        )
