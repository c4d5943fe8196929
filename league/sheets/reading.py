"""A report of how a file was understood, for the user to check."""

from collections.abc import Sequence

from msgspec import Struct

from league.words import counted, listed, quoted

_SHOWN_ROWS = 5


class ColumnReading(Struct, frozen=True):
    """How one column was read. `column` is its letter, and `read_as` is None if it was skipped."""

    column: str
    heading: str
    read_as: str | None

    @property
    def title(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.column}"


class SkippedRow(Struct, frozen=True):
    row: int
    text: str


class Reading(Struct, frozen=True):
    """What was read from a file. A workbook has a `sheet`, and a text file an `encoding`."""

    sheet: str | None
    other_sheets: Sequence[str]
    encoding: str | None
    heading_row: int | None
    layout: str
    rows: int
    columns: Sequence[ColumnReading]
    skipped_rows: Sequence[SkippedRow]
    warnings: Sequence[str]
    """What was skipped or assumed, and may matter."""

    @property
    def summary(self) -> str:
        source = f"{self.encoding or 'pasted'} text"
        if self.sheet is not None:
            source = f"the sheet {quoted(self.sheet)}"
        headings = f"headings in row {self.heading_row}" if self.heading_row else "no headings"
        return f"Read {counted(self.rows, 'row')} of {source}, with {headings}: {self.layout}."

    @property
    def skipped(self) -> list[str]:
        """A sentence each for the sheets, the columns and the rows that were not read."""
        rows = [f"{each.row} ({quoted(each.text)})" for each in self.skipped_rows]
        kinds = {
            "sheets": listed([quoted(title) for title in self.other_sheets]),
            "columns": listed([each.title for each in self.columns if not each.read_as]),
            "rows": listed(rows, most=_SHOWN_ROWS),
        }
        return [f"Skipped {kind}: {which}." for kind, which in kinds.items() if which]

    def sentences(self) -> list[str]:
        """The whole report as sentences, without the warnings."""
        taken = [f"{each.title} as {each.read_as}" for each in self.columns if each.read_as]
        columns = [f"Took {listed(taken, most=len(taken))}."] if taken else []
        return [self.summary, *columns, *self.skipped]


def letter(column: int) -> str:
    """A spreadsheet's name for a column that is counted from 0."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def in_rows(rows: Sequence[int]) -> str:
    return f"{'rows' if len(rows) > 1 else 'row'} {listed([str(row) for row in rows], most=20)}"
