"""`sharp` tries `steady`'s likeliest moves on likely deals, and plays to win the match.

`belief` draws the deals, and `rollout` plays each move out on them. A move is dropped once it falls
behind. Takeovers and bonuses are searched in the same way, and `endgame` solves the last few cards.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import exp, sqrt
from random import Random
from typing import Final

from games.corporate_shuffle.bots.endgame import sure_win
from games.corporate_shuffle.bots.futures import Future, futures
from games.corporate_shuffle.bots.steady import merits
from games.corporate_shuffle.ladder import Seats
from games.corporate_shuffle.moves import Move
from games.corporate_shuffle.view import View
from games.search import race

ROLLOUTS: Final = 400
"""The rollouts for one move, shared among all its candidates."""

_CANDIDATES: Final = 5
_WORST_MERIT: Final = 22
_TRUST: Final = 0.005
"""What a unit of `steady`'s merit is worth, in places."""
_TRUST_AT_THE_START: Final = 0.03
"""`steady`'s merit counts for more before the tricks, where rollouts are few and say little."""

_LADDER_CARRIES: Final = 1.5
"""A point won now is worth more than one, since it comes with a better rung."""
_SWING: Final = 1.3
"""Roughly, the points by which one more hand can upset the totals."""
_WINNING: Final = 3.0
_A_PLACE: Final = 0.3


def sharp(view: View, moves: Sequence[Move], rng: Random) -> Move:
    rated = shortlist(view, moves)
    if len(rated) == 1:
        return next(iter(rated))
    if move := sure_win(view, list(rated)):
        return move
    worth = cache(lambda order: _worth(view, order))

    def scored(future: Future) -> Callable[[Move], float]:
        return lambda move: worth(future(move))

    trust = _TRUST if view.phase == "tricks" else _TRUST_AT_THE_START
    return race(
        {move: trust * merit for move, merit in rated.items()},
        map(scored, futures(view, rng, to_the_end=1 < view.hand == view.hands)),
        ROLLOUTS,
    )


def shortlist(view: View, moves: Sequence[Move]) -> dict[Move, float]:
    """The few moves that `steady` likes best, best first, with their merits."""
    ranked = sorted(merits(view, moves).items(), key=lambda rated: -rated[1])[:_CANDIDATES]
    return {move: merit for move, merit in ranked if merit > ranked[0][1] - _WORST_MERIT}


def _worth(view: View, order: Seats) -> float:
    """The chance of winning the match after this order of going out, plus a bit for the place."""
    assert view.seat is not None
    gained = {seat: outlasted for outlasted, seat in enumerate(reversed(order))}
    if hands_left := view.hands - view.hand:
        swing = _SWING * sqrt(hands_left)
        odds = {
            seat: exp((view.points[seat] - max(view.points) + _LADDER_CARRIES * points) / swing)
            for seat, points in gained.items()
        }
        chance = odds[view.seat] / sum(odds.values())
    else:
        chance = view.seat == max(order, key=lambda seat: view.points[seat] + gained[seat])
    return _WINNING * chance + _A_PLACE * gained[view.seat]
