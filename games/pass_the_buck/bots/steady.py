"""`steady`: rules of thumb, on the odds that the table's clues give. Costs are in Tasks."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from games.pass_the_buck import moves
from games.pass_the_buck.bots.odds import LISTS_A_DEPARTMENT, calls_hr, read
from games.pass_the_buck.cards import LISTED, Department, can_do
from games.pass_the_buck.moves import Move
from games.pass_the_buck.view import OfferView, View

M = TypeVar("M", bound=Move)

_COST_OF_ACCEPTING = 0.6
_WHIM = 0.3
"""How far the cost of accepting varies at random, so that a bluff cannot be predicted."""
_COST_OF_A_WRONG_CALL = 0.5
_COST_OF_AN_UNASKED_SEAT = 0.2
_WORTH_OF_A_PROMOTION = 1.0
_HOPELESS = 0.3
"""A Task is discarded when nobody is this likely to be in one of its departments."""
_HR_WEIGHT = 0.5
"""How much a question gains from the Tasks that HR could move after a refusal."""
_EASY_TASKS_LAST = 0.3
"""How much a question loses if its Task could be shed in some other way."""


def steady(view: View, legal: Sequence[Move], rng: Random) -> Move:
    assert view.seat is not None
    assert view.delegator is not None
    if view.offer is None:
        return _Delegator(view, view.seat, legal).next_move()
    if view.phase == "refused":
        return _after_refusal(view, view.seat, view.offer)
    if view.offer.department not in (view.players[view.seat].departments or ()):
        return moves.Refuse()
    return moves.Refuse() if _dares_to_lie(view, view.seat, view.delegator, rng) else moves.Accept()


def _dares_to_lie(view: View, seat: int, delegator: int, rng: Random) -> bool:
    other_tasks = view.players[delegator].task_count - 1
    if not other_tasks:
        return True  # Being caught would cost no more than accepting.
    exposed = any((shown.seat, shown.to) == (seat, delegator) for shown in view.disclosures)
    caught = 1.0 if exposed else calls_hr(view, delegator)
    risk = caught * (1 + other_tasks * LISTS_A_DEPARTMENT)
    return risk < _COST_OF_ACCEPTING + rng.uniform(-_WHIM, _WHIM)


def _after_refusal(view: View, seat: int, offer: OfferView) -> Move:
    """Call HR when the Tasks to be shed outweigh a drawn card and the rest of the turn."""
    tasks = view.players[seat].tasks
    lying = read(view, offer.to).is_in[offer.department]
    shed = sum(offer.department in LISTED[task] for task in tasks)
    gain = shed + (_WORTH_OF_A_PROMOTION if shed == len(tasks) else 0)
    unasked = len(view.players) - 1 - len(view.asked)
    loss = _COST_OF_A_WRONG_CALL + _COST_OF_AN_UNASKED_SEAT * unasked
    return moves.CallHr() if lying * gain > (1 - lying) * loss else moves.LetItGo()


class _Delegator:
    def __init__(self, view: View, seat: int, legal: Sequence[Move]) -> None:
        self.view = view
        self.legal = legal
        self.tasks = view.players[seat].tasks
        self.departments = view.players[seat].departments or ()
        self.others = {to: read(view, to) for to in range(len(view.players)) if to != seat}
        self.ease = {task: self._ease(task) for task in self.tasks}

    def next_move(self) -> Move:
        """What is certain comes first, since a wrong call to HR forfeits the rest of the turn."""
        return (
            self._complete()
            or self._play_special()
            or self._ask()
            or self._discard()
            or moves.EndTurn()
        )

    def _complete(self) -> Move | None:
        return min(self._legal(moves.Complete), key=lambda move: self.ease[move.task], default=None)

    def _play_special(self) -> Move | None:
        if looks := self._legal(moves.PlayFullDisclosure):
            return max(looks, key=lambda move: self._mystery(move.to))
        if swaps := self._legal(moves.PlayLateralMovement):
            return min(swaps, key=lambda move: self._use_of(move.department))
        if gifts := self._legal(moves.PlayNepotism):
            return min(gifts, key=lambda move: (self.ease[move.task], -self._progress(move.to)))
        return next(iter(self._legal(moves.PlayMeeting) + self._legal(moves.PlayOutOfOffice)), None)

    def _ask(self) -> Move | None:
        return max(self._legal(moves.Ask), key=self._promise, default=None)

    def _discard(self) -> Move | None:
        """Two new cards are better than one that nobody can take."""
        worst = min(self._legal(moves.Discard), key=lambda move: self.ease[move.task], default=None)
        return worst if worst and self.ease[worst.task] < _HOPELESS else None

    def _promise(self, ask: moves.Ask) -> float:
        other = self.others[ask.to]
        through_hr = other.is_in[ask.department] * self._listing(ask.department)
        shed = other.accepts(ask.department) + _HR_WEIGHT * through_hr
        return shed * (1 - _EASY_TASKS_LAST * self.ease[ask.task])

    def _ease(self, task: str) -> float:
        """The best chance that another seat can take the Task, plus 1 if it can be completed."""
        chances = [other.is_in[name] for other in self.others.values() for name in LISTED[task]]
        return max(chances, default=0.0) + can_do(self.departments, task)

    def _use_of(self, department: Department) -> int:
        return -1 if self.departments.count(department) > 1 else self._listing(department)

    def _mystery(self, seat: int) -> float:
        return sum(chance * (1 - chance) for chance in self.others[seat].is_in.values())

    def _progress(self, seat: int) -> float:
        player = self.view.players[seat]
        return player.level - player.task_count / (player.level + 1)

    def _listing(self, department: Department) -> int:
        return sum(department in LISTED[task] for task in self.tasks)

    def _legal(self, kind: type[M]) -> list[M]:
        return [move for move in self.legal if isinstance(move, kind)]
