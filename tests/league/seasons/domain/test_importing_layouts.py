"""What a season makes of doubles, low scores, byes and labels that start again."""

import pytest

from league.seasons.domain import commands as c
from tests.league.seasons.domain.story import START, Story, file, ladder, order

NIGHTS = {
    "2027-02-01": "2027-02-01,1,Ann,1\n2027-02-01,1,Bo,2\n",
    "2027-02-08": "2027-02-08,1,Bo,1\n2027-02-08,1,Ann,2\n",
}


def nights(*days):
    return file("Date,Game,Player,Place\n" + "".join(NIGHTS[day] for day in days))


def test_partners_share_their_result_even_in_a_draw():
    season = ladder("Ann Bo Cy Di", side_size=2)
    taken = file("Home,Away,Score\nAnn+Bo,Cy+Di,10-4\nAnn+Cy,Bo+Di,5-5", side_size=2)
    assert not season.when(taken).warnings
    assert season.points == {"Ann": 150, "Bo": 150, "Cy": 50, "Di": 50}
    again = season.when(taken)
    assert not again.events
    assert not again.warnings


@pytest.mark.parametrize(
    ("side_size", "text", "cause"),
    [
        (2, "Winner,Loser\nAnn+Bo,Cy", "Cy is alone on a side"),
        (2, "Winner,Loser\nAnn,Bo", "Ann is alone on a side"),
        (1, "Winner 1,Winner 2,Loser 1,Loser 2\nAnn,Bo,Cy,Di", "is not doubles"),
    ],
)
def test_an_impossible_side_is_refused_with_its_row(side_size, text, cause):
    refusal = ladder("Ann Bo Cy Di", side_size=side_size).refuses(file(text, side_size=side_size))
    assert cause in str(refusal).partition("Row 2: ")[2]


def test_places_are_checked_against_scores_the_way_that_the_season_counts_them():
    taken = file("Match,Player,Place,Score\n1,Ann,1,68\n1,Bo,2,72")
    assert not ladder(lowest_wins=True).when(taken).warnings
    assert "ahead of a better score" in ladder().when(taken).warnings[0]


def test_a_game_number_that_starts_again_counts_once_however_the_files_are_cut():
    season = ladder()
    first, second = NIGHTS
    steps = [[first], [first, second], [second], [first]]
    assert [len(season.when(nights(*days)).imported.added) for days in steps] == [1, 1, 0, 0]
    weekly = ladder().given(nights(first))
    assert "taken for a new match" in weekly.when(nights(second)).warnings[0]
    assert not weekly.when(nights(first, second)).events
    assert weekly.points == season.points


def test_a_match_that_was_stored_in_another_order_is_pointed_out_and_not_added_again():
    season = ladder().given(file("Date,Player,Score\n2027-02-01,Ann,1\n2027-02-01,Bo,5"))
    done = season.when(file("Date,Player,Score,Winner\n2027-02-01,Ann,1,x\n2027-02-01,Bo,5,"))
    assert not done.events
    assert "differs from the recorded result" in done.warnings[-1]


def test_a_correction_made_here_raises_no_doubt_when_its_file_comes_again():
    taken = file("Winner,Loser\nAnn,Bo")
    season = ladder().given(taken)
    season.given(c.Correct(next(iter(season.state.results)), order("Bo Ann"), "Misread"))
    assert not season.when(taken).warnings


def test_a_bye_counts_on_a_ladder_and_a_season_with_rounds_gives_its_own():
    taken = file("Round,Winner,Loser\n1,Ann,BYE")
    assert ladder().given(taken, taken).points["Ann"] == 100
    done = Story(table_size=2).given(START).when(taken)
    assert not done.events
    assert "own rounds did not give are skipped" in done.warnings[-1]
