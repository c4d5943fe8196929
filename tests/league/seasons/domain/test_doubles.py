from fractions import Fraction

import pytest

from league.errors import Refusal
from league.seasons.domain import advice
from league.seasons.domain import commands as c
from league.seasons.domain.facts import Caller, Person
from league.seasons.domain.sides import outcome_by_sides
from league.seasons.domain.wording import table_in_words
from tests.league.seasons.domain.story import OPEN, START, Story, doubles, ladder, order, report

IDA = Person("Ida", "Ida")
TWO = "Ann+Bo Cy+Di"


def open_ladder(**chosen):
    return ladder("Ann Bo Cy Di Ed", side_size=2, **chosen)


def cup(sides="Ann+Bo Cy+Di Ed+Flo Gus+Hal", **chosen):
    return doubles(sides, **{"pairing": "knockout"} | chosen)


def tables(season, number):
    return [table_in_words(season.state.sides_at(t)) for t in season.state.round(number).tables]


# On a ladder


@pytest.mark.parametrize("text", [TWO, "Ann=Bo Cy=Di"])
def test_partners_share_the_result(text):
    season = open_ladder()
    assert season.when(report(text)).text == "Counted: 1. Ann + Bo  2. Cy + Di"
    assert season.points == {"Ann": 100, "Bo": 100, "Cy": 0, "Di": 0, "Ed": 0}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann Cy+Di", "Ann is alone on a side"),
        ("Ann+Bo+Ed Cy+Di", "Ann, Bo and Ed are 3 together"),
        ("Ann+Bo Ann+Di", "Ann is on both sides"),
        ("Ann=Bo=Cy=Di", "Say who partnered whom"),
        ("Ann+Bo", "at least two sides"),
    ],
)
def test_impossible_sides_are_refused_with_the_cause(text, cause):
    assert cause in str(open_ladder().refuses(report(text)))


def test_a_season_of_singles_takes_no_sides():
    assert ladder("Ann Bo Cy Di").refuses(report(TWO)).code == "not-doubles"


def test_it_takes_an_opponent_to_confirm_a_result():
    season = open_ladder()
    match = season.when(report(TWO), Caller(False, "Ann")).match
    assert season.refuses(c.Confirm(match), Caller(False, "Bo")).code == "own-report"
    season.when(report(TWO, match=match), Caller(False, "Bo"))
    assert season.statuses == ["reported"]
    season.when(c.Confirm(match), Caller(False, "Di"))
    assert season.statuses == ["counted"]


def test_the_same_four_with_other_partners_have_played_another_match():
    season = open_ladder()
    season.when(report(TWO), Caller(False, "Ann"))
    season.when(report("Ann+Cy Bo+Di"), Caller(False, "Cy"))
    assert season.statuses == ["reported", "reported"]


def test_only_those_who_always_partnered_win_a_ladder_together():
    assert "Champions: Ann and Bo" in open_ladder().given(report(TWO)).when(c.Close()).text
    apart = open_ladder().given(report("Ann+Cy Di+Ed"), report("Bo+Di Cy+Ed"))
    apart.given(report("Ann+Bo Cy+Di"))
    assert "Joint champions: Ann and Bo" in apart.when(c.Close()).text


def test_the_size_of_a_side_is_fixed_by_the_first_result():
    season = open_ladder().given(report(TWO))
    assert season.refuses(c.ChangeSettings({"side_size": 1})).field == "side_size"


# With fixtures


@pytest.mark.parametrize("pairing", ["round-robin", "knockout"])
@pytest.mark.parametrize(
    ("teams", "cause"),
    [
        ({"Ann": "X", "Bo": "X", "Cy": "Y"}, "Without a team: Di"),
        ({"Ann": "X", "Bo": "X", "Cy": "Y", "Di": "Z"}, "Y has 1: Cy"),
        ({"Ann": "X", "Bo": "X", "Cy": "X", "Di": "Y"}, "X has 3: Ann, Bo and Cy"),
    ],
)
def test_a_draft_with_an_incomplete_side_is_refused(pairing, teams, cause):
    with pytest.raises(Refusal, match=cause):
        Story(side_size=2, teams=teams, pairing=pairing)


