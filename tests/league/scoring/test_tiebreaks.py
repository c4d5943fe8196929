from fractions import Fraction

from league.scoring import Finish, Match, Scheme, rank
from tests.league.scoring.cases import listed, ranks, table

# The results of an example in Mario Held's "Exercises in Tie-Breaking" (FIDE, 2023).
CHESS = [
    *("A B", "A C", "D A", "A E", "A=F", "B=C", "B D", "B E"),
    *("B F", "C D", "C E", "C F", "D=E", "F D", "E F"),
]
# Everybody ends on the same points, which leaves the order to the tie-breaks.
FLAT = listed(1, 1, 1, 1)


def test_head_to_head_is_a_mini_league_among_the_tied():
    standings = table("ABCDEF", CHESS, points=listed(1), tiebreaks=("head-to-head",))
    assert ranks(standings) == "1A 2B 2C 4E 5F 6D"
    assert tuple(row.points for row in standings) == listed(*["7/2"] * 3, *["3/2"] * 3)


def test_sonneborn_berger_rewards_results_against_the_strong():
    standings = table("ABCDEF", CHESS, points=listed(1), tiebreaks=("sonneborn-berger",))
    assert ranks(standings) == "1A 2B 2C 4D 5F 6E"


def test_head_to_head_is_applied_again_to_those_still_level():
    games = ["A B", "C A", "A D", "B C", "B D", "D C"]
    assert ranks(table("BACD", games, points=FLAT, tiebreaks=("head-to-head",))) == "1A 2B 3D 4C"


def test_a_circle_of_wins_separates_nobody():
    standings = table("ABC", ["A B", "B C", "C A"])
    assert [(row.rank, row.decided_by) for row in standings] == [(1, None)] * 3


def test_head_to_head_separates_only_where_missing_meetings_could_not_matter():
    choices = {"points": FLAT, "tiebreaks": ("head-to-head",)}
    assert ranks(table("BCA", ["A B", "C X"], **choices)) == "1B 1C 1A"
    assert ranks(table("BCA", ["A B", "A C", "B X", "C X"], **choices)) == "1A 2B 2C"


def test_a_pair_counts_once_however_often_they_met():
    games = ["A B"] * 3 + ["B C", "C A", "C X", "C X"]
    assert ranks(table("ABC", games, points=FLAT, tiebreaks=("head-to-head",))) == "1A 1B 1C"


def test_head_to_head_reads_tables_of_many():
    standings = table("ABC", ["X C B A"], points=FLAT, tiebreaks=("head-to-head",))
    assert ranks(standings) == "1C 2B 3A"


def test_sonneborn_berger_weighs_tables_of_any_size_alike():
    standings = table("AB", ["A X", "B Y Z"], points=FLAT, tiebreaks=("sonneborn-berger",))
    assert ranks(standings) == "1A 1B"


def test_countback_prefers_the_best_finish_then_the_next_best():
    races = ["X A B C", "X B A C?", "X Y C A B"]
    assert ranks(table("CBA", races, points=listed(1))) == "1A 2B 3C"


def test_countback_does_not_take_a_draw_for_a_win():
    assert ranks(table("BA", ["A X", "X A", "B=X", "B=X"], tiebreaks=("countback",))) == "1A 2B"


def test_average_place_counts_a_forfeit_as_last_and_absence_as_worse():
    races = ["X A B Y Z", "X Y B Z A!"]
    assert ranks(table("CAB", races, points=listed(1), tiebreaks=("average-place",))) == "1B 2A 3C"


def test_score_adds_up_the_scores():
    matches = [
        Match("1", (Finish("A", 1, Fraction(10)), Finish("B", 2, Fraction(9)))),
        Match("2", (Finish("B", 1, Fraction(10)), Finish("A", 2, Fraction(2)))),
    ]
    assert ranks(rank(["A", "B"], matches, Scheme(tiebreaks=("score",)))) == "1B 2A"


def test_each_row_names_the_tie_break_that_last_set_it_apart():
    standings = table("CBA", ["A B C"], points=FLAT, tiebreaks=("score", "wins", "countback"))
    assert [(row.player, row.decided_by) for row in standings] == [
        ("A", "wins"),
        ("B", "countback"),
        ("C", "countback"),
    ]
