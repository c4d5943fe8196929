"""The place that a seat can expect, from a match as it stands between two turns.

A whole match is too slow and too noisy to play out for every decision. The weights were fitted to
how rollouts ended, at three to five seats.
"""

from math import exp, sqrt
from typing import Final

from games.pass_the_buck.bots.rollout import NUMBERS, Rollout

# What sets a seat back, in levels.
_TASK: Final = 0.63
_WAITING_A_ROUND: Final = 0.63
_IN_THE_OFFICE: Final = 0.15

_UPSET: Final = 0.05
_UPSET_A_LEVEL: Final = 0.66
"""A lead means less, the further the leader has yet to go."""


def expected_place(match: Rollout, seat: int) -> float:
    if match.over:
        return match.places()[seat]
    to_go = [_to_go(match, each) for each in range(len(match.levels))]
    spread = sqrt(_UPSET + _UPSET_A_LEVEL * min(to_go))
    own = to_go.pop(seat)
    return 1 + sum([1 / (1 + exp((other - own) / spread)) for other in to_go])


def _to_go(match: Rollout, seat: int) -> float:
    held, seats = match.tasks[seat], len(match.levels)
    # Special cards cost nothing to shed, and Nepotism sheds a Task as well.
    tasks = max(0, len([task for task in held if NUMBERS[task]]) - held.count("nepotism"))
    # Several Tasks can go in one turn, so each further one matters less.
    desk = sqrt(1 + _TASK * tasks) - 1
    later_levels = match.top_level - match.levels[seat] - 1
    waiting = _WAITING_A_ROUND * ((seat - match.seat) % seats) / seats
    return later_levels + desk + waiting + (0 if match.away[seat] else _IN_THE_OFFICE)
