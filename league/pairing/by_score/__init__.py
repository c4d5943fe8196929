"""A Swiss round that keeps score groups together, and leaves room for the rounds to come.

At tables of 2, each of these aims outweighs all that follow it:

1. Sites, and pairs kept apart, are respected.
2. The bye goes to somebody who has had the fewest.
3. No pair meets again, in this round or (see `outlook`) in a later one.
4. The bye goes to the lowest score.
5. The leaders meet each other.
6. The gaps in score add up to as little as they can.
7. First seats are shared out, and neighbours in the standings meet.

At larger tables, the standings are cut into tables and improved by swaps, with the same aims.
There, sharing out the short tables matters more than avoiding repeats.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from league.errors import Refusal
from league.pairing.by_score.groups import Groups
from league.pairing.by_score.outlook import looking_ahead
from league.pairing.by_score.pairs import pairings
from league.pairing.by_score.tables import seatings
from league.pairing.designs import Tables
from league.pairing.field import Field
from league.pairing.parts import merged, separate_sites
from league.pairing.request import APART, Request, Round

STEPS = 40_000
"""The steps of each search. Sites share them if there are more than `FULL_EFFORT` players."""
FULL_EFFORT = 64


def by_score(request: Request, scores: Mapping[int, Fraction]) -> Round:
    request = replace(request, cycles=1, previous=(), rounds=1)
    # The standings may put somebody who has played too little below others with fewer points.
    players = sorted(request.players, key=scores.__getitem__, reverse=True)
    sites = separate_sites(request, players)
    parts = []
    for site in sites:
        field = Field(request, site)
        steps = STEPS * min(max(FULL_EFFORT, len(site)), len(players)) // len(players)
        parts.append(_seat(field, Groups(field, scores), min(steps, 60 * len(site) ** 3)))
    return merged(parts)


def _seat(field: Field, groups: Groups, steps: int) -> Round:
    options: Iterator[Tables] = (
        pairings(field, groups) if field.rule.size == 2 else seatings(field, groups, steps)
    )
    tables = looking_ahead(field, groups, options, steps)
    if field.request.strict and groups.merit(tables).clashes:
        raise Refusal(APART)
    return field.named(sorted(tables))
