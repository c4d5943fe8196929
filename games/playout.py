"""A whole match of any game, played by bots in memory."""

import hashlib
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from games.chance import KeyedChance
from games.errors import GameError
from games.protocol import AnyGame, Bot
from games.records import Record


class Step(NamedTuple):
    seat: int | None
    """None for a deal, which has no move either."""
    move: Record | None
    events: Sequence[Record]
    state: Any
    """After the events."""


def hand_chance(deal_seed: int | str, hand: int) -> KeyedChance:
    """The luck of one hand of a playout. Anybody can work it out, so it is not for live tables."""
    return KeyedChance(hashlib.sha256(f"deal:{deal_seed}:{hand}".encode()).digest())


def play_out(
    game: AnyGame,
    seats: int,
    options: object,
    bots: Sequence[Bot[Any, Any]],
    seed: int | str,
    *,
    deal_seed: int | str | None = None,
) -> Iterator[Step]:
    """Each step of a match, with one bot for each seat. The same arguments give the same match.

    The shuffles depend on `deal_seed` alone, which is `seed` unless given. Of several seats that
    may act at once, the first that the game lists goes first.
    """
    game.check_seats(seats)
    if len(bots) != seats:
        raise GameError(f"{seats} seats need {seats} bots, not {len(bots)}.")
    generators = [Random(f"bot:{seed}:{seat}") for seat in range(seats)]
    state = game.initial(seats, options)
    hand = 0
    seat: int | None
    while game.outcome(state) is None:
        if hand != (current := game.hands_finished(state) + 1):
            hand = current
            chance = hand_chance(seed if deal_seed is None else deal_seed, hand)
        if to_act := game.to_act(state):
            seat = to_act[0]
            moves = game.legal_moves(state, seat)
            move = bots[seat](game.view(state, seat), moves, generators[seat])
            events = game.decide(state, seat, move, chance)
        else:
            seat = move = None
            events = game.deal(state, chance)
        for event in events:
            state = game.evolve(state, event)
        yield Step(seat, move, events, state)
