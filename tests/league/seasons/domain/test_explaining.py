from random import Random

import pytest

from league.scoring import TIEBREAKS
from league.seasons.domain import commands as c
from league.seasons.domain.explaining import ranking_rules, reasons_for
from league.seasons.domain.standing import ranking
from tests.league.seasons.domain.story import OPEN, START, Story, doubles, ladder, report


def told(story):
    names = {who: who for who in story.state.entrants}
    reasons = reasons_for(story.state, ranking(story.state))
    return {who: reason.told(names) for who, reason in reasons.items()}


def played(*orders, **chosen):
    story = ladder("Ann Bo Cy Di", **chosen)
    return story.given(*(report(order, another=True) for order in orders))


@pytest.mark.parametrize(
    ("rule", "orders", "ann", "bo"),
    [
        (
            "wins",
            ["Ann Di", "Cy Bo Di", "Cy Bo Di"],
            "More wins than Bo: 1 to 0",
            "Fewer wins than Ann: 0 to 1",
        ),
        (
            "countback",
            ["Cy Ann Di", "Cy Ann Di", "Cy=Bo", "Cy=Bo"],
            "Fewer draws than Bo: 0 to 2",
            "More draws than Ann: 2 to 0",
        ),
        (
            "head-to-head",
            ["Ann Bo", "Ann Bo", "Bo Ann", "Bo Cy"],
            "Finished ahead of Bo more often: 2 to 1",
            "Finished ahead of Ann less often: 1 to 2",
        ),
        (
            "sonneborn-berger",
            ["Ann Cy", "Bo Di", "Cy Di", "Cy Di", "Cy Di"],
            "Beat stronger opponents than Bo: 300 to 0",
            "Beat weaker opponents than Ann: 0 to 300",
        ),
        (
            "average-place",
            ["Ann Di", "Bo Di", "Cy Bo", "Cy Di"],
            "Better mean place than Bo: 1 to 1.5",
            "Worse mean place than Ann: 1.5 to 1",
        ),
        (
            "score",
            ["Ann/5.004 Di/1", "Bo/5.001 Cy/2"],
            "Higher total score than Bo: 5.004 to 5.001",
            "Lower total score than Ann: 5.001 to 5.004",
        ),
        (
            "score-difference",
            ["Ann/3 Di/0", "Bo/5 Cy/4"],
            "Better score difference than Bo: 3 to 1",
            "Worse score difference than Ann: 1 to 3",
        ),
    ],
)
def test_each_tie_break_is_told_with_its_figures(rule, orders, ann, bo):
    words = told(played(*orders, tiebreaks=rule))
    assert (words["Ann"], words["Bo"]) == (ann, bo)


def test_where_the_lowest_score_wins_the_figures_are_still_those_that_were_scored():
    story = played("Ann/70 Di/80", "Bo/72 Cy/75", tiebreaks="score", lowest_wins=True)
    assert told(story)["Ann"] == "Lower mean score than Bo: 70 to 72"


@pytest.mark.parametrize("rule", ["countback", "average-place"])
def test_a_last_place_is_not_praised_beside_somebody_who_never_played(rule):
    story = ladder("Ann Bo Cy Di Ed", tiebreaks=rule).given(report("Ann Bo Cy Di"))
    assert told(story) == {
        "Di": "Has finished a match, and Ed has not",
        "Ed": "Has not finished a match, and Di has",
    }


def test_a_mini_league_gives_its_points_and_its_size():
    story = played("Ann Bo", "Ann Cy", "Bo Cy", "Bo Di", "Cy Di", "Cy Di", tiebreaks="head-to-head")
    assert told(story) == {
        "Ann": "Did better than Bo in the meetings of the 3 who are level: 2 to 1",
        "Bo": "Did better than Cy in the meetings of the 3 who are level: 1 to 0",
        "Cy": "Did worse than Bo in the meetings of the 3 who are level: 0 to 1",
    }


