from fractions import Fraction
from random import Random

import pytest

from league.errors import Refusal
from league.scoring import TIEBREAKS, Scheme, attendance_is_uneven, match_points, rank
from tests.league.scoring.cases import random_season, ranks, table


def test_entrants_are_listed_level_and_in_order_before_they_play():
    assert ranks(table("CAB", [])) == "1C 1A 1B"
    assert table("", []) == []


def test_a_player_cannot_be_entered_twice():
    with pytest.raises(Refusal, match="entered twice"):
        table("AA", [])


def test_a_house_bot_is_an_opponent_but_has_no_row():
    assert [(row.player, row.points) for row in table("AB", ["X A B"])] == [("A", 50), ("B", 0)]


def test_a_shared_first_place_is_a_win_unless_everybody_shares_it():
    assert [row.wins for row in table("ABC", ["A=B C", "A=B", "A=B=C"])] == [1, 1, 0]


def test_a_penalty_comes_off_the_total():
    standings = table("AB", ["A B"], {"A": Fraction(-150)})
    assert [(row.player, row.total) for row in standings] == [("B", 0), ("A", -50)]


def test_a_forfeit_lowers_the_average_and_is_not_attendance():
    b, a = table("AB", ["A B", "B A!", "B A!"], rank_by="average", min_played=2)
    assert (a.points, a.played, a.forfeits, a.qualified) == (Fraction(100, 3), 1, 2, False)
    assert (b.points, b.total, b.played, b.wins) == (Fraction(200, 3), 200, 3, 2)


def test_players_below_the_minimum_attendance_come_after_all_the_others():
    assert ranks(table("ABC", ["A B", "B C", "B C"], rank_by="average", min_played=2)) == "1B 2C 3A"


def test_a_bonus_is_no_average_without_a_match():
    assert ranks(table("ABC", ["A B"], {"C": Fraction(500)}, rank_by="average")) == "1A 2B 3C"


def test_the_worst_result_is_dropped_but_still_shown():
    (row,) = table("A", ["A X Y", "X Y A", "X A Y"], drop_worst=1, rank_by="average")
    assert [line.counted for line in row.lines] == [True, False, True]
    assert (row.total, row.points, row.played) == (150, 75, 3)


def test_a_missed_match_uses_up_a_drop():
    standings = table("AB", ["A B X", "A B X", "X A Y"], drop_worst=1)
    assert [row.total for row in standings] == [200, 100]


def test_a_forfeit_is_never_dropped():
    (row,) = table("A", ["A X Y", "X A Y", "X Y A!"], drop_worst=1)
    assert [line.counted for line in row.lines] == [True, False, True]


def test_one_result_counts_however_many_may_be_dropped():
    assert [row.total for row in table("AB", ["A B"], drop_worst=3)] == [100, 0]


def test_form_is_the_last_five_matches_and_a_streak_is_the_latest_wins():
    (row,) = table("A", ["A X", "A X", "A X", "X A", "A X", "A X"])
    assert [line.place for line in row.form] == [1, 1, 2, 1, 1]
    assert row.streak == 2


def test_attendance_is_uneven_once_the_gap_is_more_than_a_bye():
    assert not attendance_is_uneven([])
    assert not attendance_is_uneven(table("ABC", ["A B"]))
    assert attendance_is_uneven(table("ABC", ["A B", "A B"]))


@pytest.mark.parametrize("seed", range(100))
def test_any_season_adds_up_and_ranks_the_same_in_any_order(seed):
    random = Random(seed)
    players = list("ABCDEFGH")
    matches = random_season(random, players, random.randint(1, 8))
    scheme = Scheme(
        points=random.choice([(), (Fraction(1),)]),
        tiebreaks=tuple(random.sample(TIEBREAKS, random.randint(0, 6))),
        rank_by=random.choice(["total", "average"]),
        drop_worst=random.randint(0, 2),
    )
    standings = rank(players, matches, scheme)
    worth = {match.id: match_points(match, scheme) for match in matches}
    for row in standings:
        assert row.total == sum(worth[line.match][row.player] for line in row.lines if line.counted)
        assert row.rank == 1 + sum(other.rank < row.rank for other in standings)
        level = [other for other in standings if other.points == row.points]
        assert bool(row.decided_by) == any(other.rank != row.rank for other in level)
    assert [row.points for row in standings] == sorted(row.points for row in standings)[::-1]
    shuffled = rank(random.sample(players, 8), random.sample(matches, len(matches)), scheme)
    assert {(row.player, row.rank, row.decided_by) for row in shuffled} == {
        (row.player, row.rank, row.decided_by) for row in standings
    }
