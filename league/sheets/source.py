"""From a file of any supported kind to the one table in it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from league.errors import Refusal
from league.sheets.cells import Row, Sheet
from league.sheets.decoding import SAVE_AS, WESTERN, Decoded, decode
from league.sheets.delimited import Text
from league.sheets.headings import SEARCHED_ROWS, Header, plain_heading
from league.sheets.limits import MAX_BYTES, MEGABYTE
from league.sheets.reading import ColumnReading, Reading, SkippedRow, letter
from league.sheets.table import Table
from league.typed.names import name_key
from league.words import listed, quoted

HeaderFinder = Callable[[Sequence[Row]], Header | None]

_NOTES = ("notes", "note", "readme", "instructions", "about", "info", "help", "cover")
_SHOWN_TEXT = 40
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Source(NamedTuple):
    """`table` is None if no row of `body` has the headings."""

    body: Text | Sheet
    table: Table | None
    encoding: str | None = None
    other_sheets: Sequence[Sheet] = ()
    doubts: Sequence[str] = ()

    @contextmanager
    def named_in_refusals(self) -> Iterator[None]:
        """Names the sheet in a refusal, since bad rows often mean that it is the wrong sheet."""
        try:
            yield
        except Refusal as refusal:
            if not (self.other_sheets and isinstance(self.body, Sheet)):
                raise
            raise Refusal(
                f"{refusal}\nThat is in the sheet {quoted(self.body.title)}. "
                f"The workbook also has {_titles(self.other_sheets)}.",
                refusal.code,
                refusal.field or "sheet",
            ) from None

    def reading(
        self, layout: str, read_as: Mapping[int, str], used: set[int], warnings: Sequence[str]
    ) -> Reading:
        """`read_as` is by column, and `used` holds the numbers of the rows that were read."""
        table, body = self.table, self.body
        heading_row = table.header.row.number if table else 0
        rows = table.rows if table else body.rows if isinstance(body, Sheet) else body.whole_lines()
        return Reading(
            sheet=body.title if isinstance(body, Sheet) else None,
            other_sheets=[sheet.title for sheet in self.other_sheets],
            encoding=self.encoding,
            heading_row=heading_row or None,
            layout=layout,
            rows=len(used),
            columns=[
                ColumnReading(letter(column), table.heading(column), read_as.get(column))
                for column in sorted({*read_as, *table.filled_columns()})
            ]
            if table
            else [],
            skipped_rows=[
                SkippedRow(number, " ".join(filter(None, cells))[:_SHOWN_TEXT])
                for number, cells in rows
                if number not in used and number != heading_row
            ],
            warnings=[*self.doubts, *warnings],
        )


def open_source(
    content: bytes | str,
    find: HeaderFinder,
    titles: Sequence[str],
    sheet: str | None,
    encoding: str | None,
) -> Source:
    """Opens a file and finds its table.

    In a workbook it reads `sheet`. If that is not given, it prefers a sheet named one of `titles`.
    """
    if len(content) > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES // MEGABYTE} MB.")
    if isinstance(content, bytes) and content.startswith(_OLD_EXCEL):
        raise Refusal(
            f"The file is an old Excel workbook (.xls), or one locked with a password. {SAVE_AS}"
        )
    if isinstance(content, bytes) and content.startswith(_ZIP):
        # openpyxl is slow to import, and most commands never open a workbook.
        from league.sheets.workbook import read_workbook

        return _from_workbook(read_workbook(content), find, titles, sheet)
    if sheet:
        message = f"The file is not a workbook, so it has no sheet {quoted(sheet)}."
        raise Refusal(message, "no-such-sheet", "sheet")
    decoded = decode(content, encoding) if isinstance(content, bytes) else Decoded(content, None)
    text = Text(decoded.text)
    doubts = list(_accents(text)) if decoded.encoding == WESTERN and not encoding else []
    return Source(text, table_in(text, find), decoded.encoding, doubts=doubts)


def table_in(body: Text | Sheet, find: HeaderFinder) -> Table | None:
    if isinstance(body, Sheet):
        header = find(body.rows[:SEARCHED_ROWS])
        return header and Table(header, body.rows, None)
    headers = {}
    for delimiter in body.delimiters:
        rows: list[Row] = []
        # The wrong delimiter can make quotation marks look unclosed. If they really are, the last
        # line of this function refuses the file.
        with suppress(Refusal):
            rows.extend(islice(body.rows(delimiter), SEARCHED_ROWS))
        if header := find(rows):
            headers[delimiter] = header
    if not headers:
        return None
    best = max(headers, key=lambda d: (len(headers[d].columns), len(headers[d].row.cells)))
    return Table(headers[best], list(body.rows(best)), best)


def _accents(text: Text) -> Iterator[str]:
    """Shows the first accented text to the user, who alone can tell if Windows-1252 is wrong.

    Nearly any bytes can be decoded as Windows-1252 without an error.
    """
    for number, (line,) in text.whole_lines():
        if not line.isascii():
            start = next(at for at, character in enumerate(line) if not character.isascii())
            yield (
                f"The file was read as {WESTERN}, so row {number} has "
                f"{quoted(line[max(start - 20, 0) :])}. If that looks wrong, name the encoding."
            )
            return


def _from_workbook(
    sheets: list[Sheet], find: HeaderFinder, titles: Sequence[str], wanted: str | None
) -> Source:
    if not sheets:
        raise Refusal("The workbook is empty.")
    chosen = _named(sheets, wanted) if wanted else _evident(sheets, find, titles)
    others = [sheet for sheet in sheets if sheet is not chosen]
    return Source(chosen, table_in(chosen, find), other_sheets=others)


def _named(sheets: list[Sheet], wanted: str) -> Sheet:
    alike = [sheet for sheet in sheets if name_key(sheet.title) == name_key(wanted)]
    if not alike:
        raise Refusal(
            f"The workbook has no sheet {quoted(wanted)} that is visible and filled in. "
            f"It has {_titles(sheets)}.",
            "no-such-sheet",
            "sheet",
        )
    return next((sheet for sheet in alike if sheet.title == wanted), alike[0])


def _evident(sheets: list[Sheet], find: HeaderFinder, titles: Sequence[str]) -> Sheet:
    sheets = [sheet for sheet in sheets if plain_heading(sheet.title) not in _NOTES] or sheets
    named = [sheet for sheet in sheets if plain_heading(sheet.title) in titles]
    candidates = named or [sheet for sheet in sheets if table_in(sheet, find)] or sheets
    if len(candidates) > 1:
        names = ", ".join(quoted(sheet.title) for sheet in candidates)
        message = f"The workbook has several sheets that could be meant: {names}. Choose one."
        raise Refusal(message, "several-sheets", "sheet")
    return candidates[0]


def _titles(sheets: Iterable[Sheet]) -> str:
    return listed([quoted(sheet.title) for sheet in sheets])
