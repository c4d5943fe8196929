from collections import Counter
from itertools import combinations
from random import Random
from uuid import UUID

import pytest
from msgspec.structs import replace

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain.divisions import allocate, going
from league.seasons.domain.events import Finisher
from league.seasons.domain.facts import Person
from league.seasons.domain.standing import level_at_the_top, ranking
from league.seasons.domain.state import SeasonState
from league.seasons.domain.succession import following
from tests.league.seasons.domain.story import OPEN, START, Story, doubles, order, report

NINE = "A B C D E F G H I"


def divided(players=NINE, **chosen):
    return Story(players, **{"divisions": 3, "table_size": 2} | chosen)


def layout(season):
    return " | ".join(map(" ".join, season.state.by_division(sorted(season.state.field)).values()))


def play_out(season, reverse=False):
    while season.state.next_round:
        for fixture in season.given(OPEN).state.unsettled():
            season.given(report(" ".join(sorted(fixture.players, reverse=reverse))))
    return season


def go_on(season):
    command = following(season.state, season.facts(), None)
    season.state = SeasonState(UUID(int=season.state.id.int + 1))
    return season.given(command)


def enter(season, *names, **divisions):
    return season.when(c.Enter([Person(name, name) for name in names], divisions=divisions))


def test_the_first_divisions_follow_the_seeding():
    season = divided("A B C D E F G")
    assert layout(season) == "A B | C D | E F G"
    season.ratings = {"G": 1900}
    enter(season, "H")
    assert layout(season) == "A G | B C D | E F H"


def test_each_division_is_a_whole_round_robin_of_its_own_however_long_the_others_take():
    season = divided(divisions=2)
    tables = [table for each in season.state.rounds for table in each.tables]
    assert sorted(map(sorted, tables)) == sorted(
        list(pair) for group in ("ABCD", "EFGHI") for pair in combinations(group, 2)
    )


def test_a_swiss_never_mixes_divisions():
    season = play_out(divided("A B C D E F G H", divisions=2, pairing="swiss", rounds=3))
    tables = [table for each in season.state.rounds for table in each.tables]
    assert Counter(len(season.state.by_division(table)) for table in tables) == {1: 12}


def test_ranks_are_within_a_division_and_the_title_goes_to_the_highest():
    season = play_out(divided(), reverse=True).given(c.Close())
    table = ranking(season.state)
    assert " ".join(f"{row.player}{row.rank}" for row in table) == "C1 B2 A3 F1 E2 D3 I1 H2 G3"
    assert going(season.state, table) == {"A": "down", "F": "up", "D": "down", "I": "up"}
    assert season.state.champions == ("C",)
    assert layout(go_on(season)) == "B C F | A E I | D G H"


def test_a_play_off_for_the_title_leaves_the_lower_divisions_alone():
    season = divided("A B C D", divisions=2).given(START, report("A=B"), report("D C"))
    assert level_at_the_top(season.state) == ("A", "B")
    season.given(c.CallPlayOff(), report("B A"))
    assert [(row.player, row.rank) for row in ranking(season.state)] == [
        *(("B", 1), ("A", 2), ("D", 1), ("C", 2))
    ]


@pytest.mark.parametrize(
    ("first", "second", "next_season"),
    [
        ("A=B=C=D", "E F G H", "A B C D | E F I J | G H K L"),
        ("A=B=C D", "E F G H", "A B C E | D F I J | G H K L"),
        ("A B C D", "E=F=G=H", "A B E F | C D G H | I J K L"),
    ],
)
def test_whoever_shares_the_top_of_a_division_stays_up(first, second, next_season):
    season = divided(f"{NINE} J K L", table_size=4, promote=2)
    season.given(START, report(first), report(second), report("I J K L"), c.Close())
    assert layout(go_on(season)) == next_season


def test_nobody_moves_after_a_season_that_was_not_played():
    assert layout(go_on(divided())) == "A B C | D E F | G H I"


def test_newcomers_start_at_the_bottom_and_extra_promotions_even_out_the_sizes():
    season = go_on(play_out(divided()))
    assert layout(season) == "A B D | C E G | F H I"
    enter(season, "X", "Y", "Z")
    assert layout(season) == "A B D E | C G H I | F X Y Z"


