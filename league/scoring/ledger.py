"""Every player's matches, gathered in one pass for the standings and the tie-breaks to read."""

from collections import defaultdict
from collections.abc import Sequence
from math import lcm

from msgspec import Struct

from league.scoring.matches import Finish, Match, Positions, by_side, without_partners
from league.scoring.points import Line, awards
from league.scoring.scheme import Scheme


class Account(Struct):
    """One player's season. The lists run in step, in the order played."""

    finishes: list[Finish] = []
    orders: list[Positions] = []
    """Each match's positions, of the player and their opponents but not of a partner."""
    lines: list[Line] = []
    units: list[int] = []


class Ledger:
    """Accounts by player, for entrants and their other opponents alike.

    Adding fractions is slow, so points are also kept as whole units, `scale` of them to a point.
    """

    def __init__(self, matches: Sequence[Match], scheme: Scheme) -> None:
        orders = [match.positions() for match in matches]
        # Most matches end in one of a few shapes, such as 1, 2, 3, 4: price each shape once.
        shapes = [
            tuple(sorted(by_side(match, positions) if match.sides else positions.values()))
            for match, positions in zip(matches, orders, strict=True)
        ]
        priced = {shape: awards(shape, scheme) for shape in dict.fromkeys(shapes)}
        self.scale = lcm(*{a.points.denominator for p in priced.values() for a in p.values()})
        tariffs = {
            shape: {
                position: (award, award.points.numerator * self.scale // award.points.denominator)
                for position, award in by_position.items()
            }
            for shape, by_position in priced.items()
        }
        self.matches = matches
        self.accounts: defaultdict[str, Account] = defaultdict(Account)
        for match, positions, shape in zip(matches, orders, shapes, strict=True):
            tariff, field = tariffs[shape], len(shape)
            for finish in match.finishes:
                award, units = tariff[positions[finish.player]]
                account = self.accounts[finish.player]
                account.finishes.append(finish)
                account.orders.append(positions)
                account.units.append(units)
                account.lines.append(
                    Line(
                        match.id, award.place, field, award.points, True, finish.forfeit, award.won
                    )
                )
            if match.sides:
                for player in positions:
                    self.accounts[player].orders[-1] = without_partners(match, player, positions)
