"""The organiser's say in who sits with whom."""

from collections.abc import Sequence

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide import divisions
from league.seasons.domain.decide.checks import (
    require_playing,
    require_unclosed,
    require_whole_sides,
)
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.planning import plan
from league.seasons.domain.state import SeasonState
from league.seasons.domain.wording import side_in_words
from league.words import listed


def reseating(
    text: str,
    state: SeasonState,
    events: Sequence[e.SeasonEvent],
    facts: Facts,
    now: int,
    *,
    strict: bool = False,
) -> Decision:
    """A decision with these events, then any changes to the waiting list, divisions and plan."""
    after, sequel = fold(state, events, now), []
    require_whole_sides(state, after, facts)
    if not after.opened and (next_in_line := after.waiting[: max(0, after.places_left)]):
        events = [*events, e.WaitingListMovedUp(next_in_line)]
        after = fold(after, events[-1:], now)
        sequel.append(f"Entered from the waiting list: {facts.names(next_in_line)}.")
    placed = divisions.following_from(state, after, facts)
    planned = plan(fold(after, placed, now), facts, strict=strict)
    return Decision(text, [*events, *placed, *planned], reseats=True, sequel=sequel)


def set_division(state: SeasonState, command: c.SetDivision, facts: Facts, now: int) -> Decision:
    """Move players to a division. Nobody else moves to make room."""
    (chosen,) = divisions.moving(state, command, facts)
    text = f"Division {command.division} now has {facts.names(chosen.divisions)}."
    return reseating(text, state, [chosen], facts, now)


def reseat(state: SeasonState, facts: Facts) -> Decision:
    require_unclosed(state)
    planned = plan(state, facts)
    return Decision("Re-seated." if planned else "The seating is as it was.", planned, reseats=True)


def seat_next_round(state: SeasonState, command: c.SeatNextRound, facts: Facts) -> Decision:
    if state.next_round is None or state.round(state.next_round).seated:
        return Decision("No round is waiting to be seated.")
    return Decision("Seated the next round.", plan(state, facts, hurry=command.hurry))


def keep_apart(state: SeasonState, command: c.KeepApart, facts: Facts, now: int) -> Decision:
    pair, apart = _pair(state, command, facts), command.apart
    if apart and state.settings.is_cup:
        message = "In a cup anybody may meet anybody. To part two players in round 1, swap one."
        raise Refusal(message, "draw-made")
    if (frozenset(pair) in state.apart) == apart:
        being = "already" if apart else "not"
        raise Refusal(f"{facts.names(pair)} are {being} kept apart.", "no-change")
    event = e.PairKeptApart(pair) if apart else e.PairReunited(pair)
    text = f"{facts.names(pair)} {'are kept apart' if apart else 'may meet again'}."
    return reseating(text, state, [event], facts, now, strict=apart)


def swap(state: SeasonState, command: c.Swap, facts: Facts, now: int) -> Decision:
    number, pair = command.round, _pair(state, command, facts)
    seating = state.round(number)
    if state.is_open(number):
        raise Refusal(f"Round {number} has opened, so its tables cannot change.", "round-open")
    if state.settings.is_cup and number > 1:
        raise Refusal("After round 1, a cup's seats go to those who win them.", "draw-made")
    for player in pair:
        if not any(player in table for table in (*seating.tables, seating.byes)):
            raise Refusal(f"{facts.name(player)} has no seat in round {number}.", "no-seat")
    if len(state.by_division(pair)) > 1:
        raise Refusal(f"{facts.names(pair)} are in different divisions.", "other-division")
    sides = [state.playing_side(player) for player in pair]
    events = [e.PlayersSwapped(number, seats) for seats in zip(sides[0], sides[1], strict=True)]
    if fold(state, events, now).unparted(number) - state.unparted(number):
        raise Refusal("That would seat together two players who are kept apart.", "kept-apart")
    who = listed([side_in_words(map(facts.name, side)) for side in sides])
    return Decision(f"{who} have swapped seats in round {number}.", events)


def _pair(state: SeasonState, command: c.KeepApart | c.Swap, facts: Facts) -> tuple[str, str]:
    if command.one == command.other:
        raise Refusal("Name two different players.", "same-player")
    for player in (command.one, command.other):
        require_playing(state, player, facts)
    if command.other in state.side(command.one):
        partners = facts.names([command.one, command.other])
        raise Refusal(f"{partners} are partners, so they always sit together.", "partners")
    return command.one, command.other
