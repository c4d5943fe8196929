"""Requests to try, and what must hold of every plan, worked out without the code under test."""

from collections import Counter
from itertools import combinations

from league.pairing import Request


def field_of(players, table_size, **options):
    return Request(tuple(range(1, players + 1)), table_size, **options)


def meetings(rounds):
    return Counter(
        frozenset(pair)
        for each in rounds
        for table in each.tables
        for pair in combinations(table, 2)
    )


def repeats(rounds):
    return sum(count - 1 for count in meetings(rounds).values())


def may_meet(request, a, b):
    sites = {request.sites[player] for player in (a, b) if player in request.sites}
    return len(sites) < 2 and frozenset((a, b)) not in request.apart


def owed_pairs(request, rounds):
    met = meetings((*request.history, *rounds))
    pairs = combinations(request.players, 2)
    return [p for p in pairs if may_meet(request, *p) and met[frozenset(p)] < request.cycles]


def short_seats(rounds):
    return [
        player
        for each in rounds
        for table in each.tables
        if len(table) < max(map(len, each.tables))
        for player in table
    ]


def first_seats(rounds):
    return [table[0] for each in rounds for table in each.tables]


def byes(rounds):
    return [player for each in rounds for player in each.byes]


def spread(request, turns):
    counts = [turns.count(player) for player in request.players]
    return max(counts) - min(counts)


def assert_valid(request, rounds):
    for index, each in enumerate(rounds):
        present = set(request.players) - request.absent.get(index, frozenset())
        seated = [player for table in each.tables for player in table]
        assert sorted([*seated, *each.byes]) == sorted(present)
        for table in each.tables:
            assert 2 <= len(table) <= (request.max_table or len(present))
            assert all(may_meet(request, a, b) for a, b in combinations(table, 2))
        if not request.sites and each.tables:
            sizes = [len(table) for table in each.tables]
            assert max(sizes) - min(sizes) <= 1
            assert min(sizes) >= min(request.min_table, len(present))
