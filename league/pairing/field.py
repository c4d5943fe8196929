"""A request as the search sees it, with the players numbered from 0."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from league.pairing.designs import Tables
from league.pairing.request import Request, Round


class Field:
    """The players of a request, or those of one site, with who has met and who may not."""

    def __init__(self, request: Request, players: Sequence[int] | None = None) -> None:
        self.request = request
        self.players = request.players if players is None else tuple(players)
        self.size = len(self.players)
        self.rule = request.rule
        self.number = {player: number for number, player in enumerate(self.players)}
        self.sites = [request.sites.get(player) or None for player in self.players]
        self.barred: list[set[int]] = [set() for _ in self.players]
        """For each player, those who may not share their table."""
        for site in set(self.sites) - {None}:
            others = {p for p, other in enumerate(self.sites) if other not in (site, None)}
            for player in (p for p, own in enumerate(self.sites) if own == site):
                self.barred[player] = others
        for pair in request.apart:
            for a, b in combinations(self.numbered(pair), 2):
                self.barred[a], self.barred[b] = self.barred[a] | {b}, self.barred[b] | {a}
        self.met = [[0] * self.size for _ in self.players]
        """How often each pair has met in the rounds already opened."""
        for past in request.history:
            for table in self.tables(past):
                for a, b in combinations(table, 2):
                    self.met[a][b] += 1
                    self.met[b][a] += 1

    def numbered(self, players: Iterable[int]) -> list[int]:
        return [self.number[player] for player in players if player in self.number]

    def same_site(self, a: int, b: int) -> bool:
        """Whether sites let two players share a table. A player without a site may sit anywhere."""
        return not self.sites[a] or not self.sites[b] or self.sites[a] == self.sites[b]

    def tables(self, seated: Round) -> Tables:
        """The tables of a round, without those who are not in this field."""
        return [table for table in map(self.numbered, seated.tables) if table]

    def tables_and_byes(self, seated: Round) -> Tables:
        """A round's tables, with each bye as a table of one.

        Sorted, so that rounds can be compared.
        """
        resting = ([player] for player in self.numbered(seated.byes))
        return sorted([*map(sorted, self.tables(seated)), *resting])

    def present(self, index: int) -> list[int]:
        away = self.request.absent.get(index, ())
        return [number for number, player in enumerate(self.players) if player not in away]

    def owed(self, cycles: int) -> list[int]:
        """How many meetings each player needs in order to have met everyone `cycles` times."""
        return [
            sum(
                cycles - met
                for b, met in enumerate(row)
                if met < cycles and b != a and b not in barred
            )
            for a, (row, barred) in enumerate(zip(self.met, self.barred, strict=True))
        ]

    def named(self, tables: Tables) -> Round:
        """A round in the request's own numbers. Whoever sits alone has a bye."""
        named = [tuple(self.players[number] for number in table) for table in tables]
        return Round(
            tuple(table for table in named if len(table) > 1),
            tuple(table[0] for table in named if len(table) == 1),
        )
