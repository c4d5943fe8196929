from itertools import combinations
from math import comb

import pytest

from league.pairing import Round
from league.pairing.designs.catalogue import starters
from league.pairing.designs.constructions import repeat_free
from league.pairing.designs.rings import fields
from league.pairing.find_starters.attempt import attempt
from tests.league.pairing.plans import assert_valid, field_of, meetings, repeats


def numbered_from_one(design):
    return [Round(tuple(tuple(p + 1 for p in table) for table in tables)) for tables in design]


def name(starter):
    return f"{starter.players}-{starter.table_size}-{starter.rounds}"


@pytest.mark.parametrize("starter", starters(), ids=name)
def test_a_starter_develops_into_the_design_that_it_claims(starter):
    rounds = numbered_from_one(starter.develop())
    assert_valid(field_of(starter.players, starter.table_size), rounds)
    assert len(rounds) == starter.rounds
    assert {len(each.tables) for each in rounds} == {starter.players // starter.table_size}
    assert repeats(rounds) == starter.repeats
    if starter.repeats:
        assert len(meetings(rounds)) == comb(starter.players, 2)
    if starter.is_whist:
        assert set(meetings(rounds).values()) == {starter.table_size - 1}


@pytest.mark.parametrize("wanted", ["12-4-5", "12-4-11", "21-3-10", "24-4-7", "36-4-11"])
def test_the_script_finds_a_starter_again_from_its_seed(wanted):
    (starter,) = [starter for starter in starters() if name(starter) == wanted]
    assert attempt(starter.players, starter.table_size, starter.rounds, starter.seed) == starter


def test_the_script_finds_nothing_where_nothing_exists():
    assert not any(attempt(8, 4, 2, seed) for seed in range(5))


@pytest.mark.parametrize("size", range(2, 9))
def test_no_construction_repeats_a_meeting(size):
    for tables in range(1, 29):
        rounds = numbered_from_one(repeat_free(tables, size))
        assert_valid(field_of(tables * size, size), rounds)
        assert rounds
        assert repeats(rounds) == 0


@pytest.mark.parametrize(
    ("players", "size"),
    [
        (30, 2),
        *((n, 3) for n in range(9, 64, 6)),
        *((n, 4) for n in range(16, 89, 12)),
        (125, 5),
        (81, 9),
    ],
)
def test_in_a_perfect_design_every_pair_meets_once(players, size):
    rounds = numbered_from_one(repeat_free(players // size, size))
    assert len(meetings(rounds)) == comb(players, 2)
    assert repeats(rounds) == 0


@pytest.mark.parametrize("order", [2, 4, 7, 8, 9, 16, 25, 27])
def test_multiplication_in_a_field_distributes_over_addition(order):
    (field,) = fields(order)
    assert sorted(field.powers) == list(range(1, order))
    for a in range(order):
        for b, c in combinations(range(order), 2):
            assert field.times(a, field.add(b, c)) == field.add(
                field.times(a, b), field.times(a, c)
            )
