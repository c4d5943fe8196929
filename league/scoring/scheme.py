"""The organiser's choices about how a season is ranked."""

from fractions import Fraction
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from league.errors import Refusal

TIEBREAKS = (
    "wins",
    "countback",
    "head-to-head",
    "sonneborn-berger",
    "average-place",
    "score",
    "score-difference",
)
DEFAULT_TIEBREAKS = ("wins", "countback", "head-to-head", "sonneborn-berger")


class Scheme(Struct, frozen=True):
    """How a season's points are given, and how its players are ranked.

    `points` lists what 1st, 2nd, … earn. `outcome_points` instead lists what a win, a draw and a
    loss earn. Without either, a match is worth 0 to 100. `lowest_wins` reverses the tie-breaks on
    scores.
    """

    points: tuple[Fraction, ...] = ()
    tiebreaks: tuple[str, ...] = DEFAULT_TIEBREAKS
    rank_by: Literal["total", "average"] = "total"
    min_played: int = 0
    drop_worst: int = 0
    outcome_points: tuple[Fraction, ...] = ()
    lowest_wins: bool = False

    def __post_init__(self) -> None:
        self._check_points()
        if self.outcome_points:
            self._check_outcome_points()
        for index, name in enumerate(self.tiebreaks):
            if name not in TIEBREAKS:
                raise Refusal(f"Unknown tie-break '{name}'. Choose from {', '.join(TIEBREAKS)}.")
            if name in self.tiebreaks[:index]:
                raise Refusal(f"The tie-break '{name}' is listed twice.")
        if self.rank_by not in ("total", "average"):
            raise Refusal(f"Rank by 'total' or 'average', not '{self.rank_by}'.")
        if self.min_played < 0:
            raise Refusal(f"The minimum attendance cannot be negative ({self.min_played}).")
        if self.drop_worst < 0:
            raise Refusal(f"The number of results to drop cannot be negative ({self.drop_worst}).")

    def _check_points(self) -> None:
        if any(worth < 0 for worth in self.points):
            raise Refusal("Points cannot be negative: a forfeit would earn more than playing.")
        for place, (better, worse) in enumerate(pairwise(self.points), 1):
            if worse > better:
                raise Refusal(
                    f"List points from first place down: place {place + 1} would earn more "
                    f"than place {place}."
                )
        if self.points and not self.points[0]:
            raise Refusal("First place must earn more than 0 points.")

    def _check_outcome_points(self) -> None:
        given = self.outcome_points
        if self.points:
            problem = "Give points for each place, or for a win, a draw and a loss, but not both."
        elif len(given) != 3:
            problem = f"Give three numbers, for a win, a draw and a loss, not {len(given)}."
        elif min(given) < 0:
            problem = "Points cannot be negative: a forfeit would earn more than playing."
        elif not given[0] >= given[1] >= given[2] or given[0] == given[2]:
            problem = "A win must earn more than a loss, and a draw must lie between the two."
        else:
            return
        raise Refusal(problem, "bad-setting", "outcome_points")
