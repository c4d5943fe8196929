"""Scores for and against."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from league.scoring.matches import Match


class Scores(NamedTuple):
    scored: Fraction = Fraction(0)
    conceded: Fraction = Fraction(0)

    @property
    def difference(self) -> Fraction:
        return self.scored - self.conceded


def scores_for_and_against(matches: Iterable[Match]) -> defaultdict[str, Scores]:
    """Each player's total scores for and against.

    The score against is the mean of the other sides', so that table sizes make no difference. A
    match counts only if the player and an opponent both have a score. A forfeit has none.
    """
    totals: defaultdict[str, Scores] = defaultdict(Scores)
    for match in matches:
        scores = {
            f.player: f.score for f in match.finishes if f.score is not None and not f.forfeit
        }
        side_size = match.side_size
        if opponents := len(scores) - side_size:
            in_all = sum(scores.values())
            for player, own in scores.items():
                scored, conceded = totals[player]
                against = Fraction(in_all - own * side_size, opponents)
                totals[player] = Scores(scored + own, conceded + against)
    return totals
