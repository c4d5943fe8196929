"""Backtracking for base rounds that a group develops into a whole design.

A base round is fixed by a subgroup, so it is made of whole orbits of tables. Each such orbit is
a piece, and the task is an exact cover: every base round seats every player once, and all the
pieces together repeat no more meetings than allowed.
"""

from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from league.pairing.dice import Dice
from league.pairing.find_starters.groups import Group, Subgroup, pair_orbits

LISTING_STEPS = 100_000
COVER_STEPS = 600_000
RESTARTS = 3


class Piece(NamedTuple):
    players: int
    """A bit for each player that it seats in the base round."""
    pairs: int
    """A bit for each pair that meets in the rounds developed from it."""
    meetings: int
    table: tuple[int, ...]


class Base(NamedTuple):
    """A base round being filled."""

    number: int
    unseated: int
    pieces: list[Piece]


class _OutOfSteps(Exception):
    pass


class Cover:
    def __init__(self, group: Group, action: list[list[int]], size: int, repeats: int) -> None:
        self.group, self.action, self.repeats = group, action, repeats
        self.size, self.players = size, range(len(action[0]))
        self.steps = LISTING_STEPS
        self.orbit_of = [[0] * len(self.players) for _ in self.players]
        self.orbits = bit = 0
        for orbit in pair_orbits(action):
            for a, b in orbit:
                self.orbit_of[a][b] = self.orbit_of[b][a] = ((1 << len(orbit)) - 1) << bit
            bit += len(orbit)
            self.orbits += 1

    def solve(self, stabilisers: Sequence[Subgroup], dice: Dice) -> list[list[list[int]]] | None:
        """A base round fixed by each of the subgroups, if they are found within the steps."""
        everyone = (1 << len(self.players)) - 1
        pieces: dict[Subgroup, list[Piece]] = {}
        try:
            for fixer in sorted(dict.fromkeys(stabilisers), key=len, reverse=True):
                pieces[fixer] = list({piece[:3]: piece for piece in self._pieces(fixer)}.values())
                if _reach(pieces[fixer])[0] != everyone:
                    return None
        except _OutOfSteps:
            return None
        rounds = sum(self.group.order // len(fixer) for fixer in stabilisers)
        self.wanted = rounds * len(self.players) * (self.size - 1) // 2 - self.repeats
        for _ in range(RESTARTS):
            self.steps = COVER_STEPS // RESTARTS
            bases = [
                Base(number, everyone, dice.shuffled(pieces[fixer]))
                for number, fixer in enumerate(stabilisers)
            ]
            try:
                chosen = self._extend(bases, 0, self.repeats)
            except _OutOfSteps:
                continue
            return None if chosen is None else self._rounds(chosen, stabilisers)
        return None

    def _rounds(
        self, chosen: list[tuple[int, Piece]], stabilisers: Sequence[Subgroup]
    ) -> list[list[list[int]]]:
        rounds: list[set[tuple[int, ...]]] = [set() for _ in stabilisers]
        for number, piece in chosen:
            for g in stabilisers[number]:
                rounds[number].add(tuple(sorted(self.action[g][p] for p in piece.table)))
        return [sorted(map(list, tables)) for tables in rounds]

    def _pieces(self, fixer: Subgroup) -> Iterator[Piece]:
        """Every orbit of tables under `fixer`, listed by the subgroup that keeps one table.

        The tables of an orbit are disjoint exactly when the table takes at most one orbit of
        `keeper` from each orbit of `fixer`, and only players whose stabiliser lies in `keeper`.
        """
        orbits = [sum({1 << self.action[g][p] for g in fixer}) for p in self.players]
        for keeper in self.group.subgroups:
            if keeper <= fixer:
                copies = len(fixer) // len(keeper)
                parts = {tuple(sorted({self.action[g][p] for g in keeper})) for p in self.players}
                atoms = sorted(
                    (orbits[part[0]], part)
                    for part in parts
                    if len(part) * copies == orbits[part[0]].bit_count()
                )
                yield from self._grow(Piece(0, 0, 0, ()), atoms, self.group.order // len(keeper))

    def _grow(
        self, piece: Piece, atoms: list[tuple[int, tuple[int, ...]]], images: int
    ) -> Iterator[Piece]:
        self._spend(len(atoms))
        for index, (orbit, part) in enumerate(atoms):
            table = piece.table + part
            # Any table of the orbit would do: list the one with its first orbit's first player.
            redundant = not piece.table and orbit & -orbit != 1 << part[0]
            if redundant or orbit & piece.players or len(table) > self.size:
                continue
            pairs, row = piece.pairs, self.orbit_of[part[0]]
            for player in table:
                pairs |= row[player]
            meetings = images * comb(len(table), 2)
            if meetings - pairs.bit_count() <= self.repeats:
                grown = Piece(piece.players | orbit, pairs, meetings, table)
                if len(table) == self.size:
                    yield grown
                else:
                    yield from self._grow(grown, atoms[index + 1 :], images)

    def _extend(self, bases: list[Base], met: int, spare: int) -> list[tuple[int, Piece]] | None:
        if not bases:
            return []
        within_reach = met
        for base in bases:
            players, pairs = _reach(base.pieces)
            if players != base.unseated:
                return None
            within_reach |= pairs
        if within_reach.bit_count() < self.wanted:
            return None
        base = min(bases, key=lambda each: len(each.pieces))
        # The last players lie in the shortest orbits, which have the fewest ways to be seated.
        player = 1 << (base.unseated.bit_length() - 1)
        options = [
            (piece.meetings - (piece.pairs & ~met).bit_count(), piece)
            for piece in base.pieces
            if piece.players & player
        ]
        for repeats, piece in sorted(options, key=lambda option: option[0]):
            rest = self._narrow(bases, base, piece, met | piece.pairs, spare - repeats)
            chosen = self._extend(rest, met | piece.pairs, spare - repeats)
            if chosen is not None:
                return [*chosen, (base.number, piece)]
        return None

    def _narrow(
        self, bases: list[Base], filled: Base, piece: Piece, met: int, spare: int
    ) -> list[Base]:
        """What is left to do once `piece` has gone into `filled`."""
        rest, unmet = [], ~met
        for number, unseated, pieces in bases:
            self._spend(len(pieces) + 20)
            if number == filled.number:
                taken = piece.players
                unseated ^= taken
                pieces = [p for p in pieces if not p.players & taken]
            if spare:
                pieces = [p for p in pieces if p.meetings - (p.pairs & unmet).bit_count() <= spare]
            else:
                pieces = [
                    p for p in pieces if not p.pairs & met and p.meetings == p.pairs.bit_count()
                ]
            if unseated:
                rest.append(Base(number, unseated, pieces))
        return rest

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _OutOfSteps


def _reach(pieces: list[Piece]) -> tuple[int, int]:
    players = pairs = 0
    for piece in pieces:
        players |= piece.players
        pairs |= piece.pairs
    return players, pairs
