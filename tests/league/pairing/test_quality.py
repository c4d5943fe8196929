from itertools import combinations, product
from random import Random

import pytest

from league.pairing import Round, assess, round_robin
from tests.league.pairing.plans import field_of, owed_pairs, repeats


def summary(request):
    return assess(request, round_robin(request)).summary


def test_a_perfect_plan_says_so():
    assert summary(field_of(16, 4)) == "No pair meets twice. Everybody meets everybody."


def test_a_short_season_says_that_the_numbers_leave_pairs_unmet():
    assert summary(field_of(16, 4, rounds=4)) == (
        "No pair meets twice. 24 pairs never meet (the numbers force that)."
    )


def test_more_seats_than_tables_force_repeats():
    assert summary(field_of(8, 4, rounds=2)) == (
        "There are 4 repeat meetings (the numbers force that), and no pair meets more than twice. "
        "8 pairs never meet (the numbers force that)."
    )


def test_avoidable_repeats_are_not_called_forced():
    same = Round(((1, 2), (3, 4)))
    quality = assess(field_of(4, 2), [same, same])
    assert (quality.repeats, quality.forced_repeats, quality.most_meetings) == (2, 0, 2)
    assert (quality.unmet_pairs, quality.forced_unmet) == (4, 2)
    assert quality.summary.endswith("4 pairs never meet (the numbers force at least 2).")


def test_those_who_left_and_those_who_may_not_meet_are_not_unmet():
    request = field_of(
        4,
        2,
        history=(Round(((1, 9), (2, 3))),),
        apart=frozenset({frozenset((1, 2))}),
        sites={3: "A", 4: "B"},
    )
    assert assess(request, []).unmet_pairs == 3


@pytest.mark.parametrize("seed", range(16))
def test_no_seating_beats_what_is_called_forced(seed):
    chance = Random(seed)
    players = chance.randint(5, 6)
    past = chance.sample(range(1, 9), 6)
    history = (Round((tuple(past[:3]), tuple(past[3:]))),) * (seed % 3)
    request = field_of(players, 3, history=history)
    everyone = set(request.players)
    seatings = [
        Round(((1, *others), tuple(everyone - {1, *others})))
        for seats in {2, players - 4}
        for others in combinations(everyone - {1}, seats)
    ]
    plans = list(product(seatings, repeat=chance.randint(1, 3)))
    plan = chance.choice(plans)
    quality = assess(request, plan)
    assert quality.repeats == repeats(history + plan)
    assert quality.unmet_pairs == len(owed_pairs(request, plan))
    assert quality.forced_repeats <= min(repeats(history + other) for other in plans)
    assert quality.forced_unmet <= min(len(owed_pairs(request, other)) for other in plans)
