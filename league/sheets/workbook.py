"""Reading the visible sheets of an xlsx workbook."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from io import BytesIO
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from league.errors import Refusal
from league.sheets.cells import UNCALCULATED, Row, Sheet, Typed
from league.sheets.decoding import SAVE_AS
from league.sheets.limits import (
    MAX_CELL_LENGTH,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    check_extent,
)
from league.sheets.xlsx import Attributes, Package, pieces_of, too_much

_STYLES, _STRINGS = "xl/styles.xml", "xl/sharedStrings.xml"
_LAST_COLUMN = column_index_from_string("ZZZ")
_LONGEST_FORMAT, _MOST_FORMATS = 255, 5_000
"""Excel's own limits. The time to recognise a date format grows with the square of its length."""
_TEXT_HOLDERS = ("si", "is", "r")
"""The elements whose text is read. `rPh` is left out: it holds the pronunciation of Japanese."""


def read_workbook(content: bytes) -> list[Sheet]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            main = _inspect(archive)
            sheets = _Workbook(Package(archive), main).sheets()
    except Refusal:
        raise
    except Exception as error:  # Damage surfaces as nearly any error of zipfile, XML or a number.
        raise Refusal(f"The workbook is damaged and cannot be read. {SAVE_AS}") from error
    return [sheet for sheet in sheets if sheet.rows]


