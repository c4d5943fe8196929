"""Matches and seasons that can be read at a glance."""

from fractions import Fraction
from itertools import count

from league.scoring import Finish, Match, Scheme, rank

_ids = count(1)


def match(order):
    """'A B=C D? E!' is A first, B and C level, D not finishing and E forfeiting."""
    finishes = []
    for place, level in enumerate(order.split(), 1):
        for player in level.split("="):
            placed = None if player[-1] in "?!" else place
            finishes.append(Finish(player.rstrip("?!"), placed, forfeit=player.endswith("!")))
    return Match(f"m{next(_ids)}", tuple(finishes))


def listed(*points):
    return tuple(map(Fraction, points))


def table(entrants, orders, adjustments=None, **scheme):
    return rank(list(entrants), [match(o) for o in orders], Scheme(**scheme), adjustments or {})


def ranks(standings):
    return " ".join(f"{row.rank}{row.player}" for row in standings)


def random_season(random, players, matches):
    """Matches of every size and ending, with many ties."""
    season = []
    for number in range(matches):
        seats = random.sample(players, random.randint(2, min(len(players), 6)))
        finishes = (
            Finish(
                player,
                random.choice([None, 1, 1, 2, 2, 3, 4]),
                Fraction(random.randint(0, 2)),
                forfeit=random.random() < 0.1,
            )
            for player in seats
        )
        season.append(Match(f"m{number}", tuple(finishes)))
    return season
