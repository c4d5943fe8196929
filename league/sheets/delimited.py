"""Splitting CSV and pasted text into rows."""

import csv
import re
from collections.abc import Iterator

from league.errors import Refusal
from league.sheets.cells import FORMULA_LIKE, Row
from league.sheets.decoding import SAVE_AS
from league.sheets.limits import check_extent

# Tab comes first because it leaves the commas alone in a single column of names.
_DELIMITERS = ("\t", ",", ";", "|")
_SEP_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_MARKUP = re.compile(r'<\?xml|<!doctype|<html|<table|\{\\rtf|\[?\s*\{\s*"', re.IGNORECASE)

# A line of nothing but these is a blank row, whatever the delimiter.
BLANK = ' \t\n\xa0,;"'


class Text:
    """Text whose delimiter is not known yet."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"\r\r\n|\r\n?", "\n", text.lstrip("\ufeff").removesuffix("\x1a"))
        if not text.strip(BLANK):
            raise Refusal("The file is empty.")
        if _MARKUP.match(text.lstrip()):
            raise Refusal(f"The file is a web page, XML, JSON or rich text, not a table. {SAVE_AS}")
        check_extent(0, sum(map(text.count, ("\n", *_DELIMITERS))))
        lines = text.split("\n")
        check_extent(sum(1 for line in lines if line.strip(BLANK)), 0)
        self.lines = ["" if _is_decoration(line) else line for line in lines]
        self.delimiters: tuple[str, ...] = _DELIMITERS
        if declared := _SEP_LINE.fullmatch(self.lines[0]):
            self.lines[0] = ""
            if declared[1] in _DELIMITERS:
                self.delimiters = (declared[1],)

    def whole_lines(self) -> list[Row]:
        """The lines that are not blank, as rows of one cell."""
        return [Row(n, [line.strip()]) for n, line in enumerate(self.lines, 1) if line.strip(BLANK)]

    def rows(self, delimiter: str) -> Iterator[Row]:
        """The rows that are not blank, each numbered by the line on which it starts."""
        reader = csv.reader(
            (line + "\n" for line in self.lines), delimiter=delimiter, skipinitialspace=True
        )
        done = 0
        try:
            for record in reader:
                if reader.line_num > done + 1:
                    # Parse these lines again, strictly. Otherwise an unclosed quotation mark would
                    # silently swallow the rows below it.
                    span = (line.rstrip() + "\n" for line in self.lines[done : reader.line_num])
                    list(csv.reader(span, delimiter=delimiter, skipinitialspace=True, strict=True))
                cells = [unescape(cell.strip()) for cell in record]
                if any(cells):
                    yield Row(done + 1, cells)
                done = reader.line_num
        except csv.Error:
            raise Refusal(
                f"Row {done + 1} has a quotation mark that is never closed, or a cell that is "
                "far too long."
            ) from None


def _is_decoration(line: str) -> bool:
    """Whether the line is a code fence or a ruled line, as in a table copied from a chat."""
    ruled = not line.strip("-=_|+: ") and any(mark * 3 in line for mark in "-=_")
    return ruled or line.lstrip().startswith("```")


def unescape(cell: str) -> str:
    """The cell without the apostrophe that kept a spreadsheet from running it as a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA_LIKE.match(cell) else cell