def _inspect(archive: ZipFile) -> str:
    """The name of the workbook's main part. Refuses an archive that is too big, or no workbook."""
    # zipfile never unpacks more than the size that a part declares.
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Refusal(
            f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
            "Save the sheet that you need as CSV."
        )
    names = archive.namelist()
    if "content.xml" in names:
        raise Refusal(f"The file is an OpenDocument (.ods), which cannot be read. {SAVE_AS}")
    main = next((name for name in names if re.fullmatch(r"xl/workbook\d*\.xml", name)), None)
    if main is None:
        raise Refusal(f"The file is a zip archive or a document, not a workbook. {SAVE_AS}")
    sheets = [name for name in names if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    _check_sheets(len(sheets))
    for sheet in sheets:
        # Counting is far quicker than finding the same out by parsing.
        filled_rows = cells = 0
        for xml in pieces_of(archive, sheet):
            filled_rows += xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>")
            cells += xml.count(b"<c")
        check_extent(filled_rows, cells)
    return main


def _check_sheets(count: int) -> None:
    if count > MAX_SHEETS:
        raise Refusal(f"The workbook has more than {MAX_SHEETS} sheets.")


class _Workbook:
    def __init__(self, package: Package, main: str) -> None:
        self.package, self._links = package, package.links(main)
        self._epoch = WINDOWS_EPOCH
        self._titles: dict[str, str] = {}
        """The title of each visible sheet, by the name of its part."""
        package.walk(main, self._note)
        shared = (link.part for link in self._links.values() if link.kind == "sharedStrings")
        self._strings = _shared_strings(package, next(shared, _STRINGS))
        self._format_of = _formats(package)
        self.value = lru_cache(maxsize=4096)(self._value)
        self.rows = self.cells = 0
        """The rows and cells read so far, in all sheets."""

    def sheets(self) -> list[Sheet]:
        sheets = []
        for part, title in self._titles.items():
            reader = _Rows(self)
            self.package.walk(part, reader.start, reader.end)
            sheets.append(Sheet(title, reader.rows))
        return sheets

    def _note(self, parent: str, tag: str, attributes: Attributes) -> None:
        if tag == "workbookPr" and attributes.get("date1904") in ("1", "true"):
            self._epoch = MAC_EPOCH
        elif parent == "sheets" and attributes.get("state", "visible") == "visible":
            key = next((value for name, value in attributes.items() if name.endswith(":id")), "")
            if (link := self._links.get(key)) and link.kind != "chartsheet":
                if link.part in self._titles:
                    raise ValueError("Two sheets are the same part.")
                self._titles[link.part] = attributes["name"]
                _check_sheets(len(self._titles))

    def _value(self, stored: str, kind: str, style: str) -> str:
        match kind:
            case "s":
                return self._strings[int(stored)]
            case "b":
                return str(bool(int(stored)))
            case "d":
                return _moment(from_ISO8601(stored))
            case "n":
                return self._number(stored, self._format_of(int(style or 0)))
        return _text(stored)

    def _number(self, stored: str, shown_as: str) -> str:
        number = float(stored) if re.search("[.eE]", stored) else int(stored)
        if shown_as == "number":
            # A spreadsheet shows 15 digits; the rest is noise.
            return Typed(number if isinstance(number, int) else f"{number:.15g}")
        try:
            return _moment(from_excel(number, self._epoch, timedelta=shown_as == "duration"))
        except (OverflowError, ValueError):
            return "#VALUE!"


class _Rows:
    """Gathers a sheet's rows as its elements go by."""

    def __init__(self, workbook: _Workbook) -> None:
        self.rows: list[Row] = []
        self._workbook = workbook
        self._number = self._column = 0
        self._filled: dict[int, str] = {}
        self._cell: Attributes = {}
        self._pieces: list[str] = []
        self._has_formula = False

    def start(self, parent: str, tag: str, attributes: Attributes) -> None:
        if parent == "row":
            self._cell, self._pieces, self._has_formula = attributes, [], False
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = column_index_from_string(letters) if letters else self._column + 1
            if self._column > _LAST_COLUMN or self._column in self._filled:
                raise ValueError("The row is too long, or has a cell twice.")
        elif parent == "sheetData":
            number = int(float(attributes["r"])) if "r" in attributes else self._number + 1
            if number <= self._number:
                raise ValueError("The rows are out of order.")
            self._workbook.cells += number - self._number
            self._number, self._column = number, 0

    def end(self, parent: str, tag: str, text: str) -> None:
        if parent == "row":
            self._end_cell()
        elif parent == "sheetData":
            self._end_row()
        elif tag == "f":
            self._has_formula = True
        elif self._cell.get("t") == "inlineStr":
            if tag == "t" and parent in _TEXT_HOLDERS:
                self._pieces.append(text)
        elif tag == "v":
            self._pieces = [text]

    def _end_cell(self) -> None:
        kind = self._cell.get("t", "n")
        if stored := "".join(self._pieces):
            if value := self._workbook.value(stored, kind, self._cell.get("s", "")):
                self._filled[self._column] = value
        elif self._has_formula and kind not in ("str", "inlineStr"):
            # A formula with no stored value must not pass for a blank. A formula whose value is
            # empty text has one of those two kinds.
            self._filled[self._column] = UNCALCULATED

    def _end_row(self) -> None:
        workbook, filled = self._workbook, self._filled
        width = max(filled, default=0)
        workbook.cells += width
        workbook.rows += bool(filled)
        check_extent(workbook.rows, workbook.cells)
        if filled:
            cells = [filled.get(column, "") for column in range(1, width + 1)]
            self.rows.append(Row(self._number, cells))
            workbook.package.make_room(len(filled))
            filled.clear()


def _shared_strings(package: Package, part: str) -> list[str]:
    strings: list[str] = []
    pieces: list[str] = []

    def end(parent: str, tag: str, text: str) -> None:
        if tag == "t" and parent in _TEXT_HOLDERS:
            pieces.append(text)
        elif tag == "si":
            strings.append(_text("".join(pieces).replace("x005F_", "")))
            pieces.clear()

    if part in package.parts:
        package.walk(part, on_end=end)
    return strings


def _formats(package: Package) -> Callable[[int], str]:
    """Whether each style shows a number, a date or a duration."""
    codes: dict[int, str] = dict(BUILTIN_FORMATS)
    styles: list[int] = []

    def start(parent: str, tag: str, attributes: Attributes) -> None:
        if parent == "numFmts":
            codes[int(attributes["numFmtId"])] = attributes["formatCode"][:_LONGEST_FORMAT]
            if len(codes) > _MOST_FORMATS:
                raise too_much(f"{_MOST_FORMATS:,} number formats")
        elif parent == "cellXfs":
            styles.append(int(attributes.get("numFmtId", 0)))

    @cache
    def kind_of(code: str) -> str:
        if not is_date_format(code):
            return "number"
        return "duration" if is_timedelta_format(code) else "date"

    if _STYLES in package.parts:
        package.walk(_STYLES, start)
    return lambda style: kind_of(codes.get(styles[style], "") if style < len(styles) else "")


def _text(stored: str) -> str:
    """The text, cut short if it is over the limit, since many cells may share it.

    The cut text is still one character over the limit, so a row that uses it is refused.
    """
    text = stored.replace("_x000D_", "").strip()
    return text if len(text) <= MAX_CELL_LENGTH else f"{text[:MAX_CELL_LENGTH]}…"


def _moment(value: object) -> str:
    if isinstance(value, datetime):
        return Typed((value + timedelta(milliseconds=500)).isoformat(timespec="seconds"))
    return Typed(value) if isinstance(value, date) else str(value)
