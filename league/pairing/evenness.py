"""Spending a round or two so that no pair meets far more often than the others.

The search runs again, and counts each meeting above a cap as a fault. It tries the same number of
rounds first, then one more, then two more. If the cap cannot be reached, the plan has the lowest
cap that was found. A number of rounds that was asked for never changes, and neither does a plan
that is already even.
"""

from bisect import bisect_left
from functools import cache

from league.pairing.designs import Tables
from league.pairing.planner import Planner
from league.pairing.request import MAX_ROUNDS

EXTRA_ROUNDS = 2
EXTRA_MEETINGS = 2
"""The aim is that no pair meets more than this many times beyond once for each cycle."""
TINY_FIELD = 8
"""In a field this small some pairs always keep meeting, so add rounds only to lower the cap."""
MOST_STEPS = 400_000
"""The most steps for each attempt."""


def evened(plain: Planner) -> list[Tables] | None:
    """A more even plan than the one on the planner's board, if one is needed and can be found."""
    caps, lengths = _caps(plain), _lengths(plain)

    @cache
    def attempt(cap: int, rounds: int) -> list[Tables] | None:
        if cap >= len(plain.request.history) + rounds:
            return None
        planner = Planner(plain.field, min(plain.steps // 2, MOST_STEPS), cap)
        return planner.within_cap(rounds, plain.board.faults)

    def shortest(cap: int) -> list[Tables] | None:
        return next(filter(None, (attempt(cap, rounds) for rounds in lengths)), None)

    if not caps:
        return None
    if plan := shortest(caps[0]):
        return plan
    lowest = bisect_left(caps, True, lo=1, key=lambda cap: bool(attempt(cap, lengths[-1])))
    return shortest(caps[lowest]) if lowest < len(caps) else None


def _caps(plain: Planner) -> range:
    """Each limit on a pair's meetings that would be an improvement, the best first."""
    field, board, request = plain.field, plain.board, plain.request
    if len(field.rule.split(field.size)) < 2:
        return range(0)
    lowest = max(request.cycles + EXTRA_MEETINGS, board.even_spread[1], *map(max, field.met))
    most, rounds = board.most_meetings, len(request.history) + len(board.sittings)
    # Parting a pair who share every round is worth a round, even if they meet as often as before.
    inseparable = most == rounds and field.size > TINY_FIELD
    return range(lowest, most + 1 if inseparable else most)


def _lengths(plain: Planner) -> range:
    request, fewest = plain.request, len(plain.board.sittings)
    spare = min(EXTRA_ROUNDS, MAX_ROUNDS - len(request.history) - fewest)
    return range(fewest, fewest + 1 + (max(0, spare) if request.rounds is None else 0))
