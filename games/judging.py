"""What one decision cost, in places, judged from its seat's view alone."""

from collections.abc import Sequence
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, Final, NamedTuple, TypeAlias

from games.analyst import Analyst
from games.records import Record

AnyAnalyst: TypeAlias = Analyst[Any, Any, Any, Any]

SMALLEST_MISTAKE: Final = 0.05
"""In places. A smaller loss may be only a matter of style."""

_FIRST_DEALS: Final = 20
_MORE_DEALS: Final = 40
_WEIGHT_OF_TRIALS: Final = 0.15
"""The weight of the trials against an analyst's rules of thumb. It is low, as trials are noisy."""
_STANDARD_ERRORS: Final = 1.0
"""Without rules of thumb, a loss counts only for what exceeds this much noise."""

_BATCHES: Final = 12
_STUDENTS_T: Final = 3.624
"""Student's t for `_BATCHES`, one-sided at 0.2%. That makes 1% over a seat's five suspects."""
_EARLY_BATCHES: Final = 4


class Estimate(NamedTuple):
    loss: float
    """What counts against the seat. It is cautious, so it is often less than `gain`."""
    gain: float = 0.0
    """The places by which `better` beat the move in the trials."""
    better: Record | None = None


class Proof(NamedTuple):
    cost: float
    noise: float


def estimate(
    analyst: AnyAnalyst,
    view: object,
    legal: Sequence[Record],
    played: Record,
    trials: int,
    rng: Random,
) -> Estimate:
    """Compares a move with those that a good player would consider, in at most about `trials`."""
    others = [move for move in analyst.alternatives(view, legal, rng) if move != played]
    if not others:
        return Estimate(0.0)
    thumb = analyst.misgivings(view, [played, *others])
    expected = [thumb[0] - thumb[n] if thumb else None for n in range(1, len(others) + 1)]

    deals = min(_FIRST_DEALS, max(2, trials * 2 // 3 // (len(others) + 1)))
    gains = _gains(analyst, view, played, others, deals, rng)
    trials -= deals * (len(others) + 1)

    # Try the moves that look better on more deals, since some look so only by luck.
    ahead = [n for n, seen in enumerate(gains) if _blend(seen, expected[n]) > 0]
    if not ahead:
        return Estimate(0.0)
    deals = min(_MORE_DEALS, max(0, trials) // (len(ahead) + 1))
    again = _gains(analyst, view, played, [others[n] for n in ahead], deals, rng)
    for n, more in zip(ahead, again, strict=True):
        gains[n] += more

    loss = max(_loss(gains[n], expected[n]) for n in ahead)
    best = max(ahead, key=lambda n: fmean(gains[n]))
    return Estimate(max(0.0, loss), fmean(gains[best]), others[best])


def prove(
    analyst: AnyAnalyst, view: object, played: Record, better: Record, deals: int, rng: Random
) -> Proof | None:
    """What the move cost against `better` on fresh deals, or None if that could be noise.

    Fresh deals are needed because the best of several moves looks better than it is. A game's deals
    may each depend on the last, so the noise is measured between separate batches.
    """
    batches: list[float] = []
    for _ in range(_BATCHES):
        (gains,) = _gains(analyst, view, played, [better], max(1, deals // _BATCHES), rng)
        batches.append(fmean(gains))
        if len(batches) >= _EARLY_BATCHES and fmean(batches) < SMALLEST_MISTAKE / 2:
            return None
    cost, noise = fmean(batches), _STUDENTS_T * stdev(batches) / sqrt(_BATCHES)
    return Proof(cost, noise) if cost >= SMALLEST_MISTAKE and cost > noise else None


def _gains(
    analyst: AnyAnalyst,
    view: object,
    played: Record,
    others: Sequence[Record],
    deals: int,
    rng: Random,
) -> list[list[float]]:
    """For each other move, the places by which it beats the one played, deal by deal."""
    gains: list[list[float]] = [[] for _ in others]
    for trial in islice(analyst.trials(view, rng), deals):
        place = trial(played)
        for seen, move in zip(gains, others, strict=True):
            seen.append(place - trial(move))
    return gains


def _blend(gains: Sequence[float], expected: float | None) -> float:
    if expected is None:
        return fmean(gains)
    return _WEIGHT_OF_TRIALS * fmean(gains) + (1 - _WEIGHT_OF_TRIALS) * expected


def _loss(gains: Sequence[float], expected: float | None) -> float:
    if expected is None:
        return fmean(gains) - _STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))
    return _blend(gains, expected)
