import pytest

from league.errors import Refusal
from league.pairing import Request, knockout_rounds, round_robin
from tests.league.pairing.plans import field_of


@pytest.mark.parametrize(
    ("players", "size", "options", "cause"),
    [
        (1, 4, {}, "players must be from 2 to 2,000, not 1"),
        (2001, 4, {"rounds": 1}, "players must be from 2 to 2,000"),
        (8, 0, {}, "table size must be from 2 to 30, not 0"),
        (8, 4, {"rounds": 0}, "rounds must be from 1 to 500"),
        (8, 4, {"rounds": 10**6}, "not 1,000,000"),
        (8, 4, {"cycles": 0}, "cycles must be from 1 to 20"),
        (8, 3, {"min_table": 4}, "at least 4"),
        (8, 6, {"max_table": 5}, "at most 5"),
        (8, 4, {"apart": frozenset({frozenset({1})})}, "two different players"),
        (8, 4, {"absent": {-1: frozenset({1})}}, "absence"),
        (1000, 2, {}, "at least 999 rounds"),
        (1000, 8, {}, "the limit is 200,000"),
        (2000, 4, {"rounds": 500}, "the limit is 200,000"),
    ],
)
def test_an_impossible_or_huge_request_is_refused_with_its_cause(players, size, options, cause):
    with pytest.raises(Refusal, match=cause):
        round_robin(field_of(players, size, **options))


def test_a_player_cannot_be_in_the_field_twice():
    with pytest.raises(Refusal, match="twice"):
        Request((1, 2, 2), 2)


def test_a_knockout_needs_two_players():
    with pytest.raises(Refusal, match="players"):
        knockout_rounds(1, 4)