def test_the_figures_always_favour_the_row_that_is_higher():
    rules_seen = set()
    for seed in range(60):
        rng = Random(seed)
        rules = ",".join(rng.sample(TIEBREAKS, 3))
        story = ladder(" ".join("ABCDEFG"), tiebreaks=rules, points="2,1")
        for _ in range(8):
            sides = rng.sample("ABCDEFG", rng.randint(2, 4))
            story.when(
                report(" ".join(f"{who}/{rng.randint(0, 3)}" for who in sides), another=True)
            )
        table = {row.player: row for row in ranking(story.state)}
        assert set(told(story)) == {who for who, row in table.items() if row.decided_by}
        for row in (row for row in table.values() if row.margin):
            margin, rival = row.margin, table[row.margin.rival]
            assert (rival.points, row.rank < rival.rank) == (row.points, margin.ahead)
            if None not in (margin.own, margin.theirs):
                lead = (margin.own - margin.theirs) * (-1 if margin.rule == "average-place" else 1)
                assert lead > 0 if margin.ahead else lead < 0, seed
            rules_seen.add(margin.rule)
    assert rules_seen == set(TIEBREAKS)


def test_finalists_are_placed_by_the_final_and_not_by_a_tie_break_that_it_overturned():
    story = Story("Ann Bo Cy", rounds=2, finals=2, tiebreaks="score")
    story.given(START, report("Ann/9 Bo/2 Cy/1"), OPEN, report("Bo/3 Ann/2 Cy/1"))
    assert told(story)["Ann"] == "Higher total score than Bo: 11 to 5"
    story.given(c.SeatNextRound(), OPEN, report("Bo Ann"))
    assert told(story) == {"Bo": "Final: 1st", "Ann": "Final: 2nd"}


def test_a_rival_in_doubles_is_a_side():
    story = doubles("Ann+Bo Cy+Di", rounds=2, tiebreaks="score").given(START)
    story.given(report("Ann+Bo/21 Cy+Di/3"), OPEN, report("Cy+Di/21 Ann+Bo/19"))
    assert told(story)["Bo"] == "Higher total score than Cy + Di: 40 to 24"


def test_how_players_are_ranked_gives_the_points_that_are_really_given():
    story = Story(rounds=1).given(START, c.SitOut("Di", 1), report("Ann Bo Cy"))
    text = " ".join(ranking_rules(story.state.settings).matches)
    assert "At a table of 4 that is 100, 66.67, 33.33 and 0." in text
    assert f"with one away the last of 3 gets {float(story.points['Cy']):.2f}." in text
    listed = ranking_rules(Story(points="10,6,2.5").state.settings).matches
    assert (
        listed[0] == "From 1st place down, a match is worth 10, 6 and 2.5. Any lower place earns 0."
    )


def test_between_the_rounds_of_the_finals_no_tie_break_takes_the_credit_for_a_match():
    story = Story(table_size=2, rounds=1, finals=4, tiebreaks="score").given(START)
    (first, fourth), (second, third) = (story.table(1, n).players for n in (1, 2))
    story.given(report(f"{first}/9 {fourth}/1"), report(f"{second}/8 {third}/2"))
    story.given(c.SeatNextRound(), OPEN, report(f"{first} {fourth}"))
    assert told(story)[first] == f"Higher total score than {second}: 9 to 8"
    assert told(story.given(report(f"{third} {second}"))) == {
        first: f"Semi-finals: 1st, and was ahead of {third} before it",
        third: f"Semi-finals: 1st, but was behind {first} before it",
        second: f"Semi-finals: 2nd, and was ahead of {fourth} before it",
        fourth: f"Semi-finals: 2nd, but was behind {second} before it",
    }


def test_finalists_who_are_still_level_are_not_parted_from_the_rest_by_a_tie_break():
    story = Story(rounds=1, finals=4, table_size=2, tiebreaks="score").given(START)
    (one, two), (three, four) = (story.table(1, n).players for n in (1, 2))
    story.given(report(f"{one}/9={two}/9"), report(f"{three}/1={four}/1"), c.SeatNextRound(), OPEN)
    for table in (1, 2):
        story.when(report(" ".join(sorted(story.table(2, table).players, key=story.ranks.get))))
    assert (told(story)[one], told(story)[three]) == ("Semi-finals: 1st", "Semi-finals: 2nd")
