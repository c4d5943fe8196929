"""Planning the further rounds of one field within a budget of steps."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import tee
from operator import attrgetter
from typing import NamedTuple

from league.pairing import prices
from league.pairing.board import Board, Sitting
from league.pairing.bounds import Shape, most_progress
from league.pairing.designs import Tables
from league.pairing.dice import Dice
from league.pairing.field import Field
from league.pairing.request import MAX_ROUNDS
from league.pairing.search import polish, repair, settle
from league.pairing.seating import seat_round
from league.pairing.starts import Start, starts

Suggest = Callable[[int], Tables]
"""The suggested tables for each of the further rounds."""

PATIENCE = 8
"""Give up on the meetings still owed after this many full rounds that held none of them."""
FINALISTS = 3


class Draft(NamedTuple):
    plan: list[Sitting]
    faults: int
    shortfall: int
    has_clash: bool

    def matches(self, other: "Draft") -> bool:
        return self.faults <= other.faults and self.shortfall <= other.shortfall


class Planner:
    def __init__(self, field: Field, steps: int, cap: int | None = None) -> None:
        """With a `cap`, it is a fault for a pair to meet more often than that."""
        self.field, self.request, self.steps, self.cap = field, field.request, steps, cap
        cycles = self.request.cycles
        price = prices.meeting(cycles) if cap is None else prices.capped(cycles, cap)
        self.board = Board(field, cycles, [[price] * field.size] * field.size)
        self.dice = Dice(self.request.seed)
        self.owed = list(self.board.owed)
        self.starts = starts(field)

    def fixed(self, rounds: int) -> list[Tables]:
        """That many rounds, with as few repeats as can be found."""
        self._best_of(rounds, self.steps * 4 // 5)
        return self._finish()

    def complete(self) -> list[Tables]:
        """As few rounds as can be found in which everyone has all the meetings they are owed."""
        board, limit = self.board, self.steps * 5 // 6
        best = self._first_cover()
        while not self._is_shortest(best) and board.steps < limit:
            board.load(best.plan[:-1])
            shorter = self._improved(self._draft(), (limit - board.steps) // 8, 0)
            if not shorter.matches(best):
                shorter = self._best_of(len(best.plan) - 1, limit)
            if not shorter.matches(best):
                break
            best = shorter
        board.load(best.plan)
        return self._finish()

    def within_cap(self, rounds: int, faults: int) -> list[Tables] | None:
        """That many rounds that keep to the cap and have no more `faults`, if any are found."""
        board = self.board
        found = self._best_of(rounds, self.steps * 4 // 5)
        if self.cap is None or board.most_meetings > self.cap or found.faults > faults:
            return None
        plan = self._finish()
        return plan if board.most_meetings <= self.cap else None

    def sketch(self, rounds: int, enough: int, start: list[Tables]) -> Draft:
        """That many rounds by a search from `start`, which stops at `enough` faults.

        Each call searches afresh, and leaves its plan on the board.
        """
        floor = max(enough, self.floor(rounds))
        return self._improved(self._seated(partial(_from_plan, start), rounds), self.steps, floor)

    def _first_cover(self) -> Draft:
        """The best plan that any suggestion gives when it is continued greedily."""
        drafts: list[Draft] = []
        for suggest in self._suggestions(self.steps // 6):
            covered = (len(draft.plan) for draft in drafts if not draft.faults)
            self._cover(suggest, min(covered, default=MAX_ROUNDS))
            drafts.append(self._draft())
            if not drafts[-1].faults and self._is_shortest(drafts[-1]):
                break
        return min(drafts, key=lambda d: (d.has_clash, d.shortfall, d.faults, len(d.plan)))

    def _finish(self) -> list[Tables]:
        """Spread the repeats of the plan on the board, without adding to its faults."""
        board, found = self.board, self._draft()
        polish(board, self.dice, self.steps // 6, gently=bool(self.request.previous))
        if self.request.rounds is None and board.shortfall > found.shortfall:
            board.load(found.plan)
        # A design that puts several players in one place keeps them together, and any one swap to
        # part them adds faults. So try plans from scratch too.
        while not self.request.previous and board.steps < self.steps * 2 // 3 and self._is_lumpy():
            plan, cost, shortfall = board.plan(), board.cost, board.shortfall
            fresh = self._seated(_nothing, len(plan))
            if self._improved(fresh, self.steps // 6, found.faults).matches(found):
                polish(board, self.dice, self.steps // 6, gently=False)
            if board.cost >= cost or board.shortfall > shortfall:
                board.load(plan)
        return board.result()

    def _is_lumpy(self) -> bool:
        """Whether some pair meets at least two times more than an even spread would need."""
        board = self.board
        board.steps += board.size
        return bool(board.sittings) and board.most_meetings > board.even_spread[1] + 1

    def _seated(self, suggest: Suggest, rounds: int) -> Draft:
        self.board.load([])
        for index in range(rounds):
            seat_round(self.board, suggest(index), self.dice)
        settle(self.board, self.dice)
        return self._draft()

    def _best_of(self, rounds: int, limit: int) -> Draft:
        """The best plan of that length found before step `limit`. It is left on the board."""
        board, floor = self.board, self.floor(rounds)
        drafts: list[Draft] = []
        for suggest in self._suggestions(board.steps + (limit - board.steps) // 4):
            draft = self._seated(suggest, rounds)
            if self.request.previous and not drafts:
                # The old plan gets the first chance, because mending it moves the fewest people.
                draft = self._improved(draft, (limit - board.steps) // 6, floor)
            if draft.faults <= floor:
                return draft
            drafts.append(draft)
        drafts = sorted(drafts, key=attrgetter("faults"))[:FINALISTS]
        trial = (limit - board.steps) // (2 * len(drafts))
        for index, draft in enumerate(drafts):
            drafts[index] = self._improved(draft, trial, floor)
            if drafts[index].faults <= floor:
                return drafts[index]
        return self._improved(min(drafts, key=attrgetter("faults")), limit - board.steps, floor)

    def _improved(self, draft: Draft, steps: int, floor: int) -> Draft:
        self.board.load(draft.plan)
        repair(self.board, self.dice, steps, floor, self.cap)
        settle(self.board, self.dice)
        return self._draft()

    def _draft(self) -> Draft:
        board = self.board
        return Draft(board.plan(), board.faults, board.shortfall, board.has_clash)

    def _cover(self, suggest: Suggest, most: int) -> None:
        """Add rounds until nothing is owed, nothing more can be had, or there are `most`."""
        board = self.board
        board.load([])
        last_absence = max(self.request.absent, default=-1)
        least, useful = board.shortfall, 0
        while board.shortfall and len(board.sittings) < most:
            seat_round(board, suggest(len(board.sittings)), self.dice)
            if board.has_clash:
                settle(board, self.dice)
            if board.shortfall < least:
                if not board.shortfall:
                    # Sharing out the short tables may part some pairs again.
                    settle(board, self.dice)
                least, useful = board.shortfall, len(board.sittings)
            elif len(board.sittings) > max(useful, last_absence) + PATIENCE:
                board.load(board.plan()[:useful])
                settle(board, self.dice)
                return

    def _suggestions(self, limit: int) -> Iterator[Suggest]:
        """Starting points: the old plan, then designs until step `limit`, then an empty plan."""
        previous = [self.field.tables(each) for each in self.request.previous]
        if previous:
            yield partial(_from_plan, previous)
        self.starts, designs = tee(self.starts)
        for start in designs:
            yield partial(self._from_design, start)
            if self.board.steps > limit:
                break
        yield _nothing

    def _from_design(self, start: Start, index: int) -> Tables:
        """A design's round; or none, when it has run through its cycles and left pairs unmet."""
        index += len(self.request.history)
        spent = index >= len(start.design) * self.request.cycles
        return [] if spent and self.board.shortfall else start.suggestion(index)

    def _is_shortest(self, draft: Draft) -> bool:
        return not draft.plan or self.floor(len(draft.plan) - 1) > draft.shortfall

    def floor(self, rounds: int) -> int:
        """The fewest meetings that can be left owing after that many rounds."""
        field, shapes = self.field, list[Shape]()
        for present in map(field.present, range(rounds)):
            shapes.append((field.rule.split(len(present)), present))
        return sum(self.owed) // 2 - most_progress(field, self.owed, self.request.cycles, shapes)


def _from_plan(plan: list[Tables], index: int) -> Tables:
    return plan[index] if index < len(plan) else []


def _nothing(index: int) -> Tables:
    return []
