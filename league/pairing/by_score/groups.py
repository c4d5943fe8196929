"""Score groups, and what it costs to mix them."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from math import gcd, lcm
from typing import NamedTuple

from league.pairing.designs import Tables
from league.pairing.field import Field

LEVELS = 128
"""The most levels into which scores are divided. Few levels keep the costs small."""
GAP = 8 * LEVELS**2
LEADER = 8 * LEVELS * GAP


class Merit(NamedTuple):
    """How good a round is. Less is better, and an earlier count outweighs all the later ones."""

    clashes: int
    earlier_byes: int
    repeats: int
    level_of_byes: int
    mixing: int


class Groups:
    def __init__(self, field: Field, scores: Mapping[int, Fraction]) -> None:
        self.field = field
        self.level = _levels([Fraction(scores[player]) for player in field.players])
        """Each player's score as a small whole number, from 0 for the lowest."""
        self.top = max((self.level[player] for player in field.present(0)), default=0)
        self.byes = [0] * field.size
        """How many byes each player has had."""
        for past in field.request.history:
            for player in field.numbered(past.byes):
                self.byes[player] += 1

    def mixing(self, one: int, other: int) -> int:
        """What it costs for players of two levels to meet.

        The leaders meet each other if they can. Then the gaps add up to as little as they can,
        and two small gaps are better than one large one.
        """
        gap = abs(one - other)
        return LEADER * ((one == self.top) != (other == self.top)) + GAP * gap + gap * gap

    def merit(self, tables: Tables) -> Merit:
        field, level = self.field, self.level
        pairs = [pair for table in tables for pair in combinations(table, 2)]
        resting = [table[0] for table in tables if len(table) == 1]
        return Merit(
            sum(b in field.barred[a] for a, b in pairs),
            sum(self.byes[player] for player in resting),
            sum(field.met[a][b] > 0 for a, b in pairs),
            sum(level[player] for player in resting),
            sum(self.mixing(level[a], level[b]) for a, b in pairs),
        )


def _levels(scores: list[Fraction]) -> list[int]:
    scale, lowest = lcm(*(score.denominator for score in scores)), min(scores)
    above = [int((score - lowest) * scale) for score in scores]
    unit = max(Fraction(gcd(*above) or 1), Fraction(max(above), LEVELS - 1))
    return [points // unit for points in above]
