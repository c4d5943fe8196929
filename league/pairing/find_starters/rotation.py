"""Designs in which everyone meets everyone equally often, like a whist tournament."""

from itertools import combinations

from league.pairing.designs import Tables
from league.pairing.dice import Dice

SWAPS_PER_PLAYER = 4_000
HEAT = 0.08
"""The chance of taking a swap that leaves one more meeting at the wrong distance."""


def first_round(tables: int, size: int, dice: Dice) -> Tables | None:
    """Anneal for a round whose turns bring each pair together `size` - 1 times.

    One player stays put while the others turn round a circle, so it is enough that every
    distance round the circle is equally common at the round's tables.
    """
    ring = tables * size - 1
    order = dice.shuffled(range(ring))
    # The one who stays put meets everyone equally often in any case, and joins the last table.
    base = [order[start : start + size] for start in range(0, ring, size)]
    excess = [0] + [1 - size] * (ring - 1)

    def count(player: int, others: list[int], change: int) -> int:
        """Count the distances both ways, and say how many more of them are now too common."""
        rise = 0
        for other in others:
            for distance in (player - other, other - player):
                excess[distance] += change
                if 2 * excess[distance] > change:
                    rise += change
        return rise

    def exchange(a: int, here: list[int], b: int, there: list[int]) -> int:
        return count(a, here, -1) + count(b, there, -1) + count(a, there, 1) + count(b, here, 1)

    wrong = sum(count(a, [b], 1) for table in base for a, b in combinations(table, 2))
    for _ in range(SWAPS_PER_PLAYER * ring):
        if not wrong:
            return sorted(map(sorted, [*base[:-1], [*base[-1], ring]]))
        here, there = dice.pick(base), dice.pick(base)
        if here is not there:
            a, b = here.pop(dice.below(len(here))), there.pop(dice.below(len(there)))
            rise = exchange(a, here, b, there)
            if all(dice.fraction() < HEAT for _ in range(0, rise, 2)):
                wrong, a, b = wrong + rise, b, a
            else:
                exchange(b, here, a, there)
            here.append(a)
            there.append(b)
    return None
