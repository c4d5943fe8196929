from collections import Counter
from itertools import combinations

import pytest

from games.errors import GameError
from games.pass_the_buck import GAME
from games.pass_the_buck.cards import DEPARTMENTS, LISTED, STANDARD_TASKS, TITLES
from games.playout import play_out


def dealt(seats=4, seed=0, **options):
    bots = [GAME.bot("random")] * seats
    return next(play_out(GAME, seats, GAME.parse_options(options), bots, seed)).state


def test_the_standard_tasks_are_each_pair_of_departments_twice_and_each_alone_once():
    faces = [*combinations(DEPARTMENTS, 2)] * 2 + [*combinations(DEPARTMENTS, 1)]
    assert Counter(LISTED[task] for task in STANDARD_TASKS) == Counter(faces)


def test_every_task_has_a_title_of_its_own():
    assert len({TITLES[task] for task in STANDARD_TASKS}) == 36


def test_the_box_holds_14_special_cards_and_four_of_each_department():
    assert Counter(GAME.census(dealt())) - Counter(STANDARD_TASKS) == {
        "lateral-movement": 6,
        "out-of-office": 2,
        "meeting": 2,
        "full-disclosure": 2,
        "nepotism": 2,
        "it": 4,
        "customer-service": 4,
        "communications": 4,
        "sales": 4,
        "legal": 4,
        "marketing": 4,
    }


def test_the_special_cards_can_be_left_in_the_box():
    assert set(GAME.census(dealt(specials="off"))) == {*STANDARD_TASKS, *DEPARTMENTS}


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_everybody_starts_at_level_1_with_one_task_and_one_department(seats):
    starts = [(p.level, len(p.tasks), len(p.departments)) for p in dealt(seats).players]
    assert starts == [(1, 1, 1)] * seats


def test_any_seat_may_be_the_first_delegator():
    assert {dealt(5, seed).delegator for seed in range(40)} == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("seats", [2, 6])
def test_the_game_seats_three_to_five(seats):
    with pytest.raises(GameError, match="seats 3 to 5"):
        GAME.initial(seats, GAME.parse_options({}))


@pytest.mark.parametrize(
    ("name", "value"),
    [("top_level", 2), ("top_level", 6), ("specials", "some"), ("turn_seconds", -1)],
)
def test_an_option_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(GameError, match=rf"\$\.{name}"):
        GAME.parse_options({name: value})
