"""Round robins and Swiss rounds, seated greedily."""

from collections import Counter
from itertools import combinations

from league.pairing.request import MAX_ROUNDS, Request, Round
from league.pairing.sizes import TableRule


def round_robin(request: Request) -> tuple[Round, ...]:
    met = Counter(pair for each in request.history for pair in each.meetings())
    pairs = list(combinations(sorted(request.players), 2))
    plan: list[Round] = []
    while len(plan) < (MAX_ROUNDS if request.rounds is None else request.rounds):
        if request.rounds is None and all(met[pair] >= request.cycles for pair in pairs):
            break
        plan.append(_seat(request, len(plan), met))
        met.update(plan[-1].meetings())
    return tuple(plan)


def swiss(request: Request) -> tuple[Round, ...]:
    return (_seat(request, 0, Counter(p for each in request.history for p in each.meetings())),)


def _seat(request: Request, index: int, met: Counter[tuple[int, int]]) -> Round:
    left = [p for p in request.players if p not in request.absent.get(index, ())]
    tables = []
    for seats in TableRule(request.table_size, request.min_table, request.max_table).split(
        len(left)
    ):
        table = list(min(combinations(left, 2), key=lambda pair: met[min(pair), max(pair)]))
        left = [p for p in left if p not in table]
        while len(table) < seats:
            table.append(min(left, key=lambda p: sum(met[min(p, q), max(p, q)] for q in table)))
            left.remove(table[-1])
        tables.append(tuple(table))
    return Round(tuple(tables), tuple(left))
