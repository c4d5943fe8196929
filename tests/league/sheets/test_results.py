from datetime import date, datetime
from fractions import Fraction

import pytest

from league.sheets import SheetFinish, read_results
from tests.league.sheets.cases import refusal, workbook

HEAD = "match,date,player,place\n"
LONG = HEAD + "1,2026-03-25,Ann,1\n1,2026-03-25,Zoë,2\n2,2026-04-01,Zoë,1\n2,2026-04-01,Cy,2\n"
WIDE = "date,1st,2nd,3rd\n2026-03-25,Ann,Zoë\n2026-04-01,Zoë,Cy,-\n"
MARCH, APRIL = date(2026, 3, 25), date(2026, 4, 1)
EXPECTED = [(MARCH, {"Ann": 1, "Zoë": 2}), (APRIL, {"Zoë": 1, "Cy": 2})]

LABELLED = {
    "synonyms": LONG.replace(HEAD, "Results\n\nGame #,Date played,Name,Pos.\n"),
    "semicolons": LONG.replace(",", ";").encode("cp1252"),
    "numbers with a point": LONG.replace("1,2026", "1.0,2026").replace(",2\n", ",2.0\n"),
    "merged cells": HEAD + "1,25/03/2026,Ann,1st\n,,Zoë,2nd\n2,01/04/2026,Zoë,First\n,,Cy,2.\n",
    "sorted by player": (
        HEAD + "1,2026-03-25,Ann,1\n2,2026-04-01,Cy,2\n1,2026-03-25,Zoë,2\n2,2026-04-01,Zoë,1\n"
    ),
    "scores": LONG.replace("place", "score").replace(",2\n", ",-3\n"),
    "workbook": workbook(
        Standings=[["rank", "player", "points"], [1, "Zoë", 100]],
        Games=[
            HEAD.strip().split(","),
            *([1, MARCH, "Ann", 1], [1, MARCH, "Zoë", 2.0]),
            *([2, APRIL, "Zoë", 1], [2, APRIL, "Cy", "2"]),
        ],
    ),
}
UNLABELLED = {
    "words": WIDE.replace("1st,2nd,3rd", "First,Second place,Points"),
    "winner and loser": "Loser\tWinner\tDate\nZoë\tAnn\t25 Mar 2026\nCy\tZoë\t1 Apr 2026",
    "a row per player": "\n".join(line.partition(",")[2] for line in LONG.splitlines()),
    "workbook": workbook(S=[["Date", 1, 2], [MARCH, "Ann", "Zoë"], [APRIL, "Zoë", "Cy"]]),
}


def results(content):
    return [(m.played, {f.name: f.place for f in m.finishes}) for m in read_results(content)]


def keys(content):
    return [match.key for match in read_results(content)]


@pytest.mark.parametrize("form", LABELLED)
def test_a_labelled_match_is_the_same_however_it_was_saved(form):
    assert results(LABELLED[form]) == EXPECTED
    assert keys(LABELLED[form]) == keys(LONG)


@pytest.mark.parametrize("form", UNLABELLED)
def test_an_unlabelled_match_is_the_same_however_it_was_saved(form):
    assert results(UNLABELLED[form]) == EXPECTED
    assert keys(UNLABELLED[form]) == keys(WIDE)


def test_keys_never_change_since_stored_results_hold_them():
    assert [keys(LONG)[0][:16], keys(WIDE)[0][:16]] == ["762c02bea63ee521", "51afdeca6b7a1f11"]


def test_a_label_identifies_its_match_even_if_the_result_changes():
    assert keys(LONG.replace("Ann", "Bob")) == keys(LONG)


def test_two_identical_games_are_two_matches_and_later_rows_change_no_key():
    again = keys(WIDE + "2026-03-25,ANN,Zoe\u0308\n")
    assert again[:2] == keys(WIDE)
    assert len(set(again)) == 3


def test_ties_become_competition_places_and_statuses_have_no_place():
    rows = zip("ABCDEFG", ("1", "=2", "T2", "3", "dnf", "DQ", "N.C."), strict=True)
    (match,) = read_results(HEAD + "".join(f"m,,{name},{place}\n" for name, place in rows))
    assert [f.place or f.status for f in match.finishes] == [1, 2, 2, 4, "DNF", "DSQ", "NC"]
    assert (match.label, match.played, match.row) == ("m", None, 2)


