"""What a workbook's cells are read as, and what its formatting costs."""

import tracemalloc
from datetime import date, datetime, time, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from league.sheets import read_roster, xlsx
from league.sheets.cells import UNCALCULATED, Typed
from league.sheets.workbook import read_workbook
from tests.league.sheets.cases import archive, edited, refusal, workbook

BOOK = workbook(S=[["name"], ["Ann"]])
END = b"</sheetData>"
RUN = b"<r><t>%s</t></r>" % (b"n" * 500_000)
NAMES = b"".join(b"<a%d/>" % number for number in range(5_001))
TWIN = b'<sheet name="T" r:id="rId1"/></sheets>'


def rows(content):
    (sheet,) = read_workbook(content)
    return dict(sheet.rows)


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_each_kind_of_value(epoch):
    book, file = Workbook(), BytesIO()
    book.epoch = epoch
    typed = [7, 0.1 + 0.2, date(2027, 3, 1), datetime.fromisoformat("2027-03-01T12:29:59.6")]
    book.active.append([*typed, " 7 ", None, True, time(9), timedelta(hours=25), "#N/A", "=1+1"])
    book.save(file)
    (cells,) = rows(file.getvalue()).values()
    assert cells[:4] == ["7", "0.3", "2027-03-01T00:00:00", "2027-03-01T12:30:00"]
    assert cells[4:] == ["7", "", "True", "09:00:00", "1 day, 1:00:00", "#N/A", UNCALCULATED]
    assert [isinstance(cell, Typed) for cell in cells] == [True] * 4 + [False] * 7


def test_shared_and_rich_text_and_cells_that_give_no_position():
    row = (
        b'<row r="4" ht="9"/><row><c r="B5" s="0"/><c t="s"><v>0</v></c>'
        b'<c t="str"><f>""</f><v/></c><c t="inlineStr"><is><r><t>B</t></r><r><t>o</t></r></is></c>'
        b"</row>"
    )
    with ZipFile(BytesIO(edited(BOOK, END, row + END))) as zipped:
        parts = {name: zipped.read(name) for name in zipped.namelist()}
    parts["xl/sharedStrings.xml"] = (
        '<x:sst xmlns:x="x"><x:si><x:t>山田</x:t><x:rPh><x:t>ヤマダ</x:t></x:rPh></x:si></x:sst>'
    )
    assert rows(archive(parts))[5] == ["", "", "山田", "", "Bo"]


@pytest.mark.parametrize(
    "row",
    [
        b'<row r="N" ht="20"/>',
        b'<row r="N" ht="20"></row>',
        b'<row r="N"><c r="CN" s="1"/></row>',
        b'<row r="N">\n<c s="1"></c>\n</row>\n',
    ],
)
def test_formatting_on_every_row_is_not_kept(row):
    blanks = b"".join(row.replace(b"N", b"%d" % number) for number in range(3, 2**20 + 1))
    content = edited(BOOK, END, blanks + END)
    tracemalloc.start()
    try:
        assert rows(content) == {1: ["name"], 2: ["Ann"]}
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()


def test_values_do_not_count_among_the_other_items(monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_OTHER_ELEMENTS", 200)
    assert len(rows(workbook(S=[["Ann"]] * 500))) == 500


def test_a_long_text_is_cut_and_is_refused_only_where_it_is_used():
    long = "Ann" + " " * 30_000 + "Lee"
    notes = workbook(S=[["name", "remarks"], ["Bo", long]])
    assert len(rows(notes)[2][1]) == 1_001
    assert [row.name for row in read_roster(notes)] == ["Bo"]
    for cells in ([["name"], [long]], [["Bo"], [long]], [["Bo", "bo@example.com"], [long]]):
        assert "longer than" in refusal(read_roster, workbook(S=cells))


def test_short_rows_are_not_filled_out_to_a_distant_heading():
    content = workbook(S=[["name", *[None] * 250, "email"], *[[f"P {n}"] for n in range(5_000)]])
    tracemalloc.start()
    try:
        assert len(read_roster(content)) == 5_000
        assert tracemalloc.get_traced_memory()[1] < 8 * 2**20
    finally:
        tracemalloc.stop()


def with_styles(count):
    return edited(BOOK, b"</cellXfs>", b"<xf/>" * count + b"</cellXfs>", "xl/styles.xml")


def with_formats(*codes):
    element = b'<numFmt numFmtId="%d" formatCode="%s"/>'
    listed = b"".join(element % each for each in enumerate(codes))
    book = workbook(S=[[7]])
    return edited(book, b"<fonts", b"<numFmts>%s</numFmts><fonts" % listed, "xl/styles.xml")


def test_only_the_start_of_an_endless_number_format_is_read():
    assert rows(with_formats(b"yyyy")) == {1: ["1900-01-07T00:00:00"]}
    assert rows(with_formats(b"[" * 255 + b"yyyy")) == {1: ["7"]}


def test_as_many_styles_as_excel_allows_are_read():
    assert rows(with_styles(65_490))[2] == ["Ann"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_styles(800_000), "600,000 items besides its values"),
        (lambda: with_formats(*[b"0"] * 5_001), "5,000 number formats"),
        (lambda: edited(BOOK, END, END + b"<c/>" * 600_001), "600,000 items"),
        (lambda: edited(BOOK, END, b"<row><c/><c><v/></c></row>" * 150_001 + END), "600,000 items"),
        (lambda: edited(BOOK, b"Ann", b"n" * 2**21), "1 MB in a single text"),
        (lambda: edited(BOOK, b"<t>Ann</t>", RUN * 21), "10,000,000 characters"),
        (lambda: edited(BOOK, END, END + b"<a>" * 200 + b"</a>" * 200), "damaged"),
        (lambda: edited(BOOK, END, END + NAMES), "damaged"),
        (lambda: edited(BOOK, b"</sheets>", TWIN, "xl/workbook.xml"), "damaged"),
        (lambda: edited(BOOK, b'<c r="A2"', b'<c r="A2"><v>1</v></c><c r="A2"'), "damaged"),
        (lambda: edited(BOOK, b"<worksheet", b"<!DOCTYPE a><worksheet"), "damaged"),
        (lambda: edited(BOOK, b'<row r="2"', b'<row r="1"'), "damaged"),
        (lambda: edited(BOOK, b'<row r="2"', b'<row r="99999999"'), "2,000,000 cells"),
    ],
)
def test_what_would_cost_too_much_or_be_misread_is_refused(make, cause):
    assert cause in refusal(read_workbook, make())
