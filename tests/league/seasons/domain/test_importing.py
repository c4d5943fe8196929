import pytest

from league.seasons.domain import commands as c
from tests.league.seasons.domain.story import OPEN, START, Story, file, ladder, order, report


def workbook(*tables):
    """Each table is its round, its number, and its players from first to last."""
    rows = (
        f"{number},{table},{name},{place}"
        for number, table, names in tables
        for place, name in enumerate(names, start=1)
    )
    return file("Round,Table,Player,Place\n" + "\n".join(rows))


@pytest.fixture
def season():
    return Story("Ann Bo Cy Di Ed Flo Gus Hal", rounds=2).given(START)


def test_a_table_that_was_typed_in_is_skipped_and_the_other_is_taken(season):
    one, two = season.table(1, 1).players, season.table(1, 2).players
    season.given(report(" ".join(one)))
    done = season.when(workbook((1, 1, one), (1, 2, two)))
    assert (done.imported.already_there, [event.match for event in done.events]) == (
        1,
        [str(season.table(1, 2).id)],
    )
    assert season.points[one[0]] == 100


def test_a_table_that_was_typed_in_otherwise_stays_and_is_pointed_out(season):
    players = season.table(1).players
    done = season.given(report(" ".join(players))).when(workbook((1, 1, players[::-1])))
    assert not done.events
    assert "Row 2: round 1, table 1 differs" in done.warnings[0]


def test_a_row_that_omits_its_no_show_is_named(season):
    *came, no_show = season.table(1).players
    refusal = season.refuses(workbook((1, 1, came)))
    assert f"Row 2: Round 1, table 1: The result leaves out {no_show}." in str(refusal)


@pytest.mark.parametrize("columns", [True, False], ids=["by round and table", "by players"])
def test_a_row_that_omits_a_no_show_who_was_typed_in_is_skipped(season, columns):
    *came, no_show = season.table(1).players
    season.given(report(f"{' '.join(came)} {no_show}:forfeit"))
    rows = workbook((1, 1, came)) if columns else file(f"1st,2nd,3rd\n{','.join(came)}")
    assert not season.when(rows).events


def test_a_row_whose_round_has_not_opened_is_named(season):
    refusal = season.refuses(workbook((2, 1, season.table(2).players)))
    assert "Row 2: Round 2 has not opened." in str(refusal)


def test_a_row_with_other_players_than_its_tables_is_named(season):
    mixed = [*season.table(1, 1).players[:3], season.table(1, 2).players[0]]
    assert "Row 2: Round 1, table 1 seats" in str(season.refuses(workbook((1, 1, mixed))))


def test_the_round_tells_two_tables_of_the_same_players_apart():
    season = Story(rounds=2).given(START, OPEN)
    (event,) = season.when(workbook((2, 1, "Ann Bo Cy Di".split()))).events  # noqa: SIM905
    assert event.round == 2


LAYOUTS = {
    "a row a player": ("Round,Table,Player,Place", "{0},1,Ann,1\n{0},1,Bo,2"),
    "a game's number": ("Game,Round,Table,Player,Place", "1,{0},1,Ann,1\n1,{0},1,Bo,2"),
    "a row a match": ("Round,Table,1st,2nd", "{0},1,Ann,Bo"),
    "two sides": ("Date,Round,Table,Home,Away,Score", "2027-03-01,{0},1,Ann,Bo,2-1"),
    "a round alone": ("Round,Winner,Loser", "{0},Ann,Bo"),
}


def won_by_ann(layout, *rounds):
    headings, rows = LAYOUTS[layout]
    return file("\n".join([headings, *map(rows.format, rounds)]))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("typed", [True, False])
def test_a_row_fills_the_table_that_it_names_though_another_ended_alike(layout, typed):
    season = Story("Ann Bo", table_size=2, rounds=3).given(START)
    season.given(report("Ann/2 Bo/1") if typed else won_by_ann(layout, 1), OPEN, OPEN)
    assert [event.round for event in season.when(won_by_ann(layout, 2, 3)).events] == [2, 3]
    for again in ([2, 3], [1, 2, 3], [3], [3, 2, 1]):
        assert not season.when(won_by_ann(layout, *again)).events


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_row_for_a_table_that_has_not_opened_fills_no_earlier_one(layout):
    season = Story("Ann Bo", table_size=2, rounds=2).given(START)
    assert "Row 2: Round 2 has not opened." in str(season.refuses(won_by_ann(layout, 2)))


