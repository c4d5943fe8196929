"""The order of the seats at each table, above all who sits first."""

from collections import Counter
from collections.abc import Sequence

from league.pairing.prices import WHOLE
from league.pairing.request import Request, Round


def order_seats(request: Request, rounds: Sequence[Round]) -> tuple[Round, ...]:
    """Share the first seat as evenly as the tables allow, and vary the others.

    A table that was in the old plan keeps its order unless its first seat has to change hands.
    """
    old = [{frozenset(table): table for table in each.tables} for each in request.previous]
    old += [{}] * len(rounds)
    before = [
        old[index].get(frozenset(table), ())
        for index, each in enumerate(rounds)
        for table in each.tables
    ]
    tables = [table for each in rounds for table in each.tables]
    firsts = _first_seats(tables, before, _leads(request.history, rounds))
    sat = Counter(
        (player, seat)
        for each in request.history
        for table in each.tables
        for seat, player in enumerate(table)
    )
    ordered = []
    for table, was, first in zip(tables, before, firsts, strict=True):
        seats = [first, *(player for player in was if player != first)]
        while len(seats) < len(table):
            waiting = (player for player in table if player not in seats)
            seats.append(min(waiting, key=lambda player: sat[player, len(seats)]))
        sat.update((player, seat) for seat, player in enumerate(seats))
        ordered.append(tuple(seats))
    remaining = iter(ordered)
    return tuple(Round(tuple(next(remaining) for _ in each.tables), each.byes) for each in rounds)


def _leads(history: Sequence[Round], rounds: Sequence[Round]) -> Counter[int]:
    """Each player's first seats so far, less their share of all the rounds that they are in."""
    leads: Counter[int] = Counter()
    for each in (*history, *rounds):
        present = [*each.byes, *(player for table in each.tables for player in table)]
        for player in present:
            leads[player] -= len(each.tables) * WHOLE // len(present)
    for table in (table for each in history for table in each.tables if table):
        leads[table[0]] += WHOLE
    return leads


def _first_seats(
    tables: list[tuple[int, ...]], before: list[tuple[int, ...]], leads: Counter[int]
) -> list[int]:
    """An optimal semi-matching: start greedily, then pass seats down chains of tables."""
    held: dict[int, list[int]] = {player: [] for table in tables for player in table}
    firsts = []
    for index, table in enumerate(tables):
        firsts.append(before[index][0] if before[index] else min(table, key=leads.__getitem__))
        held[firsts[-1]].append(index)
        leads[firsts[-1]] += WHOLE
    improved = True
    while improved:
        improved = False
        stuck: set[int] = set()
        for giver in sorted(held, key=leads.__getitem__, reverse=True):
            for index, taker in _chain(giver, tables, held, leads, stuck):
                held[firsts[index]].remove(index)
                held[taker].append(index)
                leads[firsts[index]] -= WHOLE
                leads[taker] += WHOLE
                firsts[index], improved = taker, True
    return firsts


def _chain(
    giver: int,
    tables: list[tuple[int, ...]],
    held: dict[int, list[int]],
    leads: Counter[int],
    stuck: set[int],
) -> list[tuple[int, int]]:
    """The (table, taker) steps that pass a first seat from `giver` to someone well behind.

    If there are none, everyone reached joins `stuck`: they are no use to a lesser giver either.
    """
    reached: dict[int, list[tuple[int, int]]] = {giver: []}
    queue = [] if giver in stuck else [giver]
    for player in queue:
        for index in held[player]:
            for taker in tables[index]:
                if taker not in reached and taker not in stuck:
                    reached[taker] = [*reached[player], (index, taker)]
                    if leads[giver] - leads[taker] > WHOLE:
                        return reached[taker]
                    queue.append(taker)
    stuck.update(queue)
    return []
