"""What the search minimises. A price is a list: the cost of a pair's meeting 0, 1, 2… times.

A price is above zero at 0 meetings only if the pair are meant to meet.

The costs come in levels so far apart that a higher one always wins: a forbidden meeting, then an
unfair share of byes or short tables, then an unmet pair, then unevenness. Table sizes fix the
number of meetings, so one pair fewer unmet is also one repeat fewer.
"""

from functools import lru_cache

from league.pairing.request import MAX_ROUNDS

Price = list[int]

FAULT = 1 << 40
"""The cost of one meeting that a pair is still owed."""
CLASH = 1 << 70
WHOLE = 1 << 30
"""One short table or bye, in the fixed-point units in which fair shares are counted."""

_COUNTS = range(2 * MAX_ROUNDS + 2)
FREE: Price = [0 for _ in _COUNTS]


@lru_cache(maxsize=64)
def meeting(cycles: int) -> Price:
    return [FAULT * max(0, cycles - count) + count * (count - 1) // 2 for count in _COUNTS]


def capped(cycles: int, most: int) -> Price:
    """The price of a meeting, where each one beyond `most` is a fault too."""
    return [cost + FAULT * max(0, count - most) for count, cost in enumerate(meeting(cycles))]


def mismatched(extra: int, rounds: int) -> Price:
    """The price of a meeting in a Swiss season, with something added for the players' gap."""
    return [cost + count * extra for count, cost in enumerate(meeting(1)[: rounds + 2])]


@lru_cache(maxsize=64)
def forbidden(already: int) -> Price:
    return [CLASH * max(0, count - already) for count in _COUNTS]


def fair_range(due: int) -> tuple[int, int]:
    """The whole numbers either side of a fair share, which was summed from rounded-down parts."""
    return (due + len(_COUNTS)) // WHOLE, -(-due // WHOLE)


@lru_cache(maxsize=256)
def share(low: int, high: int, strict: bool, table_size: int) -> Price:
    """The price of a player's byes or short tables, where `low` to `high` of them is fair.

    Byes are `strict`, and must stay in that range. Short tables are allowed a range two wide.
    """
    least, most = (low, high) if strict else (max(0, low - 1), max(2, low + 1))
    # Dearer than all the meetings that one swap can lose, so that such a swap is always made.
    unfair = 2 * (table_size + 1) * FAULT
    return [
        unfair * max(0, least - count, count - most) + 4 * max(0, low - count, count - high) ** 2
        for count in _COUNTS
    ]
