import hashlib
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.pairing import Request, round_robin
from tests.league.pairing.plans import (
    assert_valid,
    byes,
    field_of,
    first_seats,
    meetings,
    owed_pairs,
    repeats,
    short_seats,
    spread,
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    players=st.integers(2, 19),
    size=st.integers(2, 8),
    rounds=st.none() | st.integers(1, 8),
    seed=st.integers(),
)
def test_any_field_gets_a_valid_and_fair_plan(players, size, rounds, seed):
    request = field_of(players, size, rounds=rounds, seed=seed)
    plan = round_robin(request)
    assert_valid(request, plan)
    assert {len(each.tables) for each in plan} == {
        players // 2 if size == 2 else -(-players // size)
    }
    assert len(plan) == rounds or (rounds is None and not owed_pairs(request, plan))
    assert spread(request, first_seats(plan)) <= 1
    assert spread(request, byes(plan)) <= 1
    assert spread(request, short_seats(plan)) <= 2


@pytest.mark.parametrize(
    ("players", "size", "record"),
    [
        (15, 3, 7),
        (18, 3, 8),
        (20, 4, 5),
        (28, 4, 9),
        (32, 4, 10),
        (30, 5, 6),
        (42, 6, 7),
        (64, 8, 9),
    ],
)
def test_no_pair_meets_twice_in_a_season_up_to_the_record(players, size, record):
    for rounds in range(1, record + 1):
        plan = round_robin(field_of(players, size, rounds=rounds, seed=rounds))
        assert (len(plan), repeats(plan)) == (rounds, 0)


@pytest.mark.parametrize(
    ("players", "size", "record"),
    [
        (8, 4, 3),
        (12, 4, 5),
        (15, 4, 5),
        (20, 4, 7),
        (24, 4, 8),
        (20, 5, 6),
        (18, 6, 4),
        (24, 6, 6),
        (30, 6, 7),
    ],
)
def test_everybody_meets_in_as_few_rounds_as_the_record(players, size, record):
    request = field_of(players, size)
    plan = round_robin(request)
    assert (len(plan), owed_pairs(request, plan)) == (record, [])


@pytest.mark.parametrize("players", [2, 3, 6, 7, 20, 21])
def test_tables_of_two_get_the_circle_with_a_rotating_bye(players):
    request = field_of(players, 2)
    plan = round_robin(request)
    assert (len(meetings(plan)), repeats(plan)) == (comb(players, 2), 0)
    assert sorted(byes(plan)) == list(request.players) * (players % 2)


@pytest.mark.parametrize(
    ("players", "size", "cycles"),
    [(7, 2, 2), (9, 3, 3), (12, 3, 2), (8, 4, 3), (12, 4, 3), (15, 4, 2), (16, 4, 2), (20, 4, 3)],
)
def test_in_several_cycles_every_pair_meets_equally_often(players, size, cycles):
    met = meetings(round_robin(field_of(players, size, cycles=cycles)))
    assert list(met.values()) == [cycles] * comb(players, 2)


@pytest.mark.parametrize(
    ("players", "rounds", "times"), [(16, 7, {1, 2}), (12, 11, {3}), (16, 12, {2, 3})]
)
def test_the_repeats_of_a_long_season_are_spread_evenly(players, rounds, times):
    met = meetings(round_robin(field_of(players, 4, rounds=rounds)))
    assert (len(met), set(met.values())) == (comb(players, 2), times)


@pytest.mark.parametrize(
    ("players", "most", "sizes", "resting"),
    [
        (3, 8, [3], 0),
        (7, 8, [7], 0),
        (9, 8, [4, 5], 0),
        (7, 5, [5], 2),
        (11, 5, [5, 5], 1),
        (6, 4, [4], 2),
    ],
)
def test_a_game_for_four_or_more_gets_fewer_and_larger_tables(players, most, sizes, resting):
    request = field_of(players, 4, min_table=4, max_table=most)
    plan = round_robin(request)
    for each in plan:
        assert (sorted(map(len, each.tables)), len(each.byes)) == (sizes, resting)
    assert not owed_pairs(request, plan)
    assert spread(request, byes(plan)) <= 1


def test_a_spare_round_is_used_to_part_a_pair_that_the_shortest_plan_keeps_together():
    met = meetings(round_robin(field_of(12, 4, rounds=6)))
    assert (len(met), max(met.values())) == (comb(12, 2), 3)


def test_a_large_uneven_field_has_no_repeats_and_shares_its_short_tables():
    request = field_of(299, 7, rounds=10)
    plan = round_robin(request)
    assert_valid(request, plan)
    assert repeats(plan) == 0
    assert spread(request, short_seats(plan)) <= 1


def test_players_may_have_any_numbers_in_any_order():
    players = (-3, 10**12, 7, 0, 41, 5, 6, 99, 8)
    plan = round_robin(Request(players, 3))
    assert_valid(Request(players, 3), plan)
    assert plan == round_robin(Request(players[::-1], 3))


def test_another_seed_gives_another_plan():
    assert len({round_robin(field_of(16, 4, seed=seed)) for seed in (-1, 0, 1)}) == 3


def test_a_seed_gives_the_recorded_plan_on_any_machine():
    plan = round_robin(field_of(14, 4, rounds=6, seed=7))
    assert hashlib.sha256(repr(plan).encode()).hexdigest()[:16] == "414d7de25160b888"
