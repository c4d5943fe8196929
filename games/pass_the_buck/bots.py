"""`steady`: rules of thumb, on the odds that the table's clues give."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from games.pass_the_buck import moves
from games.pass_the_buck.cards import DEPARTMENTS, LISTED, Department, can_do
from games.pass_the_buck.moves import Move
from games.pass_the_buck.odds import Odds
from games.pass_the_buck.view import View

M = TypeVar("M", bound=Move)

_ALSO_LISTED = 0.25
"""The chance that a card which lists one department shares a hand with a given other."""
_OWN_TASK_COST = 0.8
_TURN_COST = 0.5
_HOPELESS = 0.1
_LEADER = 0.02
_OWN_PENALTY = 0.3
_NOISE = 0.3
_STOP = 0.0


def steady(view: View, legal: Sequence[Move], rng: Random) -> Move:
    thinking = _Steady(view, legal, rng)
    if view.phase == "asked":
        return thinking.answer()
    if view.phase == "refused":
        return thinking.after_refusal()
    return thinking.delegate()


class _Steady:
    def __init__(self, view: View, legal: Sequence[Move], rng: Random) -> None:
        assert view.seat is not None
        self.view = view
        self.legal = legal
        self.rng = rng
        self.odds = Odds(view)
        self.tasks = view.players[view.seat].tasks
        self.departments = view.players[view.seat].departments or ()
        self.others = [seat for seat in range(len(view.players)) if seat != view.seat]

    def answer(self) -> Move:
        """Never take on another department's Task. Deny an own one when the risk is worth it."""
        offer, delegator = self.view.offer, self.view.delegator
        assert offer is not None
        assert delegator is not None
        if offer.department not in self.departments:
            return moves.Refuse()
        at_stake = 1 + (self.view.players[delegator].task_count - 1) * _ALSO_LISTED
        risk = self.odds.calls_hr(delegator) * at_stake
        bluff = at_stake == 1 or risk < _OWN_TASK_COST + self.rng.uniform(-_NOISE, _NOISE)
        return moves.Refuse() if bluff else moves.Accept()

    def after_refusal(self) -> Move:
        """Call HR when the Tasks to be shed outweigh a drawn card and the rest of the turn."""
        offer = self.view.offer
        assert offer is not None
        lying = self.odds.is_in(offer.to, offer.department)
        gain = self._listing(offer.department)
        unasked = len(self.others) - len(self.view.asked)
        loss = _LOSS + _TURN_COST * min(unasked, len(self.tasks))
        if not self.view.worked and any(self._is_mine(task) for task in self.tasks):
            loss += 1
        if gain == len(self.tasks):
            gain += _FINISH
        return moves.CallHr() if lying * gain > (1 - lying) * loss else moves.LetItGo()

    def delegate(self) -> Move:
        """Do what is certain first, since a wrong call to HR forfeits the rest of the turn."""
        return (
            self._complete()
            or self._play_special()
            or self._ask()
            or self._discard()
            or moves.EndTurn()
        )

    def _complete(self) -> Move | None:
        options = self._legal(moves.Complete)
        return min(options, key=lambda move: self._demand(move.task), default=None)

    def _play_special(self) -> Move | None:
        if looks := self._legal(moves.PlayFullDisclosure):
            return max(looks, key=lambda move: self._mystery(move.to))
        if swaps := self._legal(moves.PlayLateralMovement):
            return min(swaps, key=lambda move: self._use_of(move.department))
        if gifts := self._legal(moves.PlayNepotism):
            return min(gifts, key=lambda move: (self._ease(move.task), -self._progress(move.to)))
        return next(iter(self._legal(moves.PlayMeeting) + self._legal(moves.PlayOutOfOffice)), None)

    def _ask(self) -> Move | None:
        return max(self._legal(moves.Ask), key=self._promise, default=None)

    def _discard(self) -> Move | None:
        """Two new cards are better than one that nobody can take."""
        worst = min(self._legal(moves.Discard), key=lambda m: self._ease(m.task), default=None)
        return worst if worst and self._ease(worst.task) < _HOPELESS else None

    def _promise(self, ask: moves.Ask) -> float:
        member = self.odds.is_in(ask.to, ask.department)
        shed = (
            self.odds.accepts(ask.to, ask.department)
            + member * self._listing(ask.department) * _HRW
        )
        return shed * (1 - _OWN_PENALTY * self._ease(ask.task)) + _LEADER * self._progress(ask.to)

    def _demand(self, task: str) -> float:
        """The best chance that some other seat is in one of the Task's departments."""
        chances = (self.odds.is_in(seat, name) for seat in self.others for name in LISTED[task])
        return max(chances, default=0.0)

    def _ease(self, task: str) -> float:
        return 1 + self._demand(task) if self._is_mine(task) else self._demand(task)

    def _use_of(self, department: Department) -> int:
        return -1 if self.departments.count(department) > 1 else self._listing(department)

    def _mystery(self, seat: int) -> float:
        chances = (self.odds.is_in(seat, name) for name in DEPARTMENTS)
        return sum(chance * (1 - chance) for chance in chances)

    def _progress(self, seat: int) -> float:
        player = self.view.players[seat]
        return player.level - player.task_count / (player.level + 1)

    def _listing(self, department: Department) -> int:
        return sum(department in LISTED[task] for task in self.tasks)

    def _is_mine(self, task: str) -> bool:
        return can_do(self.departments, task)

    def _legal(self, kind: type[M]) -> list[M]:
        return [move for move in self.legal if isinstance(move, kind)]


_LOSS = 1.0
_FINISH = 1.0
_HRW = 0.5
