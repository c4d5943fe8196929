"""What happens between hands: joining, leaving, and the end of the match."""

from collections.abc import Sequence
from typing import Final

from games.corporate_shuffle.events import (
    Event,
    MatchEnded,
    NewcomerPlaced,
    NoticeGiven,
    SeatJoined,
    SeatLeft,
)
from games.corporate_shuffle.evolution import evolve
from games.corporate_shuffle.ladder import LADDER_SIZES, central_rungs
from games.corporate_shuffle.state import State
from games.errors import IllegalMove

MAX_SEATS: Final = 64
"""Seat numbers are never reused, so this bounds the coming and going in one match."""


def admit(state: State) -> list[Event]:
    check_in_play(state)
    if state.hand == state.hands:
        raise IllegalMove("last-hand", "Nobody can join during the last hand.")
    opening = state.phase == "opening"
    if (len(state.ladder) if opening else _staying(state)) >= LADDER_SIZES[-1]:
        raise IllegalMove("table-full", f"The ladder has room for {LADDER_SIZES[-1]} players.")
    seat = len(state.points)
    if seat >= MAX_SEATS:
        raise IllegalMove("seat-limit", f"At most {MAX_SEATS} players can ever join one match.")
    if opening:
        # The draw is still to come, and it decides the newcomer's rung with everybody else's.
        return [SeatJoined(seat), NewcomerPlaced(seat, len(state.ladder))]
    return settled(state, [SeatJoined(seat)])


def release(state: State, seat: int) -> list[Event]:
    check_in_play(state)
    check_seat(state, seat)
    if seat in state.leaving or seat not in state.ladder + state.joining:
        raise IllegalMove("already-leaving", "That seat has already given notice.")
    return settled(state, [NoticeGiven(seat)])


def place_newcomer(state: State, rung: int) -> list[Event]:
    rungs = central_rungs(state.ladder)
    if type(rung) is not int or rung not in rungs:
        raise IllegalMove("central-rung", f"A newcomer goes on rung {rungs[0]} or {rungs[-1]}.")
    return settled(state, [NewcomerPlaced(state.joining[0], rung)])


def settled(state: State, events: Sequence[Event]) -> list[Event]:
    """The events, then all that follows from them without anybody's move."""
    happened = list(events)
    for event in events:
        state = evolve(state, event)
    while state.phase == "between-hands" and (following := _next_change(state)):
        happened.append(following)
        state = evolve(state, following)
    return happened


def check_in_play(state: State) -> None:
    if state.phase == "over":
        raise IllegalMove("match-over", "The match is over.")


def check_seat(state: State, seat: int) -> None:
    if type(seat) is not int or not 0 <= seat < len(state.points):
        raise IllegalMove("no-such-seat", f"The seats are numbered 0 to {len(state.points) - 1}.")


def _next_change(state: State) -> Event | None:
    if state.hand == state.hands:
        return MatchEnded(_places(state))
    if state.leaving:
        return SeatLeft(state.leaving[0])
    if _staying(state) < LADDER_SIZES[0]:
        return MatchEnded(_places(state))
    if state.joining and not state.to_act:
        return NewcomerPlaced(state.joining[0], *central_rungs(state.ladder))
    return None


def _staying(state: State) -> int:
    return len(state.ladder) + len(state.joining) - len(state.leaving)


def _places(state: State) -> tuple[int, ...]:
    """By points, then by who played the later hand, then by the order of going out in it."""
    last_finish = {
        seat: (hand, -rung)
        for hand, finish in enumerate(state.finishes, 1)
        for rung, seat in enumerate(finish)
    }
    merits = [(points, last_finish.get(seat, (0, 0))) for seat, points in enumerate(state.points)]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)
