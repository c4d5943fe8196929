"""What follows by itself in a cup: walkovers, corrected winners, and the next round."""

from collections.abc import Iterator
from uuid import UUID

from msgspec.structs import replace

from league.errors import Refusal
from league.scoring.matches import FORFEITED
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide.rounds import open_round
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.formats.cups.progress import Progress, draw_in
from league.seasons.domain.formats.leads import leads_at, leads_resting, positions_in
from league.seasons.domain.lineups import Lineup
from league.seasons.domain.planning import plan
from league.seasons.domain.sides import checked_sides
from league.seasons.domain.state import Fixture, SeasonState
from league.seasons.domain.titles import table_title
from league.words import counted


def require_a_winner(state: SeasonState, event: e.SeasonEvent, facts: Facts) -> None:
    """Refuses a typed result that does not say who goes on. `state` already includes the event."""
    if not isinstance(event, e.ResultRecorded | e.ResultReported | e.ResultCorrected):
        return
    result = state.result(UUID(event.match))
    if result.round is None:
        message = "In a cup every result belongs to a table, and no open table has these players."
        raise Refusal(message, "no-table")
    if state.round(result.round).stage != "league":
        return
    fixture = state.find_fixture(result.id)
    going_on = draw_in(state).match_at(fixture.round, fixture.number).going_on
    positions = positions_in(state, result, leads_at(state, fixture.players))
    last_in, first_out = sorted(positions.values())[going_on - 1 : going_on + 1]
    if last_in == first_out != FORFEITED:
        level = [who for who, position in positions.items() if position == last_in]
        places = "one winner" if going_on == 1 else f"a top {going_on}"
        raise Refusal(
            f"{_names(state, level, facts)} are level, but this match needs {places}. "
            "Settle it between them, and give the places. Their scores can stay level.",
            "needs-a-winner",
        )


def followed(decision: Decision, state: SeasonState, facts: Facts, now: int) -> Decision:
    """Adds to a decision every step that follows from it. `state` already includes its events."""
    while state.opened and (step := _next_step(state, facts, now)):
        state = fold(state, step.events, now)
        decision = replace(
            decision,
            events=[*decision.events, *step.events],
            sequel=[*decision.sequel, step.text] if step.text else decision.sequel,
            warnings=[*decision.warnings, *step.warnings],
            notes={**decision.notes, **step.notes},
        )
    return decision


def _next_step(state: SeasonState, facts: Facts, now: int) -> Decision | None:
    if state.closed or state.deleted or state.round(len(state.opened)).stage != "league":
        return None
    if step := _carried_forward(state, facts) or _walkovers(state, facts, now):
        return step
    if planned := plan(state, facts):
        return Decision("", planned)
    return open_round(state, c.OpenRound(), facts, now) if state.round_is_due(now) else None


def _carried_forward(state: SeasonState, facts: Facts) -> Decision | None:
    """Gives the newest round's seats to those who have earned them, where play has not begun."""
    number, standing = len(state.opened), Progress(state)
    last = standing.draw.rounds[number - 1]
    if number == 1:
        return None
    if not standing.is_needed(last[0]):
        return _called_off(state, standing.fixtures[last[0]], facts)
    free = {each for each in last if _can_change(state, standing, each, facts)}
    while True:
        earned = Progress(state, reseating=free)
        changes = {each: _changes(standing.sides(each), earned.sides(each)) for each in free}
        seen = {
            each
            for each, pairs in changes.items()
            if any(state.has_seen_other_cards(number, old, new) for old, new in pairs)
        }
        if not seen:
            break
        free -= seen
    seating = state.round(number)
    seated = {*seating.byes, *(who for table in seating.tables for who in table)}
    at_tables = [(each, pair) for each in sorted(free) for pair in changes[each]]
    waiting = _changes([*leads_resting(state, seating)], earned.waiting(number))
    if not (at_tables or waiting):
        return None
    replaced = tuple(
        pair
        for old, new in (*(pair for _, pair in at_tables), *waiting)
        for pair in zip(filter(seated.__contains__, state.side(old)), state.side(new), strict=False)
    )
    text = " ".join(
        f"{table_title(state, standing.fixtures[each])} now has {_names(state, [new], facts)} "
        f"in place of {_names(state, [old], facts)}."
        for each, (old, new) in at_tables
    )
    return Decision(text, [e.SeatsCorrected(number, replaced)])


def _can_change(state: SeasonState, progress: Progress, number: int, facts: Facts) -> bool:
    fixture = progress.fixtures[number]
    live = facts.live.get(fixture.id)
    if _has_result(state, fixture) or (live and live.moved and fixture.id not in state.results):
        return False
    # Change a seat only if each match that feeds it has a result. A void one names no winner.
    sources = (each.match for each in progress.draw.matches[number].seats)
    return all(_has_result(state, progress.fixtures[each]) for each in sources if each is not None)


def _has_result(state: SeasonState, fixture: Fixture) -> bool:
    return fixture.id in state.results and not state.is_void(fixture.id)


def _changes(old: list[str | None], new: list[str | None]) -> list[tuple[str, str]]:
    """Pairs each side that leaves with one that arrives. Sides that stay keep their seats."""
    leaving = (who for who in old if who and who not in new)
    return list(zip(leaving, (who for who in new if who and who not in old), strict=False))


def _called_off(state: SeasonState, replay: Fixture, facts: Facts) -> Decision | None:
    final = state.fixture(replay.round - 1, 1)
    if replay.id in state.results or not _has_result(state, final):
        return None
    reason = str(facts.new_id("no replay"))
    return Decision(
        "The final needs no replay after all.",
        [e.ResultVoided(str(replay.id), replay.round, reason)],
        notes={reason: "The unbeaten side won the final."},
    )


def _walkovers(state: SeasonState, facts: Facts, now: int) -> Decision | None:
    """Records a walkover at each table where at most one side is expected."""
    events, winners = [], []
    for fixture, present in _unopposed(state):
        there = [who for who in fixture.players if state.side(who)[0] in present]
        lineup = Lineup.of(state, fixture)._replace(excused=frozenset(fixture.players))
        placings = lineup.complete([e.Placing(who, 1) for who in there], facts)
        final = checked_sides(state, placings, facts, fixture)
        events.append(e.ResultRecorded(str(fixture.id), fixture.round, now, final))
        winners += present
    if not events:
        return None
    text = f"{counted(len(events), 'table')} had nobody left to play."
    return Decision(f"Walkover for {_names(state, winners, facts)}." if winners else text, events)


def _unopposed(state: SeasonState) -> Iterator[tuple[Fixture, list[str]]]:
    for fixture in state.fixtures(len(state.opened)):
        if fixture.id not in state.results:
            sides = leads_at(state, fixture.players)
            present = [who for who in sides if not state.excused(fixture.round, who)]
            if len(present) < 2:
                yield fixture, present


def _names(state: SeasonState, leads: list[str], facts: Facts) -> str:
    return facts.names(who for lead in leads for who in state.playing_side(lead))
