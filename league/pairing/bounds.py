"""What no seating can beat, by counting alone."""

from collections import Counter
from collections.abc import Sequence
from math import comb

from league.pairing.field import Field

Shape = tuple[Sequence[int], Sequence[int]]
"""A round's table sizes, and the players present in it."""


def most_progress(field: Field, owed: Sequence[int], cycles: int, shapes: Sequence[Shape]) -> int:
    """The most of the owed meetings that rounds of these shapes could hold."""
    company = [0] * field.size
    for sizes, present in shapes:
        longest = max(sizes, default=1)
        for player in present:
            company[player] += longest - 1
    by_player = sum(map(min, owed, company)) // 2
    by_table = sum(comb(seats, 2) for sizes, _ in shapes for seats in sizes)
    if cycles == 1:
        by_table -= _crowding(field, [tuple(sizes) for sizes, _ in shapes])
    return min(by_player, by_table)


def _crowding(field: Field, rounds: list[tuple[int, ...]]) -> int:
    """Repeats forced because a table has more seats than the first round had tables."""
    if field.request.history:
        first = tuple(map(len, field.tables(field.request.history[0])))
    elif rounds:
        first, *rounds = rounds
    else:
        return 0
    # Whoever had no seat in the first round counts as a table of their own.
    groups = len(first) + field.size - sum(first)
    return sum(
        times * _fewest_pairs(seats, groups)
        for sizes, times in Counter(rounds).items()
        for seats in sizes
    )


def _fewest_pairs(players: int, groups: int) -> int:
    each, extra = divmod(players, groups)
    return extra * comb(each + 1, 2) + (groups - extra) * comb(each, 2)
