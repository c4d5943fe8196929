"""Knockout rounds that lead to one final table."""

from collections.abc import Sequence

from league.pairing.request import Request, Round, check_field, check_tables
from league.pairing.sizes import TableRule


def knockout(request: Request) -> tuple[Round, ...]:
    """One round, with the seeds dealt over the tables like a snake and any byes to the best."""
    away = request.absent.get(0, frozenset())
    seeds = [player for player in request.players if player not in away]
    sizes = _split(len(seeds), TableRule(request.table_size, request.min_table, request.max_table))
    byes = len(seeds) - sum(sizes)
    tables: list[list[int]] = [[] for _ in sizes]
    for index, player in enumerate(seeds[byes:]):
        lap, step = divmod(index, len(sizes))
        tables[-1 - step if lap % 2 else step].append(player)
    return (Round(tuple(map(tuple, tables)), tuple(seeds[:byes])),)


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
    """Half a full table from each table, and never too few for the game."""
    if len(sizes) == 1 and not byes:
        return 1
    return max(byes + sum(min(seats, rule.size // 2) for seats in sizes), rule.least)