def test_half_a_side_cannot_enter_a_cups_draft_and_half_a_side_cannot_stay():
    season = cup()
    assert season.refuses(c.Enter([IDA], {"Ida": "New"})).code == "side-size"
    assert season.when(c.Withdraw("Hal")).text == "Gus and Hal have withdrawn."
    assert (tables(season, 1), season.state.round(1).byes) == (
        ["Cy + Di v Ed + Flo"],
        ("Ann", "Bo"),
    )


def test_a_game_that_cannot_seat_two_sides_is_refused():
    with pytest.raises(Refusal, match="two or more sides of 5"):
        Story(game="corporate-shuffle", side_size=5)


def test_every_side_meets_every_other_once():
    season = doubles()
    met = [sorted(t.split(" v ")) for number in (1, 2, 3) for t in tables(season, number)]
    assert len({tuple(each) for each in met}) == len(met) == 6
    assert {side for each in met for side in each} == {
        "Ann + Bo",
        "Cy + Di",
        "Ed + Flo",
        "Gus + Hal",
    }


def test_the_sides_are_the_teams_whatever_a_report_says():
    season = doubles(TWO).given(START)
    assert season.refuses(report("Ann+Cy Bo+Di")).code == "not-partners"
    assert season.refuses(report("Ann Bo Cy Di")).code == "partners-differ"
    season.given(report("Ann=Bo=Cy=Di"))
    assert set(season.points.values()) == {50}


def test_partners_are_not_level_with_each_other():
    season = doubles(TWO).given(START, report(TWO))
    assert season.ranks == {"Ann": 1, "Bo": 1, "Cy": 2, "Di": 2}
    assert advice.on_ties(season.state, season.facts()) == []
    assert season.refuses(c.CallPlayOff()).code == "no-tie"
    assert season.when(c.Close()).text.endswith("Champions: Ann and Bo.")


def test_sides_that_are_level_play_it_off_or_share_the_title():
    drawn = START, report("Ann+Bo=Cy+Di")
    assert "Joint champions" in doubles(TWO).given(*drawn).when(c.Close()).text
    season = doubles(TWO).given(*drawn, c.CallPlayOff(), report("Cy+Di Ann+Bo"), c.Close())
    assert season.state.champions == ("Cy", "Di")


def test_a_bonus_goes_to_the_side():
    season = doubles(TWO).given(c.Adjust("Bo", Fraction(5), "Style"))
    assert season.points == {"Ann": 5, "Bo": 5, "Cy": 0, "Di": 0}


def test_a_side_sits_out_together_unless_a_substitute_comes():
    season = doubles().given(c.SitOut("Bo", 1))
    assert "Ann" not in " ".join(tables(season, 1))
    assert season.state.sitting_out(1) == ["Ann", "Bo"]
    season.given(c.SendSubstitute("Bo", 1, IDA))
    assert "Ann + Bo" in " ".join(tables(season, 1))


def test_partners_can_be_swapped_until_they_have_begun():
    season = doubles(TWO).given(c.SetTeam(["Ann", "Di"], "Team Ann"))
    assert sorted(tables(season, 1)[0].split(" v ")) == ["Ann + Di", "Bo + Cy"]
    season.given(START)
    assert season.refuses(c.SetTeam(["Ann", "Bo"], "Team Ann")).code == "side-has-begun"
    assert season.when(c.SetTeam(["Ann", "Di"], "Aces")).text == "Put Ann and Di in Aces."


def test_a_replaced_partner_leaves_the_side_its_results_and_not_the_title():
    season = doubles(TWO, cycles=2).given(START, report(TWO), c.Withdraw("Ann", IDA), OPEN)
    season.given(report("Bo+Ida Cy+Di"), c.Close())
    assert (season.points["Ida"], season.state.champions) == (200, ("Bo", "Ida"))


def test_somebody_who_has_played_for_one_side_is_not_merged_into_another():
    season = doubles(TWO).given(START, report(TWO), c.Withdraw("Ann"), c.Withdraw("Cy", IDA))
    assert season.refuses(c.Merge("Ann", "Ida")).code == "two-sides"
    assert season.refuses(c.Merge("Di", "Ida")).code == "two-sides"


def test_one_side_is_too_few_for_a_swiss_round():
    season = doubles("Ann+Bo", pairing="swiss", rounds=2)
    assert str(season.refuses(START)) == "Too few sides: a round needs 2, and there are 1."


