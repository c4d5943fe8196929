from fractions import Fraction

import pytest

from league.errors import Refusal
from league.scoring import (
    Finish,
    HeadToHead,
    Match,
    competition_places,
    head_to_head,
    places_from_hands,
)
from tests.league.scoring.cases import match


def test_a_tie_uses_up_the_places_that_it_covers():
    assert competition_places([3, 2, None, 2, 1]) == (4, 2, None, 2, 1)


def test_a_hand_gives_a_point_for_each_seat_outlasted_and_half_for_a_tie():
    assert places_from_hands([{"A": 1, "B": 2, "C": 2}, {"A": 2, "B": 3, "C": 1}]) == (
        Finish("A", 1, Fraction(3)),
        Finish("C", 2, Fraction(5, 2)),
        Finish("B", 3, Fraction(1, 2)),
    )


@pytest.mark.parametrize(
    ("hands", "places"),
    [
        ([{"A": 1, "B": 2}, {"A": 2, "B": 1}], {"B": 1, "A": 2}),
        ([{"A": 1, "B": 1}], {"A": 1, "B": 1}),
        ([{"A": 1, "B": 2}, {"A": 1, "C": 2}], {"A": 1, "C": 2, "B": 3}),
    ],
)
def test_the_last_hand_breaks_ties(hands, places):
    assert {finish.player: finish.place for finish in places_from_hands(hands)} == places


def test_head_to_head_counts_every_opponent_at_the_table():
    matches = [match(order) for order in ("A B C", "B A=C", "C A! B!", "B C")]
    assert head_to_head("A", matches) == {"B": HeadToHead(1, 0, 1), "C": HeadToHead(1, 1, 1)}


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Finish("A", 0), "count from 1"),
        (lambda: Match("m", (Finish("A", 1),)), "at least 2 players"),
        (lambda: match("A B A"), "twice"),
        (lambda: places_from_hands([]), "at least one hand"),
        (lambda: places_from_hands([{"A": 1}]), "Hand 1 needs"),
        (lambda: places_from_hands([{"A": 0, "B": 1}]), "count from 1"),
    ],
)
def test_an_impossible_result_is_refused(build, cause):
    with pytest.raises(Refusal, match=cause):
        build()
