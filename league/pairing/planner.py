"""Planning the further rounds of one field within a budget of steps."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import tee
from typing import NamedTuple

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
"""After this many full rounds in which no owed meeting took place, the rest cannot be had."""
FINALISTS = 3


class Draft(NamedTuple):
    faults: int
    plan: list[Sitting]


class Planner:
    def __init__(self, field: Field, steps: int) -> None:
        self.field, self.request, self.steps = field, field.request, steps
        self.board = Board(field, self.request.cycles)
        self.dice = Dice(self.request.seed)
        self.owed = list(self.board.owed)
        self.starts = starts(field)

    def fixed(self, rounds: int) -> list[Tables]:
        """That many rounds, with as few repeats as can be found."""
        self._best_of(rounds, self.steps * 4 // 5)
        return self._finish()

    def complete(self) -> list[Tables]:
        """As few rounds as can be found in which everyone has all the meetings they are owed."""
        board, best = self.board, None
        for suggest in self._suggestions(self.steps // 6):
            self._cover(suggest, MAX_ROUNDS if best is None else len(best[1]))
            score = (board.shortfall, len(board.sittings), board.faults)
            if best is None or score < best[0]:
                best = score, board.plan()
            if self._is_shortest(best[1]) and not best[0][2]:
                break
        assert best is not None
        (_, _, faults), plan = best
        limit = self.steps * 5 // 6
        while not self._is_shortest(plan) and board.steps < limit:
            board.load(plan)
            shortfall = board.shortfall
            board.pop()
            repair(board, self.dice, (limit - board.steps) // 8, 0)
            settle(board, self.dice)
            if board.shortfall > shortfall or board.faults > faults:
                self._best_of(len(plan) - 1, limit)
            if board.shortfall > shortfall or board.faults > faults:
                break
            faults, plan = board.faults, board.plan()
        board.load(plan)
        return self._finish()

    def _finish(self) -> list[Tables]:
        board = self.board
        plan, shortfall = board.plan(), board.shortfall
        polish(board, self.dice, self.steps // 6, gently=bool(self.request.previous))
        if self.request.rounds is None and board.shortfall > shortfall:
            board.load(plan)
        return board.result()

    def _best_of(self, rounds: int, limit: int) -> None:
        """Leave on the board the best plan of that length found before step `limit`."""
        board, floor = self.board, self._floor(rounds)
        drafts = []
        for suggest in self._suggestions(board.steps + (limit - board.steps) // 4):
            board.load([])
            for index in range(rounds):
                seat_round(board, suggest(index), self.dice)
            settle(board, self.dice)
            drafts.append(Draft(board.faults, board.plan()))
            if self.request.previous and len(drafts) == 1:
                # The old plan gets the first chance, because mending it moves the fewest people.
                drafts[0] = self._improved(drafts[0], (limit - board.steps) // 6, floor)
            if board.faults <= floor:
                return
        drafts = sorted(drafts, key=_faults)[:FINALISTS]
        trial = (limit - board.steps) // (2 * len(drafts))
        for index, draft in enumerate(drafts):
            drafts[index] = self._improved(draft, trial, floor)
            if board.faults <= floor:
                return
        self._improved(min(drafts, key=_faults), limit - board.steps, floor)

    def _improved(self, draft: Draft, steps: int, floor: int) -> Draft:
        self.board.load(draft.plan)
        repair(self.board, self.dice, steps, floor)
        settle(self.board, self.dice)
        return Draft(self.board.faults, self.board.plan())

    def _cover(self, suggest: Suggest, most: int) -> None:
        """Add rounds until nothing is owed, nothing more can be had, or there are `most`."""
        board = self.board
        board.load([])
        last_absence = max(self.request.absent, default=-1)
        least, useful = board.shortfall, 0
        while board.shortfall and len(board.sittings) < most:
            seat_round(board, suggest(len(board.sittings)), self.dice)
            if board.has_clash or not board.shortfall:
                settle(board, self.dice)
            if board.shortfall < least or not board.shortfall:
                least, useful = board.shortfall, len(board.sittings)
            elif len(board.sittings) > max(useful, last_absence) + PATIENCE:
                board.load(board.plan()[: max(useful, 1)])
                settle(board, self.dice)
                return

    def _suggestions(self, limit: int) -> Iterator[Suggest]:
        """The old plan, designs until step `limit`, and nothing at all."""
        previous = [self.field.tables(each) for each in self.request.previous]
        if previous:
            yield lambda index: previous[index] if index < len(previous) else []
        self.starts, designs = tee(self.starts)
        for start in designs:
            yield partial(self._from_design, start)
            if self.board.steps > limit:
                break
        yield lambda index: []

    def _from_design(self, start: Start, index: int) -> Tables:
        """A design's round; or none, when it has run through its cycles and left pairs unmet."""
        index += len(self.request.history)
        spent = index >= len(start.design) * self.request.cycles
        return [] if spent and self.board.shortfall else start.suggestion(index)

    def _is_shortest(self, plan: list[Sitting]) -> bool:
        return not plan or self._floor(len(plan) - 1) > 0

    def _floor(self, rounds: int) -> int:
        """The fewest meetings that can be left owing after that many rounds."""
        field, shapes = self.field, list[Shape]()
        for present in map(field.present, range(rounds)):
            shapes.append((field.rule.split(len(present)), present))
        return sum(self.owed) // 2 - most_progress(field, self.owed, self.request.cycles, shapes)


def _faults(draft: Draft) -> int:
    return draft.faults