def test_without_rounds_a_result_that_was_typed_in_does_not_become_the_next_tables():
    season = Story(rounds=2).given(START, report("Ann Bo Cy Di"), OPEN)
    assert not season.when(file("date,1st,2nd,3rd,4th\n2027-03-01,Ann,Bo,Cy,Di")).events


def test_a_draft_takes_its_matches_as_extras_and_names_them():
    done = Story().when(workbook((1, 1, ["Ann", "Bo"]), (2, 1, ["Cy", "Di"])))
    assert done.warnings == ["Matches that fit no open table count as extras: rows 2 and 4."]


LUNCH = "date,1st,2nd\n2027-03-01,Ann,Bo\n"


def test_on_a_ladder_a_game_that_was_typed_in_is_skipped_once():
    season = ladder().given(report("Ann Bo"))
    twice = file(LUNCH + "2027-03-01,Ann,Bo\n")
    assert [len(season.when(twice).events) for _ in range(2)] == [1, 0]
    assert season.points["Ann"] == 200


def test_a_file_confirms_a_report_that_is_waiting():
    assert ladder().given(report("Ann Bo", by="Ann"), file(LUNCH)).statuses == ["counted"]


def test_a_game_that_has_since_been_corrected_or_voided_does_not_come_back():
    season = ladder()
    match = season.when(report("Ann Bo")).match
    for change in (c.Correct(match, order("Bo Ann"), "Misread"), c.Void(match, "No game")):
        done = season.given(change).when(file(LUNCH))
        assert (len(done.events), len(done.warnings)) == (0, 1)


def test_another_order_on_the_same_day_is_added_and_named():
    (warning,) = ladder().given(report("Bo Ann")).when(file(LUNCH)).warnings
    assert warning.endswith("If both are the same match, void one of them: row 2.")


def test_a_refusal_names_the_field_that_settles_it_and_no_flag():
    refusal = Story(others="Zed").refuses(file("1st,2nd\nZed,Ann"))
    assert (refusal.field, "--" in str(refusal)) == ("add_players", False)


def test_a_substitute_has_no_extra_match_of_their_own():
    season = Story(others="Sub")
    season.given(c.SendSubstitute("Ann", 1, season.people["Sub"]))
    assert "Not in the season: Sub." in str(season.refuses(file("1st,2nd\nSub,Bo")))


def test_a_match_imported_into_the_draft_is_pointed_out_at_the_start_and_at_its_table():
    season = Story(rounds=1).given(workbook((1, 1, ["Ann", "Bo", "Cy", "Di"])))
    assert "Round 1, table 1 has the players of an extra" in season.when(START).warnings[0]
    assert season.when(report("Ann Bo Cy Di", match=season.table(1).id)).doubts


def test_a_table_that_was_corrected_does_not_come_back_as_the_next_rounds():
    season = Story(rounds=2).given(START, report("Ann Bo Cy Di"), OPEN)
    season.given(c.Correct(season.table(1).id, order("Bo Ann Cy Di"), "Misread"))
    assert not season.when(file("1st,2nd,3rd,4th\nAnn,Bo,Cy,Di")).events


def test_a_row_with_a_round_alone_that_omits_its_no_show_is_skipped():
    season = Story(rounds=1).given(START, report("Ann Bo Cy Di:forfeit"))
    assert not season.when(file("Round,Player,Place\n1,Ann,1\n1,Bo,2\n1,Cy,3")).events


def test_a_file_that_overrules_a_report_says_so():
    season = Story(rounds=1).given(START, report("Ann Bo Cy Di", by="Ann"))
    assert "overrules" in season.when(file("1st,2nd,3rd,4th\nBo,Ann,Cy,Di")).warnings[0]
