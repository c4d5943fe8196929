from dataclasses import replace
from random import Random

import pytest

from league.pairing import Round, swiss
from tests.league.pairing.plans import (
    assert_valid,
    byes,
    field_of,
    first_seats,
    repeats,
    short_seats,
    spread,
)


def tables(request):
    (only,) = swiss(request)
    return [sorted(table) for table in only.tables]


def season(request, rounds):
    """Play Swiss rounds, with the standings shaken a little after each."""
    chance = Random(1)
    for _ in range(rounds):
        seated = swiss(request)
        assert_valid(request, seated)
        players = sorted(request.players, key=lambda p: p + 12 * chance.random())
        request = replace(request, players=tuple(players), history=request.history + seated)
    return request.history


def test_the_first_round_follows_the_standings():
    request = replace(field_of(7, 4), players=(7, 6, 5, 4, 3, 2, 1))
    assert tables(request) == [[4, 5, 6, 7], [1, 2, 3]]


def test_a_repeat_is_avoided_by_the_smallest_move():
    history = (Round(((1, 2), (3, 8), (4, 7), (5, 6))),)
    assert tables(field_of(8, 2, history=history)) == [[1, 3], [2, 4], [5, 7], [6, 8]]


def test_the_bye_goes_to_the_lowest_who_has_not_had_one():
    history = (Round(((1, 3), (2, 4)), (5,)),)
    assert swiss(field_of(5, 2, history=history))[0].byes == (4,)


@pytest.mark.parametrize(("players", "size", "rounds"), [(21, 2, 9), (38, 4, 6), (60, 5, 4)])
def test_a_season_has_no_repeats_and_is_fair(players, size, rounds):
    request = field_of(players, size)
    played = season(request, rounds)
    assert repeats(played) == 0
    assert spread(request, byes(played)) <= 1
    assert spread(request, short_seats(played)) <= 2
    assert spread(request, first_seats(played)) <= 3


def test_tables_stay_close_in_the_standings():
    request = field_of(200, 4)
    request = replace(request, history=swiss(request))
    assert max(table[-1] - table[0] for table in tables(request)) < 24


def test_sites_and_pairs_kept_apart_come_before_the_standings():
    sites = {player: "AB"[player % 2] for player in range(1, 17)}
    request = field_of(16, 4, sites=sites, apart=frozenset({frozenset((1, 7))}))
    assert sorted(tables(request)) == [
        [1, 3, 5, 9],
        [2, 4, 6, 8],
        [7, 11, 13, 15],
        [10, 12, 14, 16],
    ]
