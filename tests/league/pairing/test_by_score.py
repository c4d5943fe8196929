"""Swiss rounds by score. Small fields are checked against every seating that they have."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from league.errors import Refusal
from league.pairing import Round, assess, swiss
from tests.league.pairing.brute_force import can_go_on, pairs_of, seatings
from tests.league.pairing.plans import (
    assert_valid,
    byes,
    field_of,
    first_seats,
    repeats,
    short_seats,
    spread,
)


def opening(players, size, rounds, **options):
    scores = dict.fromkeys(range(1, players + 1), Fraction(0))
    return field_of(players, size, points=scores, later_rounds=rounds - 1, **options)


def following(request, seated, points, chance):
    """The request for the next round. Tie-breaks could put equal scores in any order."""
    scores = {player: score + points.get(player, 0) for player, score in request.points.items()}
    return replace(
        request,
        players=tuple(sorted(scores, key=lambda player: (-scores[player], chance.random()))),
        points=scores,
        history=(*request.history, seated),
        absent={index - 1: away for index, away in request.absent.items() if index},
        later_rounds=max(0, request.later_rounds - 1),
    )


def season(request, seed=0):
    """Each round's request and seating. Results are random, with some draws, and a bye wins."""
    chance = Random(seed)
    for _ in range(request.later_rounds + 1):
        (seated,) = swiss(request)
        assert_valid(request, [seated])
        yield request, seated
        points = dict.fromkeys(seated.byes, 1)
        for table in seated.tables:
            drawn, last = chance.random() < 0.2, len(table) - 1
            for beaten, player in enumerate(chance.sample(table, len(table))):
                points[player] = Fraction(1, 2) if drawn else Fraction(beaten, last)
        request = following(request, seated, points, chance)


def played(request, seed=0):
    return [seated for _, seated in season(request, seed)]


def with_byes(seated):
    return (*seated.tables, *((player,) for player in seated.byes))


def alternatives(seated):
    """Every seating of the same players at tables of the same sizes."""
    tables = with_byes(seated)
    return seatings(tuple(sorted(sum(tables, ()))), tuple(sorted(map(len, tables))))


def mixing(scores, tables):
    """The score of the bye, how many times a leader meets somebody else, and the sum of gaps."""
    top = max(scores.values())
    pairs = [(scores[a], scores[b]) for table in tables for a, b in combinations(table, 2)]
    return (
        sum(scores[table[0]] for table in tables if len(table) == 1),
        sum((a == top) != (b == top) for a, b in pairs),
        sum(abs(a - b) for a, b in pairs),
    )


def test_of_8_players_in_3_rounds_the_two_unbeaten_meet_whoever_wins():
    chance = Random(0)

    def after_each_result(request):
        (seated,) = swiss(request)
        for winners in product(*seated.tables):
            yield following(request, seated, dict.fromkeys(winners, 1), chance)

    for second in after_each_result(opening(8, 2, 3)):
        for third in after_each_result(second):
            (last,) = swiss(third)
            assert sorted(third.points.values()) == [0, 0, 1, 1, 1, 1, 2, 2]
            assert all(third.points[a] == third.points[b] for a, b in last.tables)
            assert repeats([*third.history, last]) == 0


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(5, 2, 5), (6, 2, 4), (6, 2, 5), (7, 2, 6), (8, 2, 5), (8, 2, 7), (10, 2, 6), (9, 3, 3)],
)
def test_score_groups_are_parted_only_to_avoid_a_repeat_now_or_later(players, size, rounds):
    for seed in range(4):
        met = frozenset()
        for request, seated in season(opening(players, size, rounds, seed=seed), seed):
            options, ours = alternatives(seated), with_byes(seated)
            later = [[pairs_of(each) for each in options]] * request.later_rounds
            assert met.isdisjoint(pairs_of(ours))
            closer = (
                t for t in options if mixing(request.points, t) < mixing(request.points, ours)
            )
            for pairs in filter(met.isdisjoint, map(pairs_of, closer)):
                assert not can_go_on(later, met | pairs)
            met |= pairs_of(ours)


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(6, 2, 5), (9, 2, 9), (10, 2, 9), (14, 2, 13), (9, 3, 4), (12, 3, 4), (16, 4, 5)],
)
def test_a_season_as_long_as_can_be_without_a_repeat_has_none(players, size, rounds):
    for seed in range(2):
        request = opening(players, size, rounds, seed=seed)
        rounds_played = played(request, seed)
        assert repeats(rounds_played) == 0
        assert spread(request, byes(rounds_played)) == 0


