"""Results as leagues keep them. In these files a bar ends a row."""

import pytest

from league.seasons.domain.decision import Imported
from league.sheets import read_results
from league.sheets.results import open_results
from league.sheets.settling import Rules
from tests.league.sheets.cases import refusal

DOUBLES = Rules(side_size=2)


def opened(text, *rules):
    return open_results(text.replace("|", "\n"), *rules)


def orders(text, *rules):
    """Each match as a preview shows it."""
    return [order for *_, order in Imported(opened(text, *rules).matches, 0, []).preview()]


def warnings(text, *rules):
    return " ".join(opened(text, *rules).reading.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "player_a,player_b,score_a,score_b|Bo,Ann,1,3",
        "Round,Date,Team 1,FT,Team 2|1,Sat Aug 13 2011,Bo,1-3,Ann",
        "HomeTeam,AwayTeam,FTHG,FTAG|Ann,Bo,3,1",
        "Home,Score,Score,Away|Bo,1,3,Ann",
        "Red;Blue;Result|Ann;Bo;3:1",
        "Player,Opponent,Score|Ann,Bo,3 \u2013 1",
        'Player 1,Player 2,Score|Ann,Bo,"11-5, 9-11, 11-8, 12-10"',
        "Winner,Loser,Score|Ann,Bo,3-1",
        "Winner,Winner score,Loser,Loser score|Ann,3,Bo,1",
    ],
)
def test_a_match_of_two_sides_on_one_row(text):
    assert orders(text) == ["1. Ann (3)  2. Bo (1)"]


def test_chess_results():
    assert orders("White,Black,Result|Ann,Bo,0-1|Ann,Cy,½-½|Bo,Cy,1/2-1/2|Cy,Di,+/-") == [
        "1. Bo (1)  2. Ann (0)",
        "1. Ann (0.5)  1. Cy (0.5)",
        "1. Bo (0.5)  1. Cy (0.5)",
        "1. Cy (1)  forfeit. Di (0)",
    ]


@pytest.mark.parametrize("said", ["Bo", "Away", "A", "2", "L"])
def test_a_column_can_say_which_side_won(said):
    assert orders(f"Home,Away,Score,Winner|Ann,Bo,1-1,{said}") == ["1. Bo (1)  2. Ann (1)"]


def test_a_match_that_is_listed_from_both_sides_is_one_match():
    text = "Round,Player,Opponent,Result|1,Ann,Bo,W|1,Bo,Ann,L|1,Cy,BYE,bye"
    assert orders(text) == ["1. Ann  2. Bo", "bye. Cy"]


@pytest.mark.parametrize(
    "said", [("Yes", "No", "No"), ("x", "", ""), ("Ann", "Ann", "Ann"), ("W", "L", "L")]
)
def test_the_winner_that_a_file_names_shows_which_way_its_scores_run(said):
    text = "Game,Player,Score,Winner|1,Ann,12,{}|1,Cy,101,{}|1,Bo,55,{}".format(*said)
    assert orders(text) == ["1. Ann (12)  2. Bo (55)  3. Cy (101)"]
    assert "lower scores place higher: row 2" in warnings(text)
    assert not warnings(text, Rules(lowest_wins=True))


@pytest.mark.parametrize(
    "text", ["Game,Name,Score|1,Bo,72|1,Ann,68", "Home,Away,Score|Bo,Ann,72-68"]
)
def test_the_season_says_whether_the_lowest_score_wins(text):
    assert orders(text) == ["1. Bo (72)  2. Ann (68)"]
    assert orders(text, Rules(lowest_wins=True)) == ["1. Ann (68)  2. Bo (72)"]


def test_fewer_strokes_always_win():
    text = "Round,Golfer,Strokes|1,Bo,72|1,Ann,68"
    assert orders(text) == ["1. Ann (68)  2. Bo (72)"]
    assert "Fewer strokes" in warnings(text)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Winner,Second,Third,Loser|Ann,Bo,Cy,Di", "1. Ann  2. Bo  3. Cy  4. Di"),
        ("Winner,Second,Third,Loser|Ann,Bo,,Di", "1. Ann  2. Bo  3. Di"),
        ("Loser,Runner-up,Winner|Cy,Bo,Ann", "1. Ann  2. Bo  3. Cy"),
        ("1st,2nd,Last|Ann,Bo,Cy", "1. Ann  2. Bo  3. Cy"),
        ("Winner,Loser,Third|Ann,Bo,Cy", "1. Ann  2. Bo  3. Cy"),
        ("Winner,Loser 1,Loser 2|Ann,Bo,Cy", "1. Ann  2. Bo  2. Cy"),
    ],
)
def test_a_heading_is_read_beside_its_neighbours(text, order):
    assert orders(text) == [order]