# Cups and finals


def test_a_cup_seeds_sides_by_both_ratings():
    season = cup()
    season.ratings = {"Ann": 1600, "Bo": 1300, "Hal": 1550}
    assert tables(season.given(c.Reseat()), 1) == ["Gus + Hal v Ann + Bo", "Cy + Di v Ed + Flo"]


def test_a_cup_sends_whole_sides_on():
    season = cup(third_place=True).given(START, report("Gus+Hal Ann+Bo"), report("Cy+Di Ed+Flo"))
    assert tables(season, 2) == ["Gus + Hal v Cy + Di", "Ann + Bo v Ed + Flo"]
    assert season.refuses(report("Cy+Di=Gus+Hal")).code == "needs-a-winner"
    season.given(report("Cy+Di Gus+Hal"), report("Ed+Flo Ann+Bo"))
    assert [season.ranks[who] for who in ("Di", "Hal", "Flo", "Bo")] == [1, 2, 3, 4]
    assert season.when(c.Close()).text.endswith("Champions: Cy and Di.")


def test_one_partners_absence_is_a_walkover_in_a_cup():
    season = cup().given(START)
    assert season.when(c.SitOut("Bo", 1)).sequel == ["Walkover for Gus and Hal."]
    assert tables(season.given(report("Cy+Di Ed+Flo")), 2) == ["Gus + Hal v Cy + Di"]


@pytest.mark.parametrize("leaver", ["Ann", "Bo"])
def test_a_new_partner_plays_a_cups_open_table_and_takes_the_title(leaver):
    (stayer,) = {"Ann", "Bo"} - {leaver}
    season = cup().given(START, c.Withdraw(leaver, IDA))
    season.given(report(f"{stayer}+Ida Gus+Hal"), report("Cy+Di Ed+Flo"))
    assert tables(season, 2) == [f"{stayer} + Ida v Cy + Di"]
    season.given(report(f"{stayer}+Ida Cy+Di"), c.Close())
    assert season.state.champions == (stayer, "Ida")


def test_a_cup_that_has_begun_takes_a_new_partner_but_no_new_side():
    season = cup("Ann+Bo Cy+Di Ed+Flo").given(START, c.Withdraw("Bo"))
    new_side = c.Enter([IDA, Person("Jo", "Jo")], {"Ida": "New", "Jo": "New"})
    assert season.refuses(new_side).code == "draw-made"
    season.given(c.Enter([season.people["Ann"], IDA], {"Ida": "Team Ann"}), report("Cy+Di Ed+Flo"))
    assert tables(season, 2) == ["Ann + Ida v Cy + Di"]


def test_a_corrected_winner_brings_their_partner_into_the_final():
    season = cup().given(START, report("Ann+Bo Gus+Hal"), report("Cy+Di Ed+Flo"))
    season.given(c.Correct(season.table(1).id, order("Gus+Hal Ann+Bo"), "A slip"))
    assert tables(season, 2) == ["Gus + Hal v Cy + Di"]


def test_the_finals_count_sides():
    season = doubles(rounds=1, finals=2).given(START)
    winners = [table.split(" v ")[0] for table in tables(season, 1)]
    for table in tables(season, 1):
        season.given(report(table.replace(" + ", "+").replace(" v ", " ")))
    assert sorted(tables(season.given(OPEN), 2)[0].split(" v ")) == sorted(winners)


# Online


def test_online_a_sides_scores_are_added_and_its_best_player_breaks_a_tie():
    assert outcome_by_sides([1, 2, 4, 3], [9, 8, 1, 3], 2)[:2] == ([2, 1, 2, 1], [10, 11, 10, 11])
    assert outcome_by_sides([2, 1, 3, 4], [2, 3, 1, 0], 2)[:2] == ([2, 1, 2, 1], [3, 3, 3, 3])
    assert outcome_by_sides([1, 1, 3, 3], [2, 2, 0, 0], 2)[0] == [1, 1, 1, 1]


def test_at_a_table_somebody_on_both_sides_is_named_before_whoever_is_left_out():
    season = doubles("Ann+Bo Cy+Di").given(c.OpenRound(1))
    assert str(season.refuses(report("Ann+Bo Ann+Di"))) == "Ann is on both sides."
