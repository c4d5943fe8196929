"""Corporate Shuffle's part in a Performance Review."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Final

from games.analyst import Analyst, Places
from games.corporate_shuffle import narration
from games.corporate_shuffle.bots.futures import Future, endings, futures
from games.corporate_shuffle.bots.sharp import shortlist
from games.corporate_shuffle.bots.steady import merits
from games.corporate_shuffle.events import Event
from games.corporate_shuffle.ladder import Seats
from games.corporate_shuffle.moves import Move, Play
from games.corporate_shuffle.state import State
from games.corporate_shuffle.view import View, view

_A_MATTER_OF_STYLE: Final = 8
"""A move within this many of `steady`'s merits of the best is judged by the trials alone."""
_PLACES_A_MERIT: Final = 0.025
_WORST: Final = 0.3
"""The mean places lost in trials, at four seats, by moves that `steady` would never make."""


class ShuffleAnalyst(Analyst[State, Move, Event, View]):
    def alternatives(self, view: View, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
        return list(shortlist(view, moves))

    def misgivings(self, view: View, moves: Sequence[Move]) -> Sequence[float]:
        rated = merits(view, moves)
        good = max(rated.values()) - _A_MATTER_OF_STYLE

        def misgiving(move: Move) -> float:
            if move not in rated:
                # `steady` has no opinion on a Wedgie aimed elsewhere, or on wilds called high.
                twin = next((each for each in rated if _same_cards(each, move)), None)
                return _WORST if twin is None else misgiving(twin)
            return min(_WORST, _PLACES_A_MERIT * max(0, good - rated[move]))

        return [misgiving(move) * (len(view.ladder) - 1) / 3 for move in moves]

    def trials(self, view: View, rng: Random) -> Iterator[Callable[[Move], int]]:
        def place(future: Future, move: Move) -> int:
            return future(move).index(view.seat) + 1

        deals = futures(view, rng, to_the_end=False, whims=True)
        return (partial(place, future) for future in deals)

    def endings(self, state: State, rng: Random) -> Iterator[Places]:
        return map(_places, endings(view(state, None, face_up=True), rng))

    def places(self, state: State) -> Places:
        return _places(state.finishes[-1])

    def phrase(self, move: Move, names: Sequence[str]) -> str:
        return narration.phrase(move, names)

    def is_in_play(self, state: State) -> bool:
        return state.phase != "between-hands"


def _same_cards(one: Move, other: Move) -> bool:
    return isinstance(one, Play) and isinstance(other, Play) and one.cards == other.cards


def _places(order: Seats) -> Places:
    return {seat: place for place, seat in enumerate(order, 1)}
