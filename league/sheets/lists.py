"""Rosters without headings: a name a line, or the recipients of an e-mail."""

import re
from collections.abc import Iterator

from league.errors import Refusal
from league.sheets.cells import Sheet
from league.sheets.delimited import BLANK, Text, unescape
from league.sheets.limits import MAX_CELL_LENGTH
from league.sheets.problems import Problems, quoted
from league.sheets.table import is_total, unreadable

_ADDRESS = re.compile(r"<([^<>]*@[^<>]*)>|\(([^()\s]+@[^()\s]+)\)|(?<!\S)([^\s@]+@[^\s@]+\.\w+)")
_PREFIX = re.compile(r"^([-*•] |•|\d{1,4}[.)] |\d{1,4}\t|(to|cc):)\s*", re.IGNORECASE)
_TITLE_WORD = re.compile(
    r"\b(league|roster|season|players|list|tournament|sign-?ups?|report|export(ed)?|20\d\d)\b",
    re.IGNORECASE,
)
_LONGEST_TITLE = 6
_LONGEST_LINE = 1_000_000


def split_address(text: str) -> tuple[str, str]:
    """The name and the e-mail address in `Name <address>` or the like. Either may be blank."""
    found = _ADDRESS.search(text) if len(text) <= MAX_CELL_LENGTH else None
    if not found:
        return text, ""
    name = f"{text[: found.start()]} {text[found.end() :]}".strip(" \t,;:-")
    return _unquote(name, "\"'"), found[1] or found[2] or found[3]


def read_list(source: Text | Sheet, problems: Problems) -> Iterator[tuple[int, str, str]]:
    """The row, name and address of each person listed."""
    lines = _without_title([(row, line) for row, line in _lines(source) if line])
    if lines and is_total(lines[-1][1]):
        lines.pop()
    for row, line in lines:
        try:
            people = _people(_PREFIX.sub("", line), alone=len(lines) == 1)
        except Refusal as refusal:
            problems.add(row, str(refusal))
            continue
        for name, address in people:
            if cause := unreadable([name]):
                problems.add(row, cause)
            else:
                yield row, name, address


def _lines(source: Text | Sheet) -> Iterator[tuple[int, str]]:
    if isinstance(source, Text):
        for row, line in enumerate(source.lines, 1):
            if line.strip(BLANK) and not line.startswith("# "):
                yield row, line.strip().strip(" \t,;")
        return
    for row, cells in source.rows:
        yield row, "\t".join(_as_piece(cell) for cell in cells if cell)


def _as_piece(cell: str) -> str:
    """A workbook's cell is one name whatever commas it has, unless it lists addresses."""
    if "@" in cell or not re.search('[,;\t"]', cell):
        return cell
    return '"' + cell.replace('"', '""') + '"'


def _without_title(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Drop the top lines if they end in a colon, or read as a title and a blank row follows."""
    for count, (row, line) in enumerate(lines[:-1][:_LONGEST_TITLE], 1):
        if "@" in line:
            break
        if line.endswith(":") and count == 1:
            return lines[1:]
        if lines[count][0] > row + 1:
            if _TITLE_WORD.search(lines[0][1]):
                return lines[count:]
            break
    return lines


def _people(line: str, *, alone: bool) -> list[tuple[str, str]]:
    if len(line) > _LONGEST_LINE:
        raise Refusal(f"{quoted(line)} is longer than {_LONGEST_LINE:,} characters.")
    if line.startswith('"') and line.count('"') % 2:
        raise Refusal(f"{quoted(line)} has a quotation mark that is not closed on its line.")
    # Outlook writes "Lee, Ann <ann@…>; …", where a comma is part of the name.
    commas_in_names = "<" in line and (";" in line or line.count("<") == 1)
    pieces = _split(line, "\t;" if commas_in_names else "\t;,")
    people = [split_address(unescape(_unquote(piece, '"'))) for piece in pieces]
    names = [name for name, _ in people if name]
    addresses = [address for _, address in people if address]
    if len(people) == 2 and len(names) == len(addresses) == 1:
        return [(names[0], addresses[0])]
    if len(people) == 1 or len(names) == len(addresses) == len(people):
        return people
    if alone and (commas_in_names or not addresses or not names):
        return people
    raise Refusal(
        f"{quoted(line)} could be one person or several, and no column is headed 'name'. "
        "Add a row of headings, or put one name on each line."
    )


def _split(line: str, separators: str) -> list[str]:
    pieces = re.findall(f'(?:"[^"]*"|[^{separators}])+', line)
    return [piece.strip() for piece in pieces if piece.strip(' "')]


def _unquote(text: str, marks: str) -> str:
    if len(text) > 1 and text[0] == text[-1] and text[0] in marks:
        return text[1:-1].replace('""', '"').strip()
    return text
