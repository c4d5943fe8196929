"""A plan being worked on, with its cost kept up to date.

Two dummy players, called ghosts, let the search share out short tables and byes in the same way as
meetings. `empty` sits at every short table, and `bench` sits with each player who has a bye. A
ghost is always last at its table.

A room is a group of players who are seated apart from the rest, such as one site.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import comb
from operator import itemgetter

from league.errors import Refusal
from league.pairing import prices
from league.pairing.designs import Tables
from league.pairing.field import Field
from league.pairing.prices import CLASH, FAULT, WHOLE, Price
from league.pairing.request import APART, Round

Offer = tuple[int, int, int, int, list[int]]
"""A swap: its cost, the round, the mover, the other player, and the other's table."""


@dataclass(frozen=True)
class Sitting:
    """One round on the board."""

    tables: Tables
    dues: list[tuple[list[int], int, int]]
    """For each room and ghost: the players, the ghost, and each player's fair share of it."""

    def copy(self) -> "Sitting":
        return replace(self, tables=[list(table) for table in self.tables])


class Board:
    def __init__(self, field: Field, cycles: int, pairs: Iterable[list[Price]]) -> None:
        """`pairs` has a row for each player, with the price of their meeting each player."""
        self.field, self.cycles, self.size = field, cycles, field.size
        self.empty, self.bench = self.ghosts = self.size, self.size + 1
        self.sittings: list[Sitting] = []
        self.table_of: list[dict[int, list[int]]] = []
        self.steps = 0
        """The work done so far, in units of about one swap considered."""
        everyone = range(self.size + 2)
        self.met = [[*row, 0, 0] for row in field.met] + [[0] * len(everyone) for _ in self.ghosts]
        self.price = [row + [prices.FREE] * 2 for row in pairs]
        self.price += [[prices.FREE] * len(everyone) for _ in self.ghosts]
        for a, barred in enumerate(field.barred):
            self.price[a][a] = prices.FREE
            for b in barred:
                self.price[a][b] = prices.forbidden(self.met[a][b])
        self.up = [[0] * len(everyone) for _ in everyone]
        """What one more meeting of each pair would add to the cost."""
        self.down = [[0] * len(everyone) for _ in everyone]
        """What one meeting fewer would add."""
        self.cost = 0
        self._price_everything()
        self.owed = field.owed(cycles)
        self._owed_at_first = self.shortfall
        self.due = {ghost: [0] * self.size for ghost in self.ghosts}
        for past in field.request.history:
            self._count_ghosts(past)

    @property
    def faults(self) -> int:
        """The cost in whole `FAULT`s, which leaves out the small costs of unevenness."""
        return self.cost // FAULT

    @property
    def has_clash(self) -> bool:
        return self.cost >= CLASH

    @property
    def shortfall(self) -> int:
        """The meetings still owed."""
        return sum(self.owed) // 2

    @property
    def surplus(self) -> int:
        """The meetings on the board that were not owed."""
        tables = (table for each in self.sittings for table in self.without_ghosts(each))
        return sum(comb(len(table), 2) for table in tables) - self._owed_at_first + self.shortfall

    @property
    def most_meetings(self) -> int:
        return max(max(row[: self.size]) for row in self.met[: self.size])

    @property
    def even_spread(self) -> tuple[int, int]:
        """The fewest and the most times that a pair would meet if all were treated alike."""
        pairs = sum(self.size - 1 - len(barred) for barred in self.field.barred)
        meetings = sum(sum(row[: self.size]) for row in self.met[: self.size])
        least, extra = divmod(meetings, max(1, pairs))
        return least, max(1, least + bool(extra))

    def sitting(self, rooms: Iterable[Tables]) -> Sitting:
        """A round made of the tables of each room, ghosts included."""
        tables: Tables = []
        dues = []
        for room in rooms:
            tables += room
            players = [p for table in room for p in table if p < self.size]
            for ghost in self.ghosts:
                if company := sum(len(table) - 1 for table in room if table[-1] == ghost):
                    dues.append((players, ghost, company * WHOLE // len(players)))
        return Sitting(tables, dues)

    def add(self, sitting: Sitting) -> None:
        self.sittings.append(sitting.copy())
        self.table_of.append({})
        self._count_round(-1, 1)
        self.share_out(sitting, 1)

    def pop(self) -> None:
        self._count_round(-1, -1)
        self.table_of.pop()
        self.share_out(self.sittings.pop(), -1)

    def reseat(self, index: int, sitting: Sitting) -> None:
        self._count_round(index, -1)
        self.sittings[index] = sitting
        self._count_round(index, 1)

    def load(self, plan: Sequence[Sitting]) -> None:
        if self.sittings != plan:
            while self.sittings:
                self.pop()
            for sitting in plan:
                self.add(sitting)

    def plan(self) -> list[Sitting]:
        return [sitting.copy() for sitting in self.sittings]

    def result(self) -> list[Tables]:
        """The finished rounds."""
        if self.has_clash and self.field.request.strict:
            raise Refusal(APART)
        return [self.without_ghosts(sitting) for sitting in self.sittings]

    def without_ghosts(self, sitting: Sitting) -> Tables:
        return [[p for p in table if p < self.size] for table in sitting.tables]

    def share_out(self, sitting: Sitting, sign: int) -> None:
        """Add a round's short tables and byes to the players' fair shares, or take them off."""
        for players, ghost, part in sitting.dues:
            due, strict = self.due[ghost], ghost == self.bench
            for player in players:
                due[player] += sign * part
                low, high = prices.fair_range(due[player])
                self.set_price(player, ghost, prices.share(low, high, strict, self.field.rule.size))
            self.steps += 2 * len(players)

    def set_price(self, a: int, b: int, price: Price) -> None:
        met = self.met[a][b]
        self.cost += price[met] - self.price[a][b][met]
        self.price[a][b] = self.price[b][a] = price
        self.count(a, (b,), 0)

    def count(self, a: int, others: Iterable[int], change: int) -> None:
        """Change how often `a` has met each of the others."""
        met, up, down, owed, cost = self.met, self.up, self.down, self.owed, 0
        for b in others:
            before, price = met[a][b], self.price[a][b]
            now = met[a][b] = met[b][a] = before + change
            here = price[now]
            up[a][b] = up[b][a] = price[now + 1] - here
            down[a][b] = down[b][a] = price[now - 1] - here
            cost += here - price[before]
            if price[0] and before + now < 2 * self.cycles and b < self.size > a:
                owed[a] -= change
                owed[b] -= change
        self.cost += cost

    def offers(self, index: int, mover: int, tables: Iterable[list[int]]) -> list[Offer]:
        """Each swap of `mover` with someone at those tables, with what it would cost."""
        home, up, down = self.table_of[index][mover], self.up, self.down
        joins, leaves, found = up[mover], down[mover], []
        for table in tables:
            if table is home or table[-1] == home[-1] == self.bench:
                continue
            # If the same ghost sits at both tables, the swap changes nobody's meetings with it.
            here, there = (home[:-1], table[:-1]) if table[-1] == home[-1] else (home, table)
            at_home, away = itemgetter(*here), itemgetter(*there)
            moving = sum(at_home(leaves)) + sum(away(joins))
            # Taking the empty seat must leave the sizes of the tables as they were.
            if there[-1] == self.bench or (there[-1] == self.empty and len(here) != len(there)):
                there = there[:-1]
            for other in there:
                cost = moving + sum(away(down[other])) + sum(at_home(up[other])) - 2 * joins[other]
                found.append((cost, index, mover, other, table))
        self.steps += len(found) * (len(home) + 6) // 10 + 2
        return found

    def swap(self, offer: Offer) -> None:
        _, index, mover, other, table = offer
        table_of = self.table_of[index]
        home = table_of[mover]
        home.remove(mover)
        table.remove(other)
        for player, old, new in ((mover, home, table), (other, table, home)):
            self.count(player, old, -1)
            self.count(player, new, 1)
        for player, new in ((mover, table), (other, home)):
            new.append(player)
            new.sort()
            table_of[player] = new
        self.steps += 3 * len(home)

    def _count_round(self, index: int, change: int) -> None:
        for table in self.sittings[index].tables:
            for seat in range(1, len(table)):
                self.count(table[seat], table[:seat], change)
            self.table_of[index] |= dict.fromkeys(table, table)
            self.steps += len(table) * (len(table) + 2) // 4

    def _price_everything(self) -> None:
        # Most pairs of a large field have never met, and sharing one number saves memory.
        usual, first = prices.meeting(self.cycles), -FAULT
        for a, (row, priced) in enumerate(zip(self.met, self.price, strict=True)):
            pairs = list(zip(row, priced, strict=True))
            self.up[a] = [first if not m and p is usual else p[m + 1] - p[m] for m, p in pairs]
            self.down[a] = [m and p[m - 1] - p[m] for m, p in pairs]
            self.cost += sum(p[m] for m, p in pairs[:a])
        self.up[self.empty][self.bench] = self.up[self.bench][self.empty] = CLASH

    def _count_ghosts(self, past: Round) -> None:
        """Count the short tables and byes of a round already opened. Each site is a room."""
        field = self.field
        by_site: dict[str | None, list[tuple[int, ...]]] = {}
        for table in (*past.tables, *((player,) for player in past.byes)):
            sites = (field.sites[p] for p in field.numbered(table))
            if field.numbered(table):
                by_site.setdefault(next(filter(None, sites), None), []).append(table)
        rooms = []
        for tables in by_site.values():
            longest = max(map(len, tables))
            rooms.append(
                [field.numbered(table) + self.ghost_at(len(table), longest) for table in tables]
            )
        sitting = self.sitting(rooms)
        self.share_out(sitting, 1)
        for *players, last in sitting.tables:
            if last in self.ghosts:
                self.count(last, players, 1)

    def ghost_at(self, seats: int, longest: int) -> list[int]:
        return [self.bench] if seats == 1 else [self.empty] if seats < longest else []
