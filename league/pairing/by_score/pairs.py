"""Tables of two, by a matching of least cost. Whoever is left unmatched has a bye."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from heapq import heappop, heappush

import rustworkx

from league.pairing.by_score.groups import Groups
from league.pairing.designs import Tables
from league.pairing.dice import Dice
from league.pairing.field import Field

Pair = tuple[int, int]
Costs = Mapping[Pair, int]

EVERY_PAIR = 128
"""In a larger field, a player's opponent is first sought among those nearby."""
NEARBY = 12
"""How many unmet players to consider up the standings, and down. A repeat widens the search."""

# Each cost outweighs those below it. The library's numbers have 127 bits, and it needs a few.
CLASH = 1 << 112
EARLIER_BYE = 1 << 105
REPEAT = 1 << 100
EARLIER_MEETING = 1 << 93
LEVEL_OF_BYE = 1 << 84
MIXING = 1 << 52
RANK_OF_BYE = 1 << 45
SAME_SEAT = 1 << 39
RANK_GAP = 1 << 26
LOT = 1 << 22
"""The range of a random cost for each pair, so that the library never has to break a tie."""
MOST_COUNTED = 15
"""The cap on counts of earlier byes, meetings and first seats. `FAR` caps gaps in rank."""
FAR = 63


def pairings(field: Field, groups: Groups) -> Iterator[Tables]:
    """Every way to pair the round with as few byes as can be, the best first."""
    present = field.present(0)
    reach = NEARBY if len(present) > EVERY_PAIR else len(present)
    while True:
        costs = _costs(field, groups, _candidates(field, present, reach))
        best = _cheapest(costs)
        if reach >= len(present) or all(_is_fresh(field, *pair) for pair in best):
            break
        reach *= 4
    for pairs in _in_order(costs, best):
        resting = set(present).difference(*pairs)
        yield [*map(list, pairs), *([player] for player in sorted(resting))]


def _is_fresh(field: Field, a: int, b: int) -> bool:
    return not field.met[a][b] and b not in field.barred[a]


def _candidates(field: Field, present: list[int], reach: int) -> list[Pair]:
    """The pairs to consider: each player with those up to `reach` unmet opponents either way."""
    found = set()
    for index, a in enumerate(present):
        for others in (present[index + 1 :], reversed(present[:index])):
            fresh = 0
            for b in others:
                if field.same_site(a, b):
                    found.add((a, b) if a < b else (b, a))
                    fresh += _is_fresh(field, a, b)
                    if fresh == reach:
                        break
    return sorted(found)


def _costs(field: Field, groups: Groups, pairs: Iterable[Pair]) -> Costs:
    """What each pair's meeting costs, less the two byes that it saves."""
    dice, level, leads = Dice(field.request.seed), groups.level, _first_seat_leads(field)
    bye = [
        EARLIER_BYE * min(groups.byes[player], MOST_COUNTED)
        + LEVEL_OF_BYE * level[player]
        + RANK_OF_BYE * min(field.size - player, FAR)
        for player in range(field.size)
    ]
    return {
        (a, b): CLASH * (b in field.barred[a])
        + REPEAT * (field.met[a][b] > 0)
        + EARLIER_MEETING * min(field.met[a][b], MOST_COUNTED)
        + MIXING * groups.mixing(level[a], level[b])
        + SAME_SEAT * min(max(0, leads[a] * leads[b]), MOST_COUNTED)
        + RANK_GAP * min(b - a, FAR) ** 2
        + dice.below(LOT)
        - bye[a]
        - bye[b]
        for a, b in pairs
    }


def _first_seat_leads(field: Field) -> list[int]:
    """How many more times each player has sat first than second."""
    leads = [0] * field.size
    for past in field.request.history:
        for table in past.tables:
            for player, lead in zip(table, (1, -1), strict=False):
                if player in field.number:
                    leads[field.number[player]] += lead
    return leads


def _cheapest(costs: Costs) -> list[Pair]:
    """Of the matchings with the most pairs, the one that costs least."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    dearest = max(costs.values(), default=0)
    graph.extend_from_weighted_edge_list([(a, b, dearest + 1 - c) for (a, b), c in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def _in_order(costs: Costs, best: list[Pair]) -> Iterator[list[Pair]]:
    """Every matching, cheapest first, by Lawler's method.

    Any other matching keeps the first few pairs of a known one, and lacks the next.
    """
    queue: list[tuple[int, list[Pair], list[Pair], list[Pair]]] = [(0, [], best, [])]
    while queue:
        _, kept, free, banned = heappop(queue)
        yield kept + free
        for pair in free:
            rest = _cheapest(_without(costs, kept, [*banned, pair]))
            if len(kept) + len(rest) == len(best):
                total = sum(costs[each] for each in kept + rest)
                heappush(queue, (total, kept, rest, [*banned, pair]))
            kept = [*kept, pair]


def _without(costs: Costs, kept: Iterable[Pair], banned: Collection[Pair]) -> Costs:
    taken = {player for pair in kept for player in pair}
    return {
        pair: cost for pair, cost in costs.items() if taken.isdisjoint(pair) and pair not in banned
    }
