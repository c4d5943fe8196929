"""Local search by swapping two players within a round.

Each step takes one troubled pair, who meet too often or too seldom, weighs the swaps that would
help them, and usually makes the best. Every search ends on the best plan that it saw.
"""

from collections.abc import Callable
from typing import TypeVar

from league.pairing.board import Board, Offer, Sitting
from league.pairing.dice import Dice
from league.pairing.prices import FAULT

T = TypeVar("T")

ROUNDS_WEIGHED = 12
TABLES_WEIGHED = 16
TENURE = 2
"""For how many turns a player who has moved in a round stays put."""
SETTLING_STEPS = 3_000
UNTANGLING_STEPS = 30_000
ANY_NUMBER = 1 << 20


def settle(board: Board, dice: Dice) -> None:
    """Part those who may not meet, and share out byes and short tables, whatever it costs."""
    walk = _Walk(board, dice, 0, ANY_NUMBER)
    steps = UNTANGLING_STEPS if board.has_clash else SETTLING_STEPS
    walk.run(steps + 400 * len(walk.troubled), FAULT, 0, lambda progress: 1)


def repair(board: Board, dice: Dice, steps: int, floor: int, cap: int | None = None) -> None:
    """Lower the faults until they reach `floor` or the steps run out.

    `cap` is the most meetings of a pair, if the board's prices have one.
    """
    if board.faults > floor:
        # Unmet pairs and repeats fall together, so chase whichever are fewer.
        chase_unmet = board.shortfall <= board.surplus
        least, most = (board.cycles, cap or ANY_NUMBER) if chase_unmet else (0, board.cycles)
        _Walk(board, dice, least, most).run(steps, FAULT, floor, _cooling)


def polish(board: Board, dice: Dice, steps: int, *, gently: bool) -> None:
    """Spread repeats and short tables evenly, at no cost in faults.

    Done `gently`, nobody is moved unless that very swap improves the plan.
    """
    walk = _Walk(board, dice, *board.even_spread, tolerated=0)
    walk.run(steps, 1, 0, None if gently else _cooling)


def _cooling(progress: float) -> float:
    return 0.3 - 0.25 * progress


class _Walk:
    """One run of the search, which keeps track of the pairs that are in trouble.

    A pair is in trouble if it meets outside `least` to `most` times, if it may not meet, or if it
    is a player and a ghost whose meetings cost more than is `tolerated`.
    """

    def __init__(
        self, board: Board, dice: Dice, least: int, most: int, tolerated: int = FAULT - 1
    ) -> None:
        self.board, self.dice = board, dice
        self.least, self.most, self.tolerated = least, most, tolerated
        self.troubled: list[tuple[int, int]] = []
        self.listed: set[tuple[int, int]] = set()
        self.best_rounds: dict[int, Sitting] = {}
        """Each round that has changed since the best plan, as it was then."""
        for a, row in enumerate(board.met[: board.size]):
            self._review(a, [b for b in range(a) if row[b] or least] + list(board.ghosts))
        board.steps += board.size * board.size // 30

    def run(self, steps: int, unit: int, floor: int, heat: Callable[[float], float] | None) -> None:
        """Walk until the cost, in `unit`s, is down to `floor`.

        `heat` is the chance of taking a swap that costs one unit, given the share of the steps
        spent. Without it, only improvements are taken.
        """
        board, start = self.board, self.board.steps
        best, turn = board.cost // unit, 0
        moved: dict[tuple[int, int], int] = {}
        while best > floor and board.steps - start < steps and (pair := self._pick()):
            turn += 1
            offers = [
                offer
                for offer in self._offers(*pair)
                if moved.get((offer[1], offer[2]), 0) < turn > moved.get((offer[1], offer[3]), 0)
            ]
            if not offers:
                continue
            rise = (min(offers)[0] + unit // 2) // unit
            if rise >= 0 and not (heat and self._risks(rise, heat((board.steps - start) / steps))):
                continue
            ceiling = rise * unit + unit // 2
            offer = self.dice.pick([offer for offer in offers if offer[0] <= ceiling])
            self._swap(offer)
            moved[offer[1], offer[2]] = moved[offer[1], offer[3]] = turn + TENURE
            if board.cost // unit < best:
                best = board.cost // unit
                self.best_rounds.clear()
        for index, sitting in self.best_rounds.items():
            board.reseat(index, sitting)

    def _risks(self, rise: int, chance: float) -> bool:
        # One throw for each unit, since powers of floats may differ between machines.
        return all(self.dice.fraction() < chance for _ in range(min(rise, 20)))

    def _trouble(self, a: int, b: int) -> int:
        """1 if the pair should meet more often, -1 if less often, and otherwise 0."""
        met, price = self.board.met[a][b], self.board.price[a][b]
        if a < self.board.size > b and price[0]:
            return (met < self.least) - (met > self.most)
        if price[met] <= self.tolerated:
            return 0
        return 1 if price[met + 1] < price[met] else -1

    def _review(self, a: int, others: list[int]) -> None:
        for b in others:
            if self._trouble(a, b) and (pair := (a, b) if a < b else (b, a)) not in self.listed:
                self.listed.add(pair)
                self.troubled.append(pair)

    def _pick(self) -> tuple[int, int] | None:
        while self.troubled:
            index = self.dice.below(len(self.troubled))
            pair = self.troubled[index]
            if self._trouble(*pair):
                return pair
            self.troubled[index] = self.troubled[-1]
            self.troubled.pop()
            self.listed.remove(pair)
        return None

    def _offers(self, a: int, b: int) -> list[Offer]:
        board = self.board
        wanted, ghost = self._trouble(a, b) > 0, b >= board.size
        rounds = [
            index
            for index, table_of in enumerate(board.table_of)
            if a in table_of and (ghost or b in table_of) and (b in table_of[a]) != wanted
        ]
        board.steps += 4 + len(board.table_of) // 8
        found: list[Offer] = []
        for index in self._some(rounds, ROUNDS_WEIGHED if wanted and not ghost else 2):
            table_of, tables = board.table_of[index], board.sittings[index].tables
            if ghost:
                tables = [table for table in tables if (table[-1] == b) == wanted]
                moves = [(a, b, self._some(tables, TABLES_WEIGHED))]
            elif wanted:
                moves = [(a, b, [table_of[b]]), (b, a, [table_of[a]])]
            else:
                tables = self._some(tables, TABLES_WEIGHED)
                moves = [(a, b, tables), (b, a, tables)]
            for mover, host, targets in moves:
                found += [
                    offer for offer in board.offers(index, mover, targets) if offer[3] != host
                ]
        return found

    def _swap(self, offer: Offer) -> None:
        _, index, mover, other, table = offer
        board = self.board
        if index not in self.best_rounds:
            self.best_rounds[index] = board.sittings[index].copy()
            board.steps += len(board.sittings[index].tables) // 4
        both = board.table_of[index][mover] + table
        board.swap(offer)
        self._review(mover, both)
        self._review(other, both)
        board.steps += 2 * len(both)

    def _some(self, items: list[T], most: int) -> list[T]:
        if len(items) <= most:
            return items
        start = self.dice.below(len(items))
        return items[start : start + most] + items[: max(0, start + most - len(items))]
