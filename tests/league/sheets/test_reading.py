"""A reader says what it read: the sheet, the encoding, the columns, and what it skipped."""

import pytest

from league.sheets import read_roster
from league.sheets.results import open_results
from league.sheets.roster import open_roster
from tests.league.sheets.cases import refusal, workbook

SCORES = [["Game", "Player", "Score"], [1, "Ann", 9], [1, "Bo", 4], [2, "Ann", 7], [2, "Bo", 5]]
PAIRS = [["Winner", "Loser"], ["Bo", "Ann"]]


def names(content, **options):
    return [row.name for row in read_roster(content, **options)]


def test_every_column_and_row_is_accounted_for():
    text = "Spring\nWinner,Venue,Second,Loser\nAnn,Café,Bo,Cy\n# rained off\nBo,Roof,Cy,Ann\n"
    reading = open_results(text.encode()).reading
    assert reading.sentences() == [
        "Read 2 rows of UTF-8 text, with headings in row 2: "
        "a row for each match, in finishing order.",
        "Took 'Winner' as place 1, 'Second' as place 2 and 'Loser' as last place.",
        "Skipped columns: 'Venue'.",
        "Skipped rows: 1 ('Spring') and 4 ('# rained off').",
    ]
    assert not reading.warnings


@pytest.mark.parametrize(
    ("heading", "cell", "why"),
    [
        ("Partner", "Zed", "holds players"),
        ("Also there", "Cy", "holds players"),
        ("Notes", '"Cy, Zed"', "holds players"),
        ("", "Bo", "holds players"),
        ("Penalty", "red card", "could decide a result"),
        ("Gebühr", "15", "could decide a result"),
        ("Misc", "walkover", "could decide a result"),
    ],
)
def test_a_skipped_column_that_may_matter_is_pointed_out(heading, cell, why):
    text = f"{heading},Winner,Loser\n{cell},Ann,Bo\n"
    (warning,) = open_results(text, known=["Cy"]).reading.warnings
    assert f"was skipped, but it {why}" in warning


def test_a_workbook_with_two_tables_is_refused_until_one_is_named():
    book = workbook(Scores=SCORES, Pairs=PAIRS)
    assert "'Scores', 'Pairs'" in refusal(open_results, book)
    matches, reading = open_results(book, sheet="scores")
    assert (len(matches), reading.sheet, reading.other_sheets) == (2, "Scores", ["Pairs"])
    assert "It has 'Scores' and 'Pairs'" in refusal(open_results, book, sheet="Races")
    assert "not a workbook" in refusal(open_results, b"1st,2nd\nA,B", sheet="Scores")


def test_a_sheet_that_cannot_be_read_but_names_the_same_players_is_pointed_out():
    races = [["Track", "Gold", "Silver"], ["Beach", "Ann", "Bo"]]
    (warning,) = open_results(workbook(Races=races, Pairs=PAIRS)).reading.warnings
    assert "The sheet 'Races' was skipped" in warning
    roster = [["Name"], ["Ann"], ["Bo"]]
    assert not open_results(workbook(People=roster, Pairs=PAIRS)).reading.warnings


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "listed", [["René", "Bo"], ["Bo", "René"], ["BMW", "Zoë"], ["OTTO", "Åsa"]]
)
def test_unicode_and_western_text_need_no_naming(listed, encoding):
    assert names("\n".join(listed).encode(encoding)) == listed


def test_an_accent_far_down_a_file_is_read():
    listed = [*(f"Maximiliana Featherstonehaugh {number}" for number in range(9000)), "Zoë Ray"]
    assert names("\n".join(listed).encode("cp1252")) == listed


@pytest.mark.parametrize(
    ("name", "encoding"), [("Юлия", "windows-1251"), ("Müller", "mac-roman"), ("Łukasz", "cp1250")]
)
def test_another_code_page_is_never_misread_in_silence_and_can_be_named(name, encoding):
    content = f"name\n{name}\n".encode(encoding)
    guessed = open_roster(content)
    (warning,) = guessed.reading.warnings
    assert f"was read as Windows-1252, so row 2 has '{guessed.rows[0].name}'" in warning
    rows, reading = open_roster(content, encoding=encoding)
    assert (rows[0].name, reading.encoding, reading.warnings) == (name, encoding, [])


def test_a_file_in_two_encodings_shows_its_misspelling():
    content = "Zoë\n".encode() + "José Ruiz\n".encode("cp1252")
    assert "row 1 has 'ZoÃ«'" in open_roster(content).reading.warnings[0]


@pytest.mark.parametrize("encoding", ["klingon", "base64", "idna", "a\0b"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "is not a text encoding" in refusal(read_roster, b"Ann", encoding=encoding)


def test_a_wrong_encoding_is_refused_at_its_row():
    assert "Row 2 is not UTF-8" in refusal(read_roster, b"Ann\nZo\xeb\n", encoding="utf8")


@pytest.mark.parametrize(
    "line",
    [
        "{0} {1}\t{0}@example.com\tSales",
        "Sales,{0}@example.com,{0} {1}",
        "{0};{1};{0}.{1}@example.com;Sales",
    ],
)
def test_columns_without_headings_are_known_by_their_values(line):
    text = "\n".join(line.format(*name) for name in (("Ann", "Lee"), ("Bo", "Chen")))
    rows, reading = open_roster(text)
    assert [(row.name, row.email[:2]) for row in rows] == [("Ann Lee", "An"), ("Bo Chen", "Bo")]
    assert reading.heading_row is None
    assert "It holds 'Sales'" in reading.warnings[0]


def test_a_first_player_who_may_be_an_unknown_heading_is_pointed_out():
    reading = open_roster("Nimi\tOsasto\nAnn Lee\tSales\nBo Chen\tSales").reading
    assert "Row 1: 'Nimi' is taken for a player" in reading.warnings[0]
