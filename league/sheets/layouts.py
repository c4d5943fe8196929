"""Reading the rows of a results table, in whichever layout it has."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import get_args

from msgspec.structs import replace

from league.errors import Refusal
from league.sheets.cells import Row, keyword, says_nothing
from league.sheets.columns import ROW_PER_PLAYER, is_loser, layout_of
from league.sheets.dates import DateOrder, Dates
from league.sheets.grouping import CountsAs, Entry, Kind, Seat
from league.sheets.headings import plain_heading, refuse_repeats
from league.sheets.limits import MAX_FIELD
from league.sheets.lists import split_address
from league.sheets.outcomes import Remark, is_bye, read_remark, read_tick
from league.sheets.places import SheetFinish, read_place, read_status
from league.sheets.problems import Problems
from league.sheets.scorelines import read_scoreline
from league.sheets.scores import Scores
from league.sheets.table import Table
from league.sheets.winners import WON, WinnerColumn, ranks_of_sides
from league.typed.names import clean_name, clean_text, name_key
from league.words import listed, quoted

_UNPLACED_HEADINGS = ("DNF", "DSQ", "NC")
_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}


def reader_for(table: Table, date_order: DateOrder | None, problems: Problems) -> "Reader":
    match layout_of(table):
        case "a row for each player":
            return _RowPerPlayer(table, date_order, problems)
        case "a row for each match, in finishing order":
            return _InFinishingOrder(table, date_order, problems)
        case "a row for each match, with its sides":
            return _BySides(table, date_order, problems)


class Reader:
    """Turns each row into an entry. Unreadable optional columns are dropped from `table`."""

    def __init__(self, table: Table, date_order: DateOrder | None, problems: Problems) -> None:
        _refuse_unclear_names(table)
        refuse_repeats(table.header, ROW_PER_PLAYER)
        self._rows = list(table.records(problems))
        if not any(read_remark(note) for row in self._rows if (note := table.cell(row, "note"))):
            table = table.without("note")
        self.table, self._problems = table, problems
        self._dates = Dates((table.cell(row, "date") for row in self._rows), date_order)
        scored = [at for at, field in table.fields().items() if field.partition(" ")[0] == "score"]
        self._scores = Scores((r.cell(at) for at in scored for r in self._rows), table.delimiter)
        self._name = lru_cache(maxsize=None)(_player_name)
        self._label = lru_cache(maxsize=None)(lambda cell: clean_text(cell, "match label"))
        self._prepare()

    def entries(self) -> list[Entry]:
        return [self._entry(row) for row in self._rows]

    def _prepare(self) -> None:
        """Settle whatever depends on a whole column."""

    def _fill(self, entry: Entry, row: Row) -> Entry:
        """The entry with its seats."""
        raise NotImplementedError

    def _entry(self, row: Row) -> Entry:
        table, attempt, noted = self.table, self._problems.attempt, len(self._problems)
        setting = table.cell(row, "round"), table.cell(row, "table")
        label, when = table.cell(row, "match"), table.cell(row, "date")
        if label:
            label = attempt(row.number, self._label, label) or quoted(label)
        entry = self._fill(Entry(row.number, label, setting, remark=self._remark(row)), row)
        if when and not (entry.remark in ("unplayed", "postponed") and read_remark(when)):
            read = partial(self._dates.read, offset=table.cell(row, "UTC offset"))
            entry.played = attempt(row.number, read, when)
            entry.unread_date = "" if entry.played else when
        entry.sound = entry.sound and len(self._problems) == noted
        return entry

    def _remark(self, row: Row) -> Remark:
        if ticked := self.table.cell(row, "walkover"):
            if read_tick(ticked) or read_remark(ticked) == "walkover":
                return "walkover"
            if read_tick(ticked) is None and not says_nothing(ticked):
                return "doubtful"
        note = self.table.cell(row, "note")
        return read_remark(note) if note else ""

    def _player(self, row: Row, cell: str) -> str:
        return self._problems.attempt(row.number, self._name, cell) or ""

    def _score(self, row: Row, cell: str) -> Fraction | None:
        if says_nothing(cell):
            return None
        return self._problems.attempt(row.number, self._scores.read, cell)


class _RowPerPlayer(Reader):
    def _prepare(self) -> None:
        # A match seems to lack a player if one of its rows is unreadable. Note the rows next to
        # unreadable ones, so that their matches are not reported as wrong too.
        self._beside_unread = {row + step for row in self._problems.rows() for step in (-1, 1)}
        self._winners = WinnerColumn(self.table, self._rows)
        self.table = self._winners.table

    def _fill(self, entry: Entry, row: Row) -> Entry:
        table, attempt = self.table, self._problems.attempt
        if not table.has("match") and any(entry.setting):
            label = entry.round_and_table
            entry.label = attempt(row.number, self._label, label) or quoted(label)
        entry.counts_as = attempt(row.number, _counts_as, table.cell(row, "counts as")) or ""
        said = [table.cell(row, field) for field in ("place", "score", "winner")]
        if entry.counts_as:
            entry.kind = _KINDS.get(keyword(said[0]), "match")
        elif any(read_remark(cell) == "bye" for cell in said if cell) or (
            entry.remark == "bye" and all(map(says_nothing, said))
        ):
            # A bye belongs to no match, although it may have the same round as its label.
            entry.kind, entry.label = "bye", ""
        finish = self._finish(row, entry.kind)
        last = keyword(said[0]) == "loser"
        rank, entry.winner = self._winners.read(row, self._problems)
        entry.seats = [Seat(finish, rank, table.cell(row, "side"), last)]
        if not says_nothing(partner := table.cell(row, "partner")):
            entry.partner = self._player(row, partner)
        by_winner = not table.has("place") and not table.has("score")
        entry.keyed = [replace(finish, place=rank or None) if by_winner else finish]
        entry.remark = entry.remark or self._winners.remark(row)
        entry.sound = row.number not in self._beside_unread
        return entry

    def _finish(self, row: Row, kind: Kind) -> SheetFinish:
        attempt, number = self._problems.attempt, row.number
        name = self._player(row, self.table.name(row))
        place_cell, score_cell = self.table.cell(row, "place"), self.table.cell(row, "score")
        status = read_status(place_cell)
        place = score = None
        if kind != "match":
            place = 1
        elif not status and not says_nothing(place_cell):
            place = attempt(number, read_place, place_cell)
        if not place and read_status(score_cell):
            status = status or read_status(score_cell)
        elif not (kind == "bye" and is_bye(score_cell)):
            score = self._score(row, score_cell)
        if kind == "bonus" and not score:
            self._problems.add(number, "A bonus needs its points, in the column of scores.")
        sent, stand_in = (self.table.cell(row, each) for each in ("played by", "stand-in place"))
        substitute = "" if says_nothing(sent) else self._player(row, sent)
        stand_in_place = attempt(number, read_place, stand_in) if status and stand_in else None
        return SheetFinish(name, place, status, score, number, substitute, stand_in_place)


class _InFinishingOrder(Reader):
    def _prepare(self) -> None:
        """The winner's and loser's scores are optional. If any is unreadable, all are skipped."""
        columns = self.table.header.columns
        self._places = {f: at for f, at in columns.items() if f.isdigit() or read_status(f)}
        table, fields = self.table, ("score 1", "score 2", "scoreline")
        self._losers = {at for at in columns["2"] if is_loser(table, at)}
        self._in_pairs = all(len({*map(table.heading, at)}) == 2 for at in self._places.values())
        if len(self._places) > 2 or table.has("last place"):
            self.table = table.without(*fields)
        elif table.has("score 1") and table.has("score 2"):
            self.table = table.without("scoreline")
        else:
            self.table = table.without("score 1", "score 2")
        try:
            self._scored = {row.number: self._two_scores(row) for row in self._rows}
        except Refusal:
            self.table, self._scored = table.without(*fields), {}

    def _two_scores(self, row: Row) -> tuple[list[Fraction | None], Remark]:
        if cell := self.table.cell(row, "scoreline"):
            scores, remark = read_scoreline(cell)
            return [*scores], remark
        cells = (self.table.cell(row, field) for field in ("score 1", "score 2"))
        return [None if says_nothing(cell) else self._scores.read(cell) for cell in cells], ""

    def _fill(self, entry: Entry, row: Row) -> Entry:
        entry.seats = list(self._seats(row))
        entry.keyed = [seat.finish for seat in entry.seats]
        for name in self._names(row, self.table.cell(row, "last place")):
            entry.seats.append(Seat(SheetFinish(name, 2, "", None, row.number), last=True))
        scores, remark = self._scored.get(row.number, ([], ""))
        entry.remark = entry.remark or remark
        for place, score in enumerate(scores, 1):
            for seat in entry.seats:
                if seat.finish.place == place and score is not None:
                    seat.finish = replace(seat.finish, score=score)
        after = max(max(at) for at in self._places.values()) + 1
        # Otherwise a name just after the last place's column would be silently left out.
        if row.cell(after) and not self.table.heading(after):
            cause = f"{quoted(row.cell(after))} is in a column with no heading."
            self._problems.add(row.number, cause)
        return entry

    def _seats(self, row: Row) -> Iterator[Seat]:
        for field in sorted(self._places, key=lambda f: int(f) if f.isdigit() else MAX_FIELD + 1):
            place = int(field) if field.isdigit() else None
            for column in self._places[field]:
                last = column in self._losers and not self._in_pairs
                for name in self._names(row, row.cell(column)):
                    finish = SheetFinish(name, place, read_status(field), None, row.number)
                    yield Seat(finish, side=field if self._in_pairs else "", last=last)

    def _names(self, row: Row, cell: str) -> Iterator[str]:
        for text in [] if says_nothing(cell) else cell.split(" = "):
            if text.upper() in _UNPLACED_HEADINGS:
                self._problems.add(
                    row.number,
                    f"{quoted(text)} is not a name. "
                    f"Put the player's name in a column headed {text.upper()}.",
                )
            elif keyword(text) in ("draw", "tie"):
                cause = f"{quoted(text)} does not say who drew. Write them as Ann = Bo."
                self._problems.add(row.number, cause)
            yield self._player(row, text)


class _BySides(Reader):
    def _prepare(self) -> None:
        columns = self.table.header.columns
        self._sides = [at for field, at in columns.items() if field.startswith("side ")]
        self._headings = [plain_heading(self.table.heading(at[0])) for at in self._sides]

    def _fill(self, entry: Entry, row: Row) -> Entry:
        sides = [
            [self._player(row, row.cell(at)) for at in columns if not says_nothing(row.cell(at))]
            for columns in self._sides
        ]
        try:
            marks = self._marks(entry, row, sides)
        except Refusal as refusal:
            self._problems.add(row.number, refusal)
            return entry
        for number, (names, mark) in enumerate(zip(sides, marks, strict=True), 1):
            if not names and mark.finish.score is not None:
                self._problems.add(row.number, f"Side {number} has a score, but no name.")
            side = str(number) if len(names) > 1 else ""
            entry.seats += (Seat(replace(mark.finish, name=n), mark.rank, side) for n in names)
        scored = any(seat.finish.score is not None for seat in entry.seats)
        entry.keyed = [
            seat.finish if scored else replace(seat.finish, place=1 + (seat.rank != WON))
            for seat in entry.seats
        ]
        if not (scored or entry.remark or any(s.rank or s.finish.status for s in entry.seats)):
            entry.remark = "" if any(is_bye(s.finish.name) for s in entry.seats) else "unplayed"
        return entry

    def _marks(self, entry: Entry, row: Row, sides: list[list[str]]) -> list[Seat]:
        """For each side, a seat with no name: its score, and what is said of who won."""
        cells = [self.table.cell(row, f"score {number}") for number in range(1, len(sides) + 1)]
        winner, line = self.table.cell(row, "winner"), self.table.cell(row, "scoreline")
        scores: list[Fraction | None] = []
        for cell in cells:
            remark = "" if read_status(cell) else read_remark(cell)
            entry.remark = entry.remark or remark
            scores.append(None if remark or read_status(cell) else self._score(row, cell))
        names = [[name_key(name) for name in side] for side in sides]
        if line and not winner and ranks_of_sides(line, names, self._headings):
            winner, line = line, ""
        if line:
            both, remark = read_scoreline(line)
            entry.remark = entry.remark or remark
            scores[: len(both)] = both
        ranks = [0] * len(sides)
        if not says_nothing(winner):
            if found := ranks_of_sides(winner, names, self._headings):
                ranks = found
            elif remark := read_remark(winner):
                entry.remark = entry.remark or remark
            else:
                raise Refusal(f"{quoted(winner)} does not say which side won. Name the winner.")
        return [
            Seat(SheetFinish("", None, read_status(cell), score, row.number), rank)
            for cell, score, rank in zip(cells, scores, ranks, strict=True)
        ]


def _refuse_unclear_names(table: Table) -> None:
    headings = [table.heading(column) for column in table.header.columns.get("name", [])]
    if len(set(map(plain_heading, headings))) > 1:
        raise Refusal(
            f"Row {table.header.row.number}: {listed([quoted(each) for each in headings])} could "
            "each hold the players. Change the heading of the right one to 'player'."
        )


@lru_cache(maxsize=16)
def _counts_as(cell: str) -> CountsAs:
    stages: tuple[CountsAs, ...] = get_args(CountsAs)
    if keyword(cell) not in stages:
        raise Refusal(f"'Counts as' must be one of {', '.join(stages[1:])}, not {quoted(cell)}.")
    return stages[stages.index(keyword(cell))]


def _player_name(cell: str) -> str:
    if keyword(cell) in ("-", "?"):
        raise Refusal(f"{quoted(cell)} is not a player's name.")
    return clean_name(split_address(cell)[0] or cell)
