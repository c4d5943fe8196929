"""A table: its headings, and the rows of data below them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from league.sheets.cells import SPREADSHEET_ERROR, UNCALCULATED, Row
from league.sheets.headings import Columns, Header, Vocabulary, match_columns, plain_heading
from league.sheets.limits import MAX_CELL_LENGTH, MAX_COLUMNS
from league.sheets.problems import Problems
from league.typed.names import name_key
from league.words import quoted

_TOTAL = re.compile(
    r"(grand )?totals?:?( \d+( players)?)?|\d+ (players|people|names)", re.IGNORECASE
)
_NAME_OR_HALF = ("name", "nom", "nombre", "naam", "nome")


class Table(NamedTuple):
    """`delimiter` is None for a workbook."""

    header: Header
    rows: list[Row]
    delimiter: str | None
    extras: Columns = {}
    """Optional columns. They are ignored in deciding whether a row is data, or is unreadable."""

    def including(self, vocabulary: Vocabulary) -> "Table":
        """Adds to `extras` each new field of `vocabulary` that heads an unused column."""
        taken, extras = self.fields(), dict(self.extras)
        for field, known in vocabulary.items():
            headings = enumerate(self.header.row.cells[:MAX_COLUMNS])
            free = ["" if column in taken else heading for column, heading in headings]
            if not self.has(field) and (found := match_columns(free, {field: known})):
                extras[field] = found[field][:1]
                taken[found[field][0]] = field
        return self._replace(extras=extras)

    def without(self, *fields: str) -> "Table":
        extras = {field: at for field, at in self.extras.items() if field not in fields}
        return self._replace(extras=extras)

    def fields(self) -> dict[int, str]:
        """The field that each column holds, by column number."""
        both = self.header.columns | self.extras
        return {column: field for field, columns in both.items() for column in columns}

    def has(self, field: str) -> bool:
        return field in self.header.columns or field in self.extras

    def heading(self, column: int) -> str:
        return self.header.row.cell(column)

    def below(self) -> list[Row]:
        """The rows under the headings, whether of data or not."""
        start = self.header.first_row or self.header.row.number + 1
        return [row for row in self.rows if row.number >= start]

    def filled_columns(self) -> set[int]:
        rows = (row.cells[:MAX_COLUMNS] for row in self.below())
        return {column for cells in rows for column, cell in enumerate(cells) if cell}

    def cell(self, row: Row, field: str) -> str:
        """The row's value for a field, blank if the table has no such column."""
        columns = self.header.columns.get(field) or self.extras.get(field)
        return row.cell(columns[0]) if columns else ""

    def name(self, row: Row) -> str:
        """The person's name, from one column or from first and last names apart."""
        first, whole, last = (self.cell(row, field) for field in ("first", "name", "last"))
        if not (first or last):
            return whole
        if first and last:
            return whole or f"{first} {last}"
        if not whole:
            return first or last
        # Beside "Surname" or "Vorname", a column headed "Name" may hold just the other half.
        may_be_half = plain_heading(self.cell(self.header.row, "name")) in _NAME_OR_HALF
        if may_be_half and f" {name_key(first or last)} " not in f" {name_key(whole)} ":
            return f"{first} {whole} {last}"
        return whole

    def records(self, problems: Problems) -> Iterator[Row]:
        """The rows of data. Unreadable ones go to `problems`."""
        headings = self.header.row.cells
        width = len(headings)
        used = [column for columns in self.header.columns.values() for column in columns]
        repeated = [headings[column].lower() for column in used]
        for row in self.below():
            cells = row.cells
            if self._is_remark(row):
                continue
            values = [row.cell(column) for column in used]
            if values[0].lower() == repeated[0] and [v.lower() for v in values] == repeated:
                continue
            if self.delimiter and any(headings) and any(cells[width:]):
                problems.add(
                    row.number,
                    f"{quoted(next(filter(None, cells[width:])))} is beyond the last heading. "
                    f"Put quotation marks round any value that contains {self.delimiter!r}.",
                )
            elif cause := unreadable(values):
                problems.add(row.number, cause)
            elif any(values):
                yield row

    def _is_remark(self, row: Row) -> bool:
        """Whether the row is a comment or a closing total."""
        if row.cells[0].startswith("# ") and not any(row.cells[1:]):
            return True
        return row is self.rows[-1] and is_total(next(filter(None, row.cells)))


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def unreadable(values: Sequence[str]) -> str | None:
    for value in values:
        if len(value) > MAX_CELL_LENGTH:
            return f"{quoted(value)} is longer than {MAX_CELL_LENGTH:,} characters."
        if value == UNCALCULATED:
            return "A formula has no stored value. Open the workbook and save it again."
        if value.startswith("#") and SPREADSHEET_ERROR.fullmatch(value):
            return f"{quoted(value)} is a spreadsheet error, not a value."
    return None
