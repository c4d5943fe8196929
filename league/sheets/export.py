"""Writes CSV files and workbooks in which no text can run as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from io import BytesIO, StringIO

from league.sheets.cells import FORMULA_LIKE

_LONGEST_TITLE = 31
_WIDEST_COLUMN = 50
_DATED = re.compile(r"date|time|deadline|\w+_at")
_ISO_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[-+]\d\d:\d\d")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV text. A cell that looks like a formula gets an apostrophe, which our readers remove."""
    output = StringIO()
    writer = csv.writer(output)
    for row in (header, *rows):
        writer.writerow(
            f"'{value}" if isinstance(value, str) and FORMULA_LIKE.match(value) else value
            for value in map(_plain, row)
        )
    return output.getvalue()


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[object]], title: str) -> bytes:
    """A workbook of one sheet, in which text is never a formula and a time is a real date."""
    # openpyxl is slow to import, and most commands never write a workbook.
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = re.sub(r"[\\/*?:\[\]\x00-\x1f]", " ", title)[:_LONGEST_TITLE].strip(" '") or "1"
    sheet.freeze_panes = "A2"
    widths: dict[int, int] = {}
    for number, row in enumerate(_with_real_dates(header, rows), 1):
        for column, value in enumerate(map(_plain, row), 1):
            if isinstance(value, str):
                cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", value))
                cell.data_type = "s"
                if FORMULA_LIKE.match(value):
                    cell.quotePrefix = True  # It stays text even after somebody edits the cell.
            else:
                cell = sheet.cell(number, column, value)
                if isinstance(value, datetime):
                    cell.number_format = "yyyy-mm-dd hh:mm:ss"
            if number == 1:
                cell.font = Font(bold=True)
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 2, _WIDEST_COLUMN)
    output = BytesIO()
    workbook.save(output)
    return output.getvalue()


def _with_real_dates(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[list[object]]:
    """The header and rows, with each time's UTC offset moved to an added column.

    A workbook's dates cannot hold an offset. The results reader understands the added column.
    """
    headings: list[object] = [*header]
    lines = [[*row, *[None] * (len(header) - len(row))] for row in rows]
    for column, heading in enumerate(header):
        moments = [_moment(heading, line[column]) for line in lines]
        if not any(moments):
            continue
        headings.append(f"{heading}_utc_offset" if "utc_offset" in headings else "utc_offset")
        for line, moment in zip(lines, moments, strict=True):
            line.append(moment and moment.isoformat(timespec="seconds")[19:])
            if moment:
                line[column] = moment.replace(tzinfo=None)
    return [headings, *lines]


def _moment(heading: str, value: object) -> datetime | None:
    """The value as a time with an offset, or None.

    Text counts only under a heading such as `date`, since a player's name could look like a time.
    """
    if isinstance(value, str) and _DATED.fullmatch(heading) and _ISO_MOMENT.fullmatch(value):
        with suppress(ValueError):
            return datetime.fromisoformat(value)
    return value if isinstance(value, datetime) and value.tzinfo else None


def _plain(value: object) -> str | int | float | Decimal | date | None:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, datetime) and value.tzinfo:
        return value.isoformat()
    if value is None or isinstance(value, int | float | Decimal | date):
        return value
    return str(value)
