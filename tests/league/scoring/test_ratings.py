from itertools import combinations
from random import Random

import pytest

from league.scoring import NEW_RATING, Finish, Match, Rating, rate
from tests.league.scoring.cases import match


@pytest.mark.parametrize("field", range(2, 31))
def test_among_equals_a_better_place_never_earns_less(field):
    random = Random(field)
    for _ in range(20):
        equal = Rating(random.uniform(0, 50), random.uniform(0.5, 9))
        worst = random.randint(1, field)
        places = {str(seat): random.choice([None, *range(1, worst + 1)]) for seat in range(field)}
        others = {p: Rating(random.uniform(0, 50), 4) for p in places if random.random() < 0.2}
        after = rate(
            Match("m", tuple(Finish(player, place) for player, place in places.items())),
            dict.fromkeys(places, equal) | others,
        )
        equals = sorted((places[p] or 99, p) for p in places if p not in others)
        for (place, one), (later_place, other) in combinations(equals, 2):
            if place < later_place:
                assert after[one].mu > after[other].mu
                assert after[one].shown >= after[other].shown
            else:
                assert after[one].mu == pytest.approx(after[other].mu, abs=1e-9)
                assert after[one].shown == after[other].shown


def test_joint_winners_are_rated_above_third_place():
    after = rate(match("A=B C D E"), {})
    assert after["A"].shown == after["B"].shown > after["C"].shown > after["D"].shown


def test_a_win_raises_the_shown_rating_and_a_defeat_lowers_it():
    after = rate(match("A B"), {})
    assert after["A"].shown > NEW_RATING.shown == 1500 > after["B"].shown


def test_a_draw_moves_the_underdog_up_and_the_favourite_down():
    after = rate(match("A=B"), {"A": Rating(35, 3), "B": Rating(20, 3)})
    assert 20 < after["B"].mu < after["A"].mu < 35


def test_a_forfeit_is_not_rated_and_a_walkover_rates_nobody():
    assert rate(match("A B C!"), {}) == rate(match("A B"), {})
    assert rate(match("A B!"), {}) == {}


def test_one_big_race_does_not_fix_a_rating_for_good():
    winner = rate(match(" ".join(map(str, range(30)))), {})["0"]
    assert winner.sigma > 0.85 * NEW_RATING.sigma
    assert winner.mu < NEW_RATING.mu + NEW_RATING.sigma


def test_the_order_in_which_finishes_are_listed_changes_nothing():
    before = {player: Rating(20 + index * 1.7, 5) for index, player in enumerate("ABCDE")}
    result = match("A=B=C D=E")
    assert rate(result, before) == rate(Match("m", result.finishes[::-1]), before)


def test_ratings_find_the_true_order_of_skill():
    random = Random(1)
    ratings = {}
    for _ in range(400):
        seats = sorted(random.sample(range(6), 4), key=lambda skill: -random.gauss(skill, 1.5))
        ratings |= rate(match(" ".join(map(str, seats))), ratings)
    assert sorted(ratings, key=lambda player: ratings[player].mu) == list("012345")
