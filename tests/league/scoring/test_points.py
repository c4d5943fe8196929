from fractions import Fraction
from random import Random

import pytest

from league.errors import Refusal
from league.scoring import Finish, Match, Scheme, match_points
from tests.league.scoring.cases import listed, match


def points(order, *worth):
    return tuple(match_points(match(order), Scheme(listed(*worth))).values())


def test_the_default_is_the_share_of_opponents_beaten():
    assert points("A B C D") == listed(100, "200/3", "100/3", 0)
    assert points("A B=C D") == listed(100, 50, 50, 0)


def test_a_seat_is_worth_fifty_on_average_at_any_table():
    random = Random(1)
    for field in range(2, 31):
        finishes = tuple(Finish(str(seat), random.randint(1, field)) for seat in range(field))
        assert sum(match_points(Match("m", finishes), Scheme()).values()) == 50 * field


def test_tied_places_share_their_listed_points():
    assert points("A=B C=D E", 10, 8, 5) == listed(9, 9, "5/2", "5/2", 0)


def test_players_who_do_not_finish_score_nothing():
    assert points("A B? C?") == listed(100, 0, 0)
    assert points("A B? C?", 3, 2, 1) == listed(3, 0, 0)


def test_the_others_close_up_over_a_forfeit():
    finishes = (Finish("A", 1, forfeit=True), Finish("B", 2), Finish("C", 3))
    assert match_points(Match("m", finishes), Scheme()) == {"A": 0, "B": 100, "C": 50}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"points": listed(1, 2)}, "place 2 would earn more"),
        ({"points": listed(1, Fraction(-1))}, "negative"),
        ({"points": listed(0)}, "more than 0"),
        ({"tiebreaks": ("luck",)}, "'luck'. Choose from wins"),
        ({"tiebreaks": ("wins", "wins")}, "twice"),
        ({"rank_by": "median"}, "'median'"),
        ({"min_played": -1}, "attendance"),
        ({"drop_worst": -1}, "drop"),
    ],
)
def test_a_scheme_that_makes_no_sense_is_refused(choices, cause):
    with pytest.raises(Refusal, match=cause):
        Scheme(**choices)