def test_places_rule_when_there_are_scores_too():
    (match,) = read_results("match,player,place,score\n1,Ann,1,68\n1,Bob,2,72.5")
    assert match.finishes == (
        SheetFinish("Ann", 1, "", Fraction(68), 2),
        SheetFinish("Bob", 2, "", Fraction(145, 2), 3),
    )


def test_a_row_per_match_can_hold_ties_and_retirements():
    text = "1st,2nd,3rd,DNF\nAnn = Bob,,Cy,Di"
    assert results(text) == [(None, {"Ann": 1, "Bob": 1, "Cy": 3, "Di": None})]


def test_round_and_table_together_label_a_match():
    text = "round,table,player,place\n1,1,A,1\n1,1,B,2\n1,2,C,1\n1,2,D,2"
    assert [match.label for match in read_results(text)] == ["round 1, table 1", "round 1, table 2"]


def test_without_labels_a_new_match_starts_where_the_places_do():
    text = "date,player,place\n" + "".join(f"2026-03-25,{r}\n" for r in ("A,1", "B,2") * 2)
    assert results(text) == [(MARCH, {"A": 1, "B": 2})] * 2


def test_a_workbook_keeps_the_time_of_day():
    moment = datetime.fromisoformat("2026-03-25T12:30")
    assert results(workbook(S=[["date", "1st", "2nd"], [moment, "A", "B"]]))[0][0] == moment


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nAnn", "No row has the headings"),
        (HEAD, "no results"),
        (HEAD + "1,,A,1", "Row 2: The match '1' has 1 player; it needs 2 to 30"),
        (HEAD + "".join(f"1,,P{n},1\n" for n in range(31)), "31 players"),
        (HEAD + "1,,A,1\n1,,a,2", "Row 3: 'a' is in the match '1' twice (also row 2)"),
        (HEAD + "1,,A,1\n1,,B,0", "Row 3: '0' is not a place"),
        (HEAD + "1,,A,1\n1,,B,1.5", "Row 3: '1.5' is not a place"),
        (HEAD + "1,,A,1\n1,,B,", "Row 3: 'B' has no place"),
        (HEAD + "1,,A,1\n1,,B,3", "Row 3: 'B' has place 3, but the match lists 1 ahead"),
        (HEAD + "1,,A,1\n1,,B,2\n,,C,3", "Row 4: The row does not say which match"),
        (LONG.replace("2,2026-04-01,Cy", "1,2026-04-01,Cy"), "Row 5: The match '1' is dated"),
        ("round,match,player,place\n1,1,A,1\n2,1,B,1", "Row 3: The match '1' is in another round"),
        ("match,1st,2nd\nx,A,B\nX,B,A", "Row 3: The match label 'X' is a duplicate of row 2"),
        (WIDE + ",A,B", "Row 4: The match has no date"),
        ("1st,2nd,\nA,B,C", "Row 2: 'C' is in a column with no heading"),
        ("1st,2nd\nA,DNF", "Row 2: 'DNF' is not a name"),
        ("date,player,score\n" + "".join(f"2026-03-25,{n},{n}\n" for n in range(4)), "or several"),
        ("date,player,place\n,A,1\n,B,1\n,C,1\n,D,2", "one match or several"),
    ],
    ids=range(18),
)
def test_a_bad_result_is_refused_with_its_row_and_cause(text, cause):
    assert cause in refusal(read_results, text)


def test_one_refusal_lists_every_bad_row_and_no_sound_one():
    text = HEAD + "1,soon,A,1\n1,2026-03-25,B,x\n1,2026-03-25,C,3\n2,2026-03-25,D,1"
    lines = refusal(read_results, text).splitlines()[1:]
    assert [line.split(":")[0] for line in lines] == ["Row 2", "Row 3", "Row 5"]


def test_an_unreadable_row_is_the_only_one_blamed():
    text = "match,player,place\na,Ann,#REF!\na,Bo,2\na,Cy,3\nb,Ann,1\nb,#N/A,2\n"
    assert [line[:5] for line in refusal(read_results, text).splitlines()[1:]] == ["Row 2", "Row 6"]
