import pytest

from league.errors import Refusal
from league.log import store
from league.log.envelope import OPERATOR
from league.seasons.fixtures import RESULT_COLUMNS, result_lines, season_results, season_rounds
from league.seasons.importing import import_results
from league.sheets import read_results, write_csv
from tests.office import Office

pytestmark = pytest.mark.usefixtures("db", "time")

LUNCHES = "date,1st,2nd\n2027-01-04,Ann,Bo\n2027-01-04,Ann,Bo\n2027-01-05,Bo,Cy\n"


def take(office, text, **flags):
    return import_results(office.season, OPERATOR, read_results(text), **flags)


@pytest.fixture
def ladder():
    return Office(3, game="results-only", pairing="ladder")


def test_importing_twice_adds_nothing_though_two_games_were_identical(ladder):
    assert len(take(ladder, LUNCHES).added) == 3
    again = take(ladder, LUNCHES + "2027-01-06,Cy,Ann\n")
    assert (len(again.added), again.already_there) == (1, 3)
    assert ladder.points() == {"Ann": 200, "Cy": 100, "Bo": 100}


def test_a_dry_run_says_the_same_and_stores_nothing(ladder):
    head = store.head(ladder.season.id)
    outcome = take(ladder, LUNCHES + "2027-01-06,Zed,Ann\n", add_players=True, dry_run=True)
    assert (len(outcome.added), outcome.new_players) == (4, ["Zed"])
    assert (store.head(ladder.season.id), ladder.league.players.count()) == (head, 3)


def test_every_bad_row_is_listed_with_near_misses_and_nothing_is_imported(ladder):
    with pytest.raises(Refusal) as refusal:
        take(ladder, LUNCHES + "2027-01-06,Anne,Bo\n2031-01-01,Ann,Bo\n")
    assert "Row 5: Anne is not in the season. Did you mean Ann?" in str(refusal.value)
    assert "Row 6: Wed 1 Jan 2031, 00:00 UTC is in the future" in str(refusal.value)
    assert not ladder.season.results.exists()


def test_a_near_miss_that_is_added_comes_with_a_warning(ladder):
    (warning,) = take(ladder, "date,1st,2nd\n2027-01-06,Anne,Bo\n", add_players=True).warnings
    assert "Did you mean Ann?" in warning


def test_a_labelled_match_that_was_edited_in_the_file_is_pointed_out(ladder):
    rows = "match,date,player,place\nm1,2027-01-04,Ann,{}\nm1,2027-01-04,Bo,{}\n"
    take(ladder, rows.format(1, 2))
    assert not take(ladder, rows.format(1, 2)).warnings
    assert "m1 differs" in take(ladder, rows.format(2, 1)).warnings[0]


def test_a_match_of_an_open_tables_players_is_that_tables_result():
    office = Office(4, play="in-person").start()
    outcome = take(office, "date,1st,2nd,3rd,4th\n2027-03-01,Di,Cy,Bo,Ann\n2027-03-01,Ann,Bo,,\n")
    assert season_rounds(office.season)[0].tables[0].result.places[0].player == "Di"
    assert outcome.warnings == ["Matches that fit no open table, and count as extras: 1."]


def test_our_own_file_of_results_reads_back_to_the_same_points():
    first = Office(["=1+1", "Bo", "Cy"], game="results-only", pairing="ladder")
    take(
        first,
        "match,date,player,place\na,2027-01-04,'=1+1,1\na,2027-01-04,Bo,1\na,2027-01-04,Cy,DSQ\n",
    )
    second = Office(0, game="results-only", slug="copy", league="other")
    file = write_csv(RESULT_COLUMNS, result_lines(season_results(first.season)))
    take(second, file, add_players=True)
    assert second.points() == first.points() == {"=1+1": 75, "Bo": 75, "Cy": 0}