def test_the_organiser_is_told_when_a_late_correction_changes_who_moves():
    season = play_out(divided("A B C D", divisions=2)).given(c.Close())
    correction = c.Correct(season.table(1, 2).id, order("D C"), "Misread")
    assert "changes who goes up or down: C and D." in season.when(correction).warnings[0]


def test_a_leaver_holds_no_relegation_place():
    season = play_out(divided()).given(c.Withdraw("C"))
    assert going(season.state, ranking(season.state))["B"] == "down"


def test_the_organisers_move_displaces_nobody_and_outlasts_later_entries():
    season = divided().given(c.SetDivision(["I"], 1), c.Reseat())
    assert layout(season) == "A B C I | D E F | G H"
    enter(season, "J")
    assert season.state.division("I") == 1
    assert (
        "nobody to play in division 3" in divided().when(c.SetDivision(["H", "I"], 1)).warnings[0]
    )


def test_once_play_has_begun_a_newcomer_joins_the_last_division_and_only_they_can_move():
    season = divided().given(START)
    enter(season, "X")
    assert layout(season) == "A B C | D E F | G H I X"
    assert layout(season.given(c.SetDivision(["X"], 1))) == "A B C X | D E F | G H I"
    assert season.refuses(c.SetDivision(["A"], 2)).code == "started"
    assert season.refuses(c.Swap(2, "A", "D")).code == "other-division"


def test_a_rosters_column_is_read_as_people_type_it_and_a_department_is_never_misread():
    season = divided("")
    enter(season, *"ABCDEF", A="3", B="Division 3", C="2nd", D="div 2", E="1.0", F="1")
    assert layout(season) == "E F | C D | A B"
    with pytest.raises(Refusal, match="X's division is 'Sales 2'"):
        enter(season, "X", X="Sales 2")
    assert "were not used" in enter(Story(), "X", X="Sales").warnings[0]


def test_a_side_stays_in_one_division():
    season = doubles(divisions=2).given(c.SetDivision(["Hal"], 1), c.SetDivision(["Ann"], 2))
    assert layout(season) == "Cy Di Gus Hal | Ann Bo Ed Flo"


def test_giving_up_divisions_brings_everybody_together():
    season = divided().given(c.ChangeSettings({"divisions": 1}))
    assert (season.state.divisions, len(season.state.rounds)) == ({}, 9)


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"divisions": 5}, "need at least 10 players, and the roster has 9"),
        ({"divisions": 0}, "from 1 to 20"),
        ({"divisions": 1, "promote": 2}, "at least 2 divisions"),
        ({"pairing": "knockout"}, "no divisions"),
        ({"finals": 2}, "no finals"),
        ({"by_site": True}, "not both"),
    ],
)
def test_impossible_choices_are_refused_with_the_cause(chosen, cause):
    with pytest.raises(Refusal, match=cause):
        divided(**chosen)


@pytest.mark.parametrize("seed", range(4))
def test_whoever_leaves_and_joins_nobody_drops_two_divisions_and_sizes_are_even(seed):
    chance = Random(seed)
    for _ in range(100):
        count, size, moving = chance.randint(2, 5), chance.randint(4, 12), chance.randint(0, 2)
        last = [Finisher(f"{d}/{n}", d, d) for d in range(1, count + 1) for n in range(size)]
        for index, each in enumerate(last):
            up = index % size < moving and each.division > 1
            down = index % size >= size - moving and each.division < count
            last[index] = replace(each, earned=each.division - up + down)
        leaving = chance.choice([0, 0.1, 0.5])
        stayed = [each for each in last if chance.random() >= leaving]
        new = [f"new {n}" for n in range(chance.randint(0, size))]
        found = allocate([*new, *(each.player for each in stayed)], count, last, {})
        assert all(found[each.player] <= each.division + 1 for each in stayed)
        assert all(found[who] >= max(each.division for each in stayed) - 1 for who in new)
        sizes = Counter(found.values())
        assert leaving == 0.5 or max(sizes.values()) - min(sizes.values()) <= 1
        if not new and not leaving:
            assert found == {each.player: each.earned for each in last}
