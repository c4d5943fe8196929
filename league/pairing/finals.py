"""Knockout rounds that lead to one final table.

Table sizes do not bend to sites: a round that cannot keep the sites apart is refused.
"""

from collections.abc import Sequence

from league.errors import Refusal
from league.pairing.field import Field
from league.pairing.request import Request, Round, check_field, check_tables
from league.pairing.sizes import TableRule


def knockout(request: Request) -> tuple[Round, ...]:
    """One round. The best seeds get any byes, and the rest are dealt to tables in snake order."""
    away = request.absent.get(0, frozenset())
    seeds = [player for player in request.players if player not in away]
    sizes = _split(len(seeds), request.rule)
    byes = len(seeds) - sum(sizes)
    tables: list[list[int]] = [[] for _ in sizes]
    for index, player in enumerate(seeds[byes:]):
        lap, step = divmod(index, len(sizes))
        tables[-1 - step if lap % 2 else step].append(player)
    if request.apart or request.sites:
        _untangle(request, tables)
    return (Round(tuple(map(tuple, tables)), tuple(seeds[:byes])),)


def _untangle(request: Request, tables: list[list[int]]) -> None:
    """Swap each player who may not sit where they are with the nearest seed that helps.

    The sizes of the tables never change, or the knockout would not end when it was said to.
    """
    field = Field(request)
    seated = [field.numbered(table) for table in tables]
    table_of = {seed: table for table in seated for seed in table}

    def gain(mover: int, other: int) -> int:
        barred, here, there = field.barred[mover], table_of[mover], table_of[other]
        return len(barred.intersection(here)) - len(barred.intersection(there) - {other})

    def swap_somebody() -> bool:
        swapped = False
        for a in sorted(table_of, reverse=True):
            if field.barred[a].intersection(table_of[a]):
                for b in sorted(table_of, key=lambda seed: abs(seed - a)):
                    if table_of[a] is not table_of[b] and gain(a, b) + gain(b, a) > 0:
                        here, there = table_of[a], table_of[b]
                        here[here.index(a)], there[there.index(b)] = b, a
                        table_of[a], table_of[b], swapped = there, here, True
                        break
        return swapped

    while swap_somebody():
        pass
    if any(field.barred[seed].intersection(table) for seed, table in table_of.items()):
        raise Refusal(
            "No seating was found for the knockout's tables that keeps each to one site and "
            "parts every pair kept apart."
        )
    tables[:] = [[field.players[seed] for seed in sorted(table)] for table in seated]


def survivors(
    tables: Sequence[Sequence[int]],
    byes: Sequence[int],
    table_size: int,
    min_table: int = 1,
    max_table: int | None = None,
) -> tuple[int, ...]:
    """Who goes on from tables given in finishing order: byes, then winners, then runners-up.

    After the final table that is its winner alone.
    """
    check_tables(table_size, min_table, max_table)
    sizes = [len(table) for table in tables]
    places = range(max(sizes, default=0))
    ranked = [*byes, *(table[place] for place in places for table in tables if place < len(table))]
    return tuple(ranked[: _going_on(sizes, len(byes), TableRule(table_size, min_table, max_table))])


def knockout_rounds(
    players: int, table_size: int, min_table: int = 1, max_table: int | None = None
) -> int:
    """How many rounds a knockout takes, the final included."""
    check_field(players)
    check_tables(table_size, min_table, max_table)
    rule = TableRule(table_size, min_table, max_table)
    rounds = 0
    while players > 1:
        sizes = _split(players, rule)
        players = _going_on(sizes, players - sum(sizes), rule)
        rounds += 1
    return rounds


def _split(players: int, rule: TableRule) -> tuple[int, ...]:
    if rule.size == 2 and players > 2:
        # The classic bracket: byes in the first round leave a power of two for the second.
        return (2,) * (players - (1 << ((players - 1).bit_length() - 1)))
    return rule.split(players)


def _going_on(sizes: Sequence[int], byes: int, rule: TableRule) -> int:
    """How many go on: half a full table from each table, but never too few for the game."""
    if len(sizes) == 1 and not byes:
        return 1
    return max(byes + sum(min(seats, rule.size // 2) for seats in sizes), rule.least)
