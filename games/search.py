"""Picks a move by playing each candidate out on the same sampled deals."""

from collections.abc import Callable, Iterator, Mapping
from math import sqrt
from typing import Final, TypeVar

Move = TypeVar("Move")

_FIRST_LOOK: Final = 8
_LATER_LOOKS: Final = 4
_STANDARD_ERRORS: Final = 1.7
_DOUBT: Final = 1.0
"""Added to a sum of squares, so that a few equal results do not pass for certainty."""
_TOO_SMALL: Final = 0.02
"""A gain that is not worth the samples needed to find it."""


def race(
    priors: Mapping[Move, float], deals: Iterator[Callable[[Move], float]], rollouts: int
) -> Move:
    """The move with the best mean result plus prior, after about `rollouts` tries at most.

    Each deal is a function from a move to its result, on a scale where a place is worth about 1.
    A move is dropped once it is unlikely to catch the leader, which leaves more tries for the rest.
    """
    results: dict[Move, list[float]] = {move: [] for move in priors}
    leader, tried = max(priors, key=priors.__getitem__), 0
    while len(results) > 1 and rollouts > 0:
        for _ in range(look := _LATER_LOOKS if tried else _FIRST_LOOK):
            deal = next(deals)
            for move, seen in results.items():
                seen.append(deal(move))
        tried += look
        rollouts -= look * len(results)
        scores = {move: priors[move] + sum(seen) / tried for move, seen in results.items()}
        leader = max(scores, key=scores.__getitem__)
        results = {
            move: seen
            for move, seen in results.items()
            if move == leader
            or scores[leader] - scores[move] + _TOO_SMALL < _margin(results[leader], seen)
        }
    return leader


def _margin(ours: list[float], theirs: list[float]) -> float:
    gaps = [a - b for a, b in zip(ours, theirs, strict=True)]
    squares = sum([gap * gap for gap in gaps]) - sum(gaps) ** 2 / len(gaps)
    return _STANDARD_ERRORS * sqrt(squares + _DOUBT) / len(gaps)
