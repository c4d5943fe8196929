from dataclasses import replace
from random import Random

import pytest

from league.errors import Refusal
from league.pairing import Request, round_robin, swiss
from tests.league.pairing.plans import (
    assert_valid,
    byes,
    field_of,
    first_seats,
    meetings,
    owed_pairs,
    repeats,
    spread,
)


def after(opened, request, **changes):
    plan = round_robin(request)
    further = request.rounds and request.rounds - opened
    return replace(
        request, history=plan[:opened], previous=plan[opened:], rounds=further, **changes
    )


def company(rounds, without=()):
    return [{frozenset(table) - set(without) for table in each.tables} for each in rounds]


def apart(*pairs):
    return frozenset(map(frozenset, pairs))


def test_when_nothing_has_changed_the_plan_stays_seat_for_seat():
    request = after(2, field_of(16, 4))
    assert round_robin(request) == request.previous


def test_a_withdrawal_from_a_perfect_design_moves_nobody_else():
    request = after(3, field_of(28, 4), players=tuple(range(1, 28)))
    plan = round_robin(request)
    assert company(plan) == company(request.previous, without=[28])
    assert repeats(request.history + plan) == 0


def test_a_late_entrant_takes_the_empty_seat():
    request = after(2, field_of(15, 4, rounds=5), players=tuple(range(1, 17)))
    plan = round_robin(request)
    assert company(plan, without=[16]) == company(request.previous)
    assert repeats(request.history + plan) == 0


def test_a_late_entrant_still_meets_everybody():
    request = after(2, field_of(15, 4), players=tuple(range(1, 17)))
    plan = round_robin(request)
    assert (len(plan), owed_pairs(request, plan)) == (5, [])


def test_a_late_entrant_does_not_owe_the_byes_of_rounds_before_they_came():
    request = after(10, field_of(5, 2, rounds=15), players=(1, 2, 3, 4, 6))
    assert byes(round_robin(request)).count(6) == 1


def test_a_perfect_design_is_picked_up_without_the_old_plan():
    request = replace(after(4, field_of(28, 4)), previous=())
    plan = round_robin(request)
    assert (len(plan), repeats(request.history + plan)) == (5, 0)


def test_when_everybody_has_met_there_are_no_further_rounds():
    assert round_robin(after(5, field_of(16, 4))) == ()
    assert round_robin(after(5, field_of(16, 4, rounds=5))) == ()


def test_byes_and_first_seats_are_shared_counting_the_rounds_already_opened():
    request = replace(after(3, field_of(7, 2, rounds=7)), previous=(), seed=5)
    season = request.history + round_robin(request)
    assert spread(request, byes(season)) == spread(request, first_seats(season)) == 0


def test_meetings_missed_through_absence_are_made_up():
    request = after(1, field_of(9, 3), absent={0: frozenset({4}), 1: frozenset(range(2, 10))})
    plan = round_robin(request)
    assert_valid(request, plan)
    assert (plan[1].tables, plan[1].byes) == ((), (1,))
    assert not owed_pairs(request, plan)


def test_a_pair_kept_apart_costs_no_repeat_where_the_design_leaves_pairs_unmet():
    request = field_of(32, 4, rounds=10, apart=apart((1, 2), (3, 4)))
    plan = round_robin(request)
    assert_valid(request, plan)
    assert repeats(plan) == 0


@pytest.mark.parametrize("seat", [round_robin, swiss])
@pytest.mark.parametrize(
    "request_",
    [
        field_of(4, 4, apart=apart((1, 2))),
        field_of(8, 4, apart=apart((1, 2), (2, 3), (1, 3))),
        field_of(8, 4, apart=apart((1, 2)), sites={p: "AB"[p > 4] for p in range(1, 9)}),
    ],
)
def test_pairs_that_cannot_be_parted_are_refused(seat, request_):
    with pytest.raises(Refusal, match="kept apart"):
        seat(request_)


def test_a_pair_that_others_keep_from_ever_meeting_does_not_prolong_the_season():
    request = field_of(4, 2, apart=apart((1, 2)))
    plan = round_robin(request)
    assert (len(plan), owed_pairs(request, plan)) == (2, [(3, 4)])
    assert round_robin(replace(request, history=plan)) == ()


def test_each_site_gets_its_own_design_and_plays_every_round():
    sites = (
        dict.fromkeys(range(1, 17), "Leeds") | dict.fromkeys(range(17, 20), "York") | {20: "Hull"}
    )
    request = field_of(20, 4, min_table=4, sites=sites)
    plan = round_robin(request)
    assert_valid(request, plan)
    assert (len(plan), owed_pairs(request, plan)) == (5, [])
    assert meetings(plan)[frozenset((17, 18))] == 5
    assert byes(plan) == [20] * 5


@pytest.mark.parametrize("at_sites", ["AAAABBBB", "AB", "ABBBB"])
def test_players_without_a_site_meet_everybody_and_each_other(at_sites):
    request = field_of(len(at_sites) + 2, 4, sites=dict(enumerate(at_sites, start=1)))
    plan = round_robin(request)
    assert_valid(request, plan)
    assert not owed_pairs(request, plan)


@pytest.mark.parametrize("seat", [round_robin, swiss])
def test_a_visitor_avoids_the_only_table_of_someone_they_are_kept_from(seat):
    sites = dict(enumerate("AAAABBBB", start=1))
    request = field_of(9, 4, min_table=4, rounds=3, sites=sites, apart=apart((1, 9)))
    assert_valid(request, seat(request))


@pytest.mark.parametrize("seed", range(24))
def test_a_season_stays_valid_whatever_happens(seed):
    chance = Random(seed)
    players, size = chance.sample(range(100), chance.randint(4, 11)), chance.randint(2, 5)
    request = Request(
        tuple(players),
        size,
        min_table=chance.randint(1, size),
        max_table=chance.choice([None, size, size + 1]),
        rounds=chance.choice([None, 5]),
        cycles=chance.choice([1, 1, 2]),
        sites={p: chance.choice("AB") for p in players[seed % 3 :]} if seed % 2 else {},
    )
    request = after(
        1,
        request,
        players=(*players[1:], *range(100, 100 + chance.randint(0, 2))),
        absent={chance.randrange(3): frozenset(chance.sample(players, 2))},
    )
    plan = round_robin(request)
    assert_valid(request, plan)
    assert len(plan) == request.rounds or (request.rounds is None and not owed_pairs(request, plan))
    assert_valid(request, swiss(request))
