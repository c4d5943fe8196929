"""Warnings about skipped columns and sheets that may matter."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from league.sheets.cells import Row, Sheet, says_nothing
from league.sheets.outcomes import read_remark, read_tick, read_verdict
from league.sheets.partners import partners_in
from league.sheets.places import read_status
from league.sheets.reading import letter
from league.sheets.table import Table
from league.typed.names import name_key
from league.words import quoted

_SAMPLE = 2_000
_OF_PLAYERS = re.compile(
    r"\b(players?|partners?|opponents?|teammates?|subs?|substitutes?|winners?|losers?|others|"
    r"\d+(st|nd|rd|th))( ?\d+| [a-d]| names?)?$"
)
_OF_RESULTS = re.compile(
    r"\b(wins?|won|winners?|winning|lost|loss|losers?|draws?|results?|outcome|scores?|points|pts|"
    r"goals|rank|place|position|pos|net|strokes|penalty|penalties|pens|bonus|handicap|"
    r"tie ?break\w*|forfeit|walkover|dnf|dsq|void|valid|counts?|counted|played)\b"
)
_OF_BOOKKEEPING = re.compile(
    r"\b(id|no|nr|number|row|index|year|season|month|week|round|table|seat|date|day|match|game)$|^#$"
)
_FIGURE = re.compile(r"\W{0,3}\d[\d\W]*")


def result_doubts(table: Table, rows: Sequence[Row], players: Collection[str]) -> Iterator[str]:
    """Warns of skipped columns that may hold players or decide results.

    `rows` are the rows that were read, and `players` holds the `name_key` of each known name.
    """
    for column, heading, cells in _skipped(table, rows):
        named = [cell for cell in cells if _names_a_player(cell, players)]
        textual = any(not _is_a_mark(cell) for cell in cells)
        if len(named) * 4 > len(cells) or (textual and _OF_PLAYERS.search(heading)):
            yield _doubt(table, column, "holds players", (named or cells)[0])
        elif remarks := [cell for cell in cells if read_remark(cell) or read_status(cell)]:
            yield _doubt(table, column, "could decide a result", remarks[0])
        elif _OF_RESULTS.search(heading) or not (textual or _OF_BOOKKEEPING.search(heading)):
            yield _doubt(table, column, "could decide a result", cells[0])


def roster_doubts(table: Table) -> Iterator[str]:
    first = table.below()[0]
    name = table.name(first)
    if not (table.header.row.number or " " in name or table.cell(first, "email")):
        yield f"Row {first.number}: {quoted(name)} is taken for a player, and not for a heading."
    for column, heading, cells in _skipped(table, table.below()):
        if _OF_PLAYERS.search(heading) and not all(map(_is_a_mark, cells)):
            yield _doubt(table, column, "holds players", cells[0])
        elif not heading and not all(map(_is_a_mark, cells)):
            yield (
                f"Column {letter(column)} was skipped, since it has no heading. It holds "
                f"{quoted(cells[0])}. To use it, add a row of headings such as name, email, team."
            )


def sheet_doubts(sheets: Sequence[Sheet], players: Collection[str]) -> Iterator[str]:
    """Warns of skipped sheets that look like results.

    A roster or a table of standings names each player once, in a row of their own. So a sheet is
    suspect if a row names several players, or if several players recur.
    """
    for sheet in sheets:
        rows = [
            {key for key in map(name_key, row.cells) if key in players}
            for row in sheet.rows[:_SAMPLE]
        ]
        seen = Counter(name for row in rows for name in row)
        if any(len(row) > 1 for row in rows) or sum(count > 1 for count in seen.values()) > 1:
            yield (
                f"The sheet {quoted(sheet.title)} was skipped, but it names these players too. "
                "If the results are there, say which sheet to read."
            )


def _skipped(table: Table, rows: Sequence[Row]) -> Iterator[tuple[int, str, list[str]]]:
    """The number, heading and distinct values of each skipped column that is not blank."""
    for column in sorted(table.filled_columns() - table.fields().keys()):
        values = dict.fromkeys(row.cell(column) for row in rows)
        if cells := [cell for cell in values if not says_nothing(cell)][:_SAMPLE]:
            heading = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.\-]", " ", table.heading(column)[:100])
            yield column, " ".join(heading.lower().split()), cells


def _names_a_player(cell: str, players: Collection[str]) -> bool:
    parts = (cell, *partners_in(cell[:200]), *re.split("[,;]", cell[:200]))
    return any(name_key(part) in players for part in parts)


def _is_a_mark(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell) or read_verdict(cell) or read_tick(cell) is not None)


def _doubt(table: Table, column: int, why: str, example: str) -> str:
    heading = table.heading(column)
    subject = f"The column {quoted(heading)}" if heading else f"Column {letter(column)}"
    return f"{subject} was skipped, but it {why}. One of its values is {quoted(example)}."
