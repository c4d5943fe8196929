"""Every player's rating after each of their matches, and how to recompute it from any moment."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from league.scoring import Rating, rate
from league.seasons.domain.matches import for_rating
from league.seasons.domain.state import SeasonState


class RatingPoint(msgspec.Struct, frozen=True, array_like=True, gc=False):
    match: str
    played_at: int
    mu: float
    sigma: float

    @property
    def exact(self) -> Rating:
        return Rating(self.mu, self.sigma)

    @property
    def rating(self) -> int:
        return self.exact.shown


History = Mapping[str, Sequence[RatingPoint]]
"""By player, oldest first. It is never changed in place, so that threads can share it."""


def points_before(points: Sequence[RatingPoint], moment: int) -> int:
    return bisect_left(points, moment, key=lambda point: point.played_at)


def points_since(history: History, moment: int) -> int:
    later = (points for points in history.values() if points[-1].played_at >= moment)
    return sum(len(points) - points_before(points, moment) for points in later)


def redone(history: History, since: int, seasons: Iterable[SeasonState]) -> History:
    """Keep what came before `since`, and rate again every match of the seasons from then on.

    A rating depends only on earlier matches, so this gives exactly what starting afresh would.
    """
    lines = dict(history)
    for who, points in history.items():
        if points[-1].played_at >= since:
            lines[who] = points[: points_before(points, since)]
    matches = [
        (result, state)
        for state in seasons
        for result in state.results.values()
        if result.played_at >= since and result.status == "counted"
    ]
    matches.sort(key=lambda match: (match[0].played_at, match[1].id, match[0].version))
    added: dict[str, list[RatingPoint]] = {}
    for result, state in matches:
        if match := for_rating(state, result):
            players = (each.player for each in match.finishes)
            before = {
                who: line[-1].exact for who in players if (line := added.get(who) or lines.get(who))
            }
            for who, rating in rate(match, before).items():
                point = RatingPoint(match.id, result.played_at, rating.mu, rating.sigma)
                added.setdefault(who, []).append(point)
    lines |= {who: [*lines.get(who, ()), *points] for who, points in added.items()}
    return {who: points for who, points in lines.items() if points}
