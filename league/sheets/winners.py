"""Columns that say who won: by a tick, a word such as W or L, or the winner's name.

Such a column gives each player a rank. A lower rank is better, and 0 means that it says nothing.
"""

import re
from collections.abc import Sequence

from league.sheets.cells import Row, keyword, says_nothing
from league.sheets.headings import plain_heading
from league.sheets.limits import MAX_FIELD
from league.sheets.outcomes import Remark, read_remark, read_tick, read_verdict
from league.sheets.partners import partners_in
from league.sheets.problems import Problems
from league.sheets.table import Table
from league.typed.names import name_key
from league.words import quoted

WON, DREW, LOST = 1, 2, MAX_FIELD + 1
_RANKS = {"won": WON, "drew": DREW, "lost": LOST, "": 0}


class WinnerColumn:
    """The column that says who won, in a table with a row for each player.

    If the column turns out to hold something else, it is dropped from `table`.
    """

    def __init__(self, table: Table, rows: Sequence[Row]) -> None:
        results = {keyword(table.cell(row, "place")) for row in rows}
        if results & {"w", "won", "win", "d", "draw"} and not table.has("winner"):
            columns = table.header.columns.items()
            renamed = {"winner" if field == "place" else field: at for field, at in columns}
            table = table._replace(header=table.header._replace(columns=renamed))
        cells = {cell for row in rows if not says_nothing(cell := table.cell(row, "winner"))}
        self._names: set[str] = set()
        if cells:
            names = {name for row in rows for name in (table.name(row), table.cell(row, "side"))}
            self._names = set(map(name_key, names))
        heading = plain_heading(table.cell(table.header.row, "winner"))
        self._places = heading in ("result", "outcome") and "2" in cells and "0" not in cells
        understood = [cell for cell in cells if self._understands(cell)]
        # A few bad cells are reported one by one. But "Won" can also count tricks or money, so the
        # column is dropped if a bad cell has a digit, or if most values are not understood.
        slips = [cell for cell in cells if cell not in understood]
        holds_other = any(re.search(r"\d", cell) for cell in slips) or len(slips) > len(understood)
        self.table = table.without("winner") if holds_other else table

    def read(self, row: Row, problems: Problems) -> tuple[int, str]:
        """The player's rank, or else the name of their match's winner."""
        cell = self.table.cell(row, "winner")
        if says_nothing(cell):
            return 0, ""
        if name_key(cell) in self._names and not self._rank(cell):
            return 0, cell
        if not (self._understands(cell) or self.table.has("place") or self.table.has("score")):
            problems.add(row.number, f"{quoted(cell)} does not say who won. Write yes or no.")
        return self._rank(cell), ""

    def remark(self, row: Row) -> Remark:
        cell = self.table.cell(row, "winner")
        if says_nothing(cell) or self._rank(cell):
            return ""
        return read_remark(cell) if self._understands(cell) else "doubtful"

    def _understands(self, cell: str) -> bool:
        return bool(self._rank(cell) or name_key(cell) in self._names or read_remark(cell))

    def _rank(self, cell: str) -> int:
        if self._places and re.fullmatch("[1-9][0-9]?", cell):
            return int(cell)
        return _rank(cell)


def ranks_of_sides(cell: str, names: Sequence[Sequence[str]], headings: Sequence[str]) -> list[int]:
    """Each side's rank, or an empty list if the cell does not say who won.

    The cell may name the winner or the winner's column, or say how the first of two sides did.
    `names` have been through `name_key`, and `headings` through `plain_heading`.
    """
    said = {name_key(cell), *map(name_key, partners_in(cell))}
    winners = [
        number
        for number, side in enumerate(names)
        if said & {*side} or any(said & {*map(name_key, partners_in(name))} for name in side[:1])
    ]
    whole = [number for number, side in enumerate(names) if name_key(cell) in side]
    winners = whole or winners
    word = re.sub("wins?$", "", plain_heading(cell))
    if not winners and (read_verdict(cell) == "drew" or word == "x") and len(names) == 2:
        return [WON, WON]
    if not winners and word and not read_verdict(cell):
        winners = [
            number
            for number, heading in enumerate(headings)
            if word == str(number + 1) or heading.startswith(word) or heading.endswith(word)
        ]
    if not winners and len(names) == 2 and (rank := _rank(cell)):
        winners = [0 if rank == WON else 1]
    if len(winners) != 1:
        return []
    return [WON if number in winners else LOST for number in range(len(names))]


def _rank(cell: str) -> int:
    tick = read_tick(cell)
    return _RANKS[read_verdict(cell)] if tick is None else WON if tick else LOST