def test_money_and_match_numbers_that_start_again_on_each_date():
    text = (
        "Date,Game,Player,Net|2026-03-04,1,Ann,£4.50|2026-03-04,1,Bo,-£4.50|"
        '2026-03-11,1,Ann,"(£1,200.00)"|2026-03-11,1,Bo,"£1,200.00"'
    )
    assert orders(text) == ["1. Ann (4.5)  2. Bo (-4.5)", "1. Bo (1200)  2. Ann (-1200)"]
    assert len({match.key for match in opened(text).matches}) == 2
    unclear = text.replace("2026-03-04", "4/3/2026").replace("2026-03-11", "11/3/2026")
    assert all("ambiguous" in line for line in refusal(opened, unclear).splitlines()[1:])


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        ("Winner,Loser|Ann,BYE", ["bye. Ann"], "A bye is not counted as a player"),
        ("Home,Away,Score|(bye),Ann,", ["bye. Ann"], "A bye is not counted as a player"),
        ("1st,2nd,3rd|Ann,Bye,Bo", ["1. Ann  2. Bo"], "A bye is not counted as a player"),
        ("Winner,Loser,Note|Ann,Bo,Walkover", ["1. Ann  forfeit. Bo"], "forfeits"),
        ("Winner,Loser,Score|Ann,Bo,w/o", ["1. Ann  forfeit. Bo"], "forfeits"),
        ("Winner,Loser|Ann,Bo (forfeit)", ["1. Ann  forfeit. Bo"], "forfeits"),
        ("Home,Away,Score|Ann,Bo,P-P|Bo,Cy,|Cy,Di,1-0", ["1. Cy (1)  2. Di (0)"], "rows 2 and 3"),
        ("Winner,Loser,Note|Ann,Bo,void|Cy,Di,", ["1. Cy  2. Di"], "skipped: row 2"),
        ("Winner,Loser,Note|Ann,Bo,postponed", ["1. Ann  2. Bo"], "the match counts"),
        ("Winner,Loser,Note|Ann,Bo,Ann was disqualified", ["1. Ann  2. Bo"], "the match counts"),
    ],
)
def test_words_that_mean_no_match_was_played(text, expected, warning):
    assert orders(text) == expected
    assert warning in warnings(text)


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Loser|Ann+Bo,Cy + Di",
        "Winning team,Losing team|Ann & Bo,Cy / Di",
        "Winner 1,Winner 2,Loser 1,Loser 2|Ann,Bo,Cy,Di",
        "Winner,Partner,Loser,Partner|Ann,Bo,Cy,Di",
        "Team A,Team B,Winner|Cy+Di,Ann+Bo,Bo+Ann",
        "Player 1,Partner 1,Player 2,Partner 2,Winner|Ann,Bo,Cy,Di,Ann",
        "Red attack,Red defence,Blue attack,Blue defence,Winner|Cy,Di,Ann,Bo,Blue",
        "Player,Partner,Opponent 1,Opponent 2,Result|Ann,Bo,Cy,Di,W",
        "Match,Player,Place|1,Ann+Bo,1|1,Cy+Di,2",
        "Match,Player,Partner,Place|1,Ann,Bo,1|1,Cy,Di,2",
        "Match,Player,Partner,Place|1,Ann,Bo,1|1,Bo,Ann,1|1,Cy,Di,2|1,Di,Cy,2",
        "Match,Team,Player,Place|1,Red,Ann,1|1,Red,Bo,|1,Blue,Cy,2|1,Blue,Di,",
    ],
)
def test_doubles(text):
    assert orders(text, DOUBLES) == ["1. Ann + Bo  2. Cy + Di"]
    assert not warnings(text, DOUBLES)


def test_outside_doubles_a_pair_is_one_name_and_that_is_pointed_out():
    text = "Winner,Loser|Ann+Bo,Cy+Di"
    assert orders(text) == ["1. Ann+Bo  2. Cy+Di"]
    assert "not doubles" in warnings(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Home,Away,Score|Ann,Bo,03-Jan", "turned into a date"),
        ("Home,Away,Score|Ann,Bo,3", "not two scores"),
        ("Home,Away,Score|Ann,Bo,w/o", "does not say who won"),
        ("Home,Away,Winner|Ann,Bo,Cy", "does not say which side won"),
        ("Home,Away,Score|Ann,ann,1-0", "twice"),
        ("Winner,Loser|Draw,Bo", "does not say who drew"),
        ("Game,Player,Net|1,Ann,€5|1,Bo,-$5", "another currency"),
    ],
)
def test_what_cannot_be_settled_is_refused(text, cause):
    assert cause in refusal(opened, text)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Winner,Second,Third,Loser|Ann,Bo,Cy,Di", "9f45cb614647"),
        ("Winner,Loser,Score,Note|Ann,Bo,3-1,Walkover", "525f911d80d9"),
        ("Round,Winner,Loser|1,Ann,BYE", "bed1c1464da7"),
        ("Date,Player,Score,Winner|2026-03-04,Ann,1,Yes|2026-03-04,Bo,5,No", "b10a4be4b192"),
    ],
)
def test_a_match_that_is_read_better_today_keeps_the_key_that_release_0_1_0_gave_it(text, key):
    (match,) = read_results(text.replace("|", "\n"))
    assert match.key.startswith(key)
    assert opened(text, Rules(lowest_wins=True)).matches[0].key == match.key
