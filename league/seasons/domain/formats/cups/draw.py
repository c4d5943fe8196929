"""The shape of a cup: its matches, and where each seat's player comes from.

The log holds only who sat where. The draw is computed again to tell which match each table was. So
the draw for a given field must never change, and a test checks that it does not.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

Section = Literal["main", "losers", "third-place"]


class Source(NamedTuple):
    """Where a seat's player comes from: a place in an earlier match, or else among the seeds.

    Places are counted from 0.
    """

    match: int | None
    place: int


class Match(NamedTuple):
    round: int
    name: str
    seats: tuple[Source, ...]
    going_on: int = 1
    section: Section = "main"
    row: int = 0
    rows: int = 1
    """The match is at `row` of the `rows` in its column of the bracket. A bye leaves a gap."""
    is_replay: bool = False
    """Whether it is played only if the unbeaten side loses the match before."""


class Draw:
    """Matches are numbered from 0, by round and then by table."""

    def __init__(self, matches: Sequence[Match]) -> None:
        self.matches = matches
        self.leads_to = {seat: n for n, match in enumerate(matches) for seat in match.seats}
        by_round = groupby(range(len(matches)), key=lambda number: matches[number].round)
        self.rounds = [list(numbers) for _, numbers in by_round]

    def table_of(self, number: int) -> int:
        return number - self.rounds[self.matches[number].round - 1][0] + 1

    def match_at(self, round_number: int, table: int) -> Match:
        return self.matches[self.rounds[round_number - 1][table - 1]]


@lru_cache(maxsize=64)
def draw_of(sides: int, table_size: int, least: int, *, double: bool, third_place: bool) -> Draw:
    """`least` is the fewest sides that can play a match."""
    if table_size > 2:
        return Draw(_at_larger_tables(sides, table_size, max(least, 2)))
    tree = _Tree(sides, double)
    if double:
        tree.add_losers()
    elif third_place:
        tree.add_third_place()
    return Draw(tree.in_order_played())


def knockout_name(rounds_after: int, sides: int) -> str:
    names = ("Final", "Semi-finals", "Quarter-finals")
    return names[rounds_after] if rounds_after < len(names) else f"Round of {sides}"


Column = list[Source | None]
"""Who comes out of each row of the bracket, or None for nobody, where there was a bye."""


class _Tree:
    """Tables of 2. The field is filled up to a power of two, and the gaps are the byes."""

    def __init__(self, sides: int, double: bool) -> None:
        self._matches: list[Match] = []
        self._depth = (sides - 1).bit_length()
        order = [0]
        while len(order) < sides:
            order = [seed for each in order for seed in (each, 2 * len(order) - 1 - each)]
        column: Column = [Source(None, seed) if seed < sides else None for seed in order]
        self._beaten: list[Column] = []
        for number in range(1, self._depth + 1):
            name = knockout_name(self._depth - number, len(column))
            name = f"Winners’ {name.lower()}" if double else name
            column, beaten = self._play(number, name, "main", column[::2], column[1::2])
            self._beaten.append(beaten)
        self._winner = column

    def add_third_place(self) -> None:
        if self._depth > 1:
            beaten = self._beaten[-2]
            self._play(self._depth, "Third place", "third-place", beaten[:1], beaten[1:])

    def add_losers(self) -> None:
        """Adds the losers' bracket.

        Its rounds alternate: survivors play each other, and the winners then play those who have
        just lost for the first time.
        """
        column, number = self._beaten[0], 2
        for index, dropping in enumerate(self._beaten[1:]):
            # New losers enter at the far end, to put off meeting the same opponent again.
            half = len(dropping) // 2
            dropping = dropping[half:] + dropping[:half] if index % 2 else dropping[::-1]
            column, _ = self._play(number, "", "losers", column[::2], column[1::2])
            column, _ = self._play(number + 1, "", "losers", dropping, column)
            number += 2
        winner, beaten = self._play(number, "Final", "main", self._winner, column)
        self._play(number + 1, "Final replay", "main", winner, beaten)
        self._matches[-1] = self._matches[-1]._replace(is_replay=True)

    def in_order_played(self) -> list[Match]:
        """Rounds that the byes have emptied are left out."""
        matches = self._matches
        order = sorted(range(len(matches)), key=lambda number: matches[number].round)
        numbers: dict[int | None, int] = {old: new for new, old in enumerate(order)}
        rounds = sorted({match.round for match in matches})
        losers = sorted({match.round for match in matches if match.section == "losers"})
        names = {old: f"Losers’ round {new}" for new, old in enumerate(losers, start=1)}
        names |= dict.fromkeys(losers[-1:], "Losers’ final")
        return [
            match._replace(
                round=rounds.index(match.round) + 1,
                name=match.name or names[match.round],
                seats=tuple(Source(numbers.get(each.match), each.place) for each in match.seats),
            )
            for match in (matches[number] for number in order)
        ]

    def _play(
        self, number: int, name: str, section: Section, upper: Column, lower: Column
    ) -> tuple[Column, Column]:
        winners: Column = []
        beaten: Column = []
        for row, (one, other) in enumerate(zip(upper, lower, strict=True)):
            if one is None or other is None:
                winners.append(one or other)
                beaten.append(None)
                continue
            winners.append(Source(len(self._matches), 0))
            beaten.append(Source(len(self._matches), 1))
            self._matches.append(Match(number, name, (one, other), 1, section, row, len(upper)))
        return winners, beaten


def _at_larger_tables(sides: int, size: int, least: int) -> list[Match]:
    matches: list[Match] = []
    fields: list[int] = []
    field = [Source(None, seed) for seed in range(sides)]
    while len(field) > 1:
        fields.append(len(field))
        shapes, first = _shapes(len(field), size, least), len(matches)
        byes = len(field) - sum(seats for seats, _ in shapes)
        tables = _dealt(field[byes:], [seats for seats, _ in shapes])
        for row, (seats, (_, going_on)) in enumerate(zip(tables, shapes, strict=True)):
            matches.append(Match(len(fields), "", seats, going_on, "main", row, len(tables)))
        field = field[:byes]
        for place in range(size):
            numbers = [n for n in range(first, len(matches)) if place < matches[n].going_on]
            field += [Source(n, place) for n in (numbers[::-1] if place % 2 else numbers)]
    return [
        match._replace(name=knockout_name(len(fields) - match.round, fields[match.round - 1]))
        for match in matches
    ]


def _shapes(sides: int, size: int, least: int) -> list[tuple[int, int]]:
    """The seats at each table of one round, and how many of them go on.

    The top half of a table goes on. Everybody plays if no table, now or later, is then more than
    one seat short. Otherwise just enough play to leave a field that fills every later round, and
    the rest have byes.
    """
    if sides <= size:
        return [(sides, 1)]
    half = size // 2
    if size == least:
        # The game allows no smaller table, so the number who go on must divide the table size.
        half = max(each for each in range(1, half + 1) if size % each == 0)
    target = size
    while (larger := target // half * size) < sides:
        target = larger
    shortest = max(size - 1, least)
    tables = -(-sides // size)
    if tables * shortest <= sides and target // size * shortest <= tables * half <= target:
        return [(seats, half) for seats in _shares(sides, tables)]
    tables = min(-(-(sides - target) // (size - half)), sides // least)
    going_out = _shares(min(sides - target, tables * (size - 1)), tables)
    return [(seats := min(max(least, half + out), size), seats - out) for out in going_out]


def _shares(total: int, parts: int) -> list[int]:
    """Splits a total as evenly as possible. Smallest first, as the best seed is at table 1."""
    return [(total + part) // parts for part in range(parts)]


def _dealt(field: Sequence[Source], sizes: Sequence[int]) -> list[tuple[Source, ...]]:
    """Deals the field to the tables in snake order, best first.

    Sides that have just shared a table are parted where possible.
    """
    tables: list[list[Source]] = [[] for _ in sizes]
    waiting = iter(field)
    for lap in range(max(sizes)):
        free = [table for table, size in zip(tables, sizes, strict=True) if lap < size]
        free = free[::-1] if lap % 2 else free
        while free:
            source = next(waiting)
            met = (
                source.match is not None and any(each.match == source.match for each in table)
                for table in free
            )
            free.pop(next((n for n, has in enumerate(met) if not has), 0)).append(source)
    return [tuple(table) for table in tables]
