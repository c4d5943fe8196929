"""A season's part in its online tables: calling in stand-ins, and taking their results."""

from collections.abc import Sequence

from msgspec.structs import replace

from league.errors import Refusal
from league.members.house import EMPTY_SEATS, HOUSE_NAMES
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.choices import require_game
from league.seasons.domain.decide.checks import require_rounds
from league.seasons.domain.decision import Decision
from league.seasons.domain.facts import Facts
from league.seasons.domain.sides import outcome_by_sides
from league.seasons.domain.state import Fixture, SeasonState


def call_stand_ins(state: SeasonState, command: c.CallStandIns, facts: Facts) -> Decision:
    require_game(state.settings)
    if not state.settings.has_rounds:
        message = "On a ladder, a stand-in moves for anybody whose time runs out."
        raise Refusal(message, "no-rounds")
    if command.table is not None and command.table not in facts.live:
        raise Refusal(f"{facts.season} has no table {command.table} in play.", "not-live", "table")
    waiting = [
        state.find_fixture(table)
        for table, live in facts.live.items()
        if live.needs_people and command.table in (None, table)
    ]
    if not waiting:
        return Decision("No table is waiting for a person, so no stand-in was needed.")
    if command.table is None:
        event = e.StandInsCalled(tuple(sorted({fixture.round for fixture in waiting})))
        return Decision("Stand-ins are finishing the open tables.", [event])
    (fixture,) = waiting
    text = f"Stand-ins are finishing {str(fixture).lower()}."
    return Decision(text, [e.StandInsCalledToTable(fixture.round, fixture.number)])


def require_playable_by_bots(state: SeasonState, facts: Facts) -> None:
    if state.settings.play == "in-person":
        raise Refusal(f"{facts.season} is played in person, so bots cannot play it.")
    require_game(state.settings)
    if state.pending_ids and not state.closed:
        raise Refusal("Some reported results are waiting. Confirm, correct or void them first.")


def play_out(state: SeasonState, facts: Facts) -> Decision:
    require_rounds(state)
    require_playable_by_bots(state, facts)
    if state.playing_out:
        raise Refusal("Bots are playing the season out already.", "no-change")
    if state.paused_at is not None:
        raise Refusal("The season is paused. Resume it first.", "paused")
    if state.next_round is None and state.all_settled:
        raise Refusal("There is no table left to play.", "no-round-left")
    return Decision("Bots are playing the season out.", [e.PlayOutBegan()])


def end_play_out(state: SeasonState) -> Decision:
    if not state.playing_out:
        return Decision("Bots are not playing the season out.")
    text = "The bots will finish the tables that they have begun, and take no others."
    return Decision(text, [e.PlayOutEnded()])


def require_no_pick_up_game(state: SeasonState, facts: Facts, remedy: str, field: str) -> None:
    """Refuse, so that a match in play is not cut short by accident."""
    if not state.settings.has_rounds and (games := sum(t.dealt for t in facts.live.values())):
        message = f"Pick-up games still being played: {games}. Wait for them to end{remedy}."
        raise Refusal(message, "unplayed", field)


def record_result(state: SeasonState, command: c.RecordOnlineResult, facts: Facts) -> Decision:
    if state.closed or state.is_settled(command.table):
        return Decision("The season no longer wants this table's result.")
    events: list[e.SeasonEvent] = []
    if state.settings.has_rounds:
        fixture = state.find_fixture(command.table)
        number, seats = fixture.round, _fixture_seats(state, fixture, command.absent)
    else:
        number, seats = None, _pick_up_seats(command, facts)
        # As in person, playing puts anybody on the ladder.
        known = {*state.field, *HOUSE_NAMES}
        if new := tuple(seat.player for seat in seats if seat.player not in known):
            events.append(e.PlayersEntered(new))
    places, scores = command.places, command.scores
    sides: Sequence[int | None] = [None] * len(places)
    if state.settings.side_size > 1:
        places, scores, sides = outcome_by_sides(places, scores, state.settings.side_size)
    placings = tuple(
        replace(seat, place=place, score=None if seat.status else str(score), side=side)
        for seat, place, score, side in zip(seats, places, scores, sides, strict=True)
    )
    match = str(command.table)
    events.append(e.ResultRecorded(match, number, command.played_at, placings, command.head))
    return Decision("Recorded.", events, match=command.table)


def _fixture_seats(state: SeasonState, fixture: Fixture, absent: Sequence[int]) -> list[e.Placing]:
    """Who had each seat and whether they were there, without their places."""
    seats = []
    for seat, player in enumerate(fixture.players):
        status: e.Status = ""
        if seat in absent:
            status = "excused" if state.excused(fixture.round, player) else "forfeit"
        seats.append(e.Placing(player, None, status, None, state.substitute(fixture.round, player)))
    return seats


def _pick_up_seats(command: c.RecordOnlineResult, facts: Facts) -> list[e.Placing]:
    """Who had each seat of a pick-up game, allowing for merges and erasures since it began.

    A seat counts as empty if its player was erased, or merged into another at the table.
    """
    seats, taken, spares = [], set(command.players), iter(EMPTY_SEATS)
    for seat, player in enumerate(command.players):
        person = facts.people.get(player)
        if person and not person.is_current:
            if person.merged_into is None or person.merged_into in taken:
                seats.append(e.Placing(next(spares), None, "excused"))
                continue
            taken.add(player := person.merged_into)
        seats.append(e.Placing(player, None, "forfeit" if seat in command.absent else ""))
    return seats
