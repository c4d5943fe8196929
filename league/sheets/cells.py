"""Rows of cells: what CSV, pasted text and workbooks all become."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_NOTHING = frozenset({"", "-", "--", "\u2013", "\u2014", "n/a", "none", "null"})

# A spreadsheet runs text that starts like this as a formula, unless an apostrophe comes first.
# Text that already has such apostrophes gets one more, so that reading can always take one off.
FORMULA_LIKE = re.compile(r"'*[=+\-@\t\r]")

UNCALCULATED = "#UNCALCULATED!"
SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|DIV/0!|[A-Z]{3,12}!)")


class Typed(str):
    """A workbook's number or date, as text in a standard form, so its format is never in doubt."""


class Row(NamedTuple):
    """A row that is not blank, numbered from 1 as a spreadsheet shows it."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


@lru_cache(maxsize=1024)
def keyword(cell: str) -> str:
    """The cell, ready to compare with a fixed word or to read as a number.

    Case, spacing, full-width characters and a closing full stop make no difference.
    """
    if not cell.isascii():
        # Normalising alone would turn 12 with a footnote mark, 12¹, into 121.
        cell = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹]", "^", cell))
    return " ".join(cell.lower().split()).removesuffix(".")


def says_nothing(cell: str) -> bool:
    """Whether an optional cell is blank, or holds what people type to mean blank."""
    return not cell or keyword(cell) in _NOTHING