def test_a_round_that_would_leave_no_way_on_is_passed_over_unless_it_is_the_last():
    history = (Round(((1, 4), (2, 5), (3, 6))), Round(((1, 5), (2, 6), (3, 4))))
    scores = {1: 2, 6: 2, 2: 1, 4: 1, 3: 0, 5: 0}
    last = field_of(6, 2, history=history, points=scores)
    by_group = pairs_of([(1, 6), (2, 4), (3, 5)])
    assert pairs_of(swiss(last)[0].tables) == by_group
    # It would leave two triangles, 1 2 3 and 4 5 6, which cannot be paired.
    assert pairs_of(swiss(replace(last, later_rounds=1))[0].tables) != by_group


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(4, 2, 5), (5, 3, 3), (6, 3, 3), (7, 4, 3), (8, 4, 3)]
)
def test_where_repeats_cannot_be_avoided_no_season_has_fewer(players, size, rounds):
    rounds_played = played(opening(players, size, rounds))
    # Sharing out the short tables comes first: nobody is at one in every round.
    plans = seasons_like(rounds_played[0], rounds)
    fair = (plan for plan in plans if rounds not in Counter(short_seats(plan)).values())
    assert repeats(rounds_played) == min(map(repeats, fair)) > 0


def seasons_like(first, rounds):
    """Every season of that length, but for the order of its rounds and the players' names."""
    others = [Round(tables) for tables in alternatives(first)]
    return ([first, *rest] for rest in combinations_with_replacement(others, rounds - 1))


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(4, 2, 4), (6, 2, 4), (6, 3, 2), (6, 3, 4), (7, 4, 3)]
)
def test_the_numbers_are_blamed_only_for_what_no_season_avoids(players, size, rounds):
    chance, request = Random(0), field_of(players, size)
    first = swiss(request)[0]
    fewest, blamed = min(map(repeats, seasons_like(first, rounds))), set()
    for _ in range(60):
        plan = [Round(chance.choice(alternatives(first))) for _ in range(rounds)]
        opened = chance.randint(0, rounds)
        quality = assess(replace(request, history=tuple(plan[:opened])), plan[opened:])
        of_repeats = quality.summary.partition(". ")[0]
        if claim := re.search(r"the numbers force (?:that|at least (\d+))", of_repeats):
            blamed.add(int(claim[1] or quality.repeats))
    assert all(count <= fewest for count in blamed)
    assert bool(blamed) == bool(fewest)


def test_a_repeat_that_earlier_rounds_made_certain_is_not_blamed_on_the_numbers():
    history = tuple(
        Round(tuple(zip((1, 2, 3), others, strict=True)))
        for others in [(4, 5, 6), (5, 6, 4), (6, 4, 5)]
    )
    request = field_of(6, 2, history=history)
    assert assess(request, swiss(request)).summary.startswith("There is 1 repeat meeting, and")


@pytest.mark.parametrize(("players", "size", "rounds"), [(21, 2, 7), (151, 2, 6), (38, 4, 4)])
def test_a_larger_season_has_no_repeats_and_is_fair(players, size, rounds):
    request = opening(players, size, rounds)
    rounds_played = played(request)
    assert repeats(rounds_played) == 0
    assert spread(request, byes(rounds_played)) <= 1
    assert spread(request, short_seats(rounds_played)) <= 2
    assert spread(request, first_seats(rounds_played)) <= 4


@pytest.mark.parametrize("size", [2, 3])
def test_sites_absences_and_pairs_kept_apart_come_before_scores(size):
    request = opening(
        18,
        size,
        3,
        sites={player: "AB"[player % 2] for player in range(1, 19)},
        apart=frozenset({frozenset((1, 3))}),
        absent={1: frozenset({2})},
    )
    for each, seated in season(request):
        assert (1, 3) not in seated.meetings()
        assert (2 in sum(with_byes(seated), ())) == (len(each.history) != 1)


def test_everybody_needs_a_score():
    with pytest.raises(Refusal, match="Player 3 has no points"):
        field_of(3, 2, points={1: 0, 2: 0})
