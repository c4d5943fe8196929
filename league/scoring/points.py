"""What one match is worth to each of its players."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from league.scoring.matches import UNPLACED, Match, by_side
from league.scoring.scheme import Scheme


class Line(Struct, frozen=True, gc=False):
    """One match in a player's standing. `counted` is false if it was dropped as a worst result."""

    match: str
    place: int | None
    field: int
    points: Fraction
    counted: bool
    forfeit: bool
    won: bool = False

    @property
    def drawn(self) -> bool:
        return self.place == 1 and not self.won


class Award(Struct, frozen=True):
    """What finishing in one position brings."""

    place: int | None
    points: Fraction
    won: bool


def awards(positions: Sequence[int], scheme: Scheme) -> dict[int, Award]:
    """The award for each side's position. Places close up over gaps and forfeits."""
    field = len(positions)
    worth = scheme.points or [Fraction(100 * behind, field - 1) for behind in range(field)][::-1]
    result = {}
    ahead = 0
    for position, level in sorted(Counter(positions).items()):
        if position >= UNPLACED:
            result[position] = Award(None, Fraction(0), won=False)
        else:
            # A first place that everybody shares is a draw.
            won = not ahead and level < field
            if scheme.outcome_points:
                win, draw, loss = scheme.outcome_points
                points = win if won else loss if ahead else draw
            else:
                points = sum(worth[ahead : ahead + level], Fraction(0)) / level
            result[position] = Award(ahead + 1, points, won)
        ahead += level
    return result


def match_points(match: Match, scheme: Scheme) -> dict[str, Fraction]:
    positions = match.positions()
    by_position = awards(by_side(match, positions), scheme)
    return {player: by_position[position].points for player, position in positions.items()}
