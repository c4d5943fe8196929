"""Reading the visible sheets of an xlsx workbook."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from league.errors import Refusal
from league.sheets.cells import UNCALCULATED, Row, Sheet, Typed
from league.sheets.decoding import SAVE_AS
from league.sheets.limits import MAX_SHEETS, MAX_UNPACKED_BYTES, MEGABYTE, check_extent

# A cell whose formula has no stored value. One that came to empty text is marked t="str".
_UNCALCULATED = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def read_workbook(content: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it skips; only the values matter here.
            warnings.simplefilter("ignore")
            uncalculated = _inspect(content)
            sheets = _sheets(content, values=True)
            if uncalculated:
                sheets = list(map(_mark_uncalculated, sheets, _sheets(content, values=False)))
    except Refusal:
        raise
    except Exception as error:  # Damage surfaces as nearly any error of zipfile, XML or openpyxl.
        raise Refusal(f"The workbook is damaged and cannot be read. {SAVE_AS}") from error
    return [sheet for sheet in sheets if sheet.rows]


def _inspect(content: bytes) -> bool:
    """Refuse an archive that is not a workbook of a fair size. Tell if formulas lack values."""
    with ZipFile(BytesIO(content)) as archive:
        # zipfile never unpacks more than the size that a part declares.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(
                f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
                "Save the sheet that you need as CSV."
            )
        names = archive.namelist()
        if "content.xml" in names:
            raise Refusal(f"The file is an OpenDocument (.ods), which cannot be read. {SAVE_AS}")
        if not any(re.fullmatch(r"xl/workbook\d*\.xml", name) for name in names):
            raise Refusal(f"The file is a zip archive or a document, not a workbook. {SAVE_AS}")
        sheets = [name for name in names if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
        if len(sheets) > MAX_SHEETS:
            raise Refusal(f"The workbook has more than {MAX_SHEETS} sheets.")
        uncalculated = False
        for name in sheets:
            xml = archive.read(name)
            # Counting is far quicker than finding the same out by parsing.
            filled_rows = xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>")
            check_extent(filled_rows, xml.count(b"<c"))
            uncalculated = uncalculated or bool(_UNCALCULATED.search(xml))
        return uncalculated


def _sheets(content: bytes, *, values: bool) -> list[Sheet]:
    workbook = load_workbook(BytesIO(content), read_only=True, data_only=values, keep_links=False)
    sheets = []
    count = span = 0
    with closing(workbook):
        for worksheet in workbook.worksheets:
            if worksheet.sheet_state != "visible":
                continue
            rows = []
            for number, row in enumerate(_values(worksheet), 1):
                if row.count(None) < len(row) and any(cells := [_cell(value) for value in row]):
                    rows.append(Row(number, cells))
                    count += 1
                span += len(row) + 1
                check_extent(count, span)
            sheets.append(Sheet(worksheet.title, rows))
    return sheets


def _values(worksheet: Any) -> Iterator[tuple[object, ...]]:
    # Some programs declare the wrong size, and openpyxl would stop reading there.
    worksheet.reset_dimensions()
    yield from worksheet.iter_rows(values_only=True)


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value.replace("_x000D_", "").strip()
        case bool():
            return str(value)
        case int():
            return Typed(value)
        case float():
            return Typed(f"{value:.15g}")  # A spreadsheet shows 15 digits; the rest is noise.
        case datetime():
            return Typed((value + timedelta(milliseconds=500)).isoformat(timespec="seconds"))
        case date():
            return Typed(value)
    return str(value)


def _mark_uncalculated(values: Sheet, formulas: Sheet) -> Sheet:
    """The sheet, with an error in place of each formula that would otherwise pass for a blank."""
    stored = {row.number: dict(enumerate(row.cells)) for row in values.rows}
    rows = [
        Row(
            number,
            [
                stored.get(number, {}).get(column) or (UNCALCULATED if cell else "")
                for column, cell in enumerate(cells)
            ],
        )
        for number, cells in formulas.rows
    ]
    return Sheet(values.title, rows)
