"""`sharp` plans its whole turn, keeps special cards for when they count, and picks its lies.

`belief` gives the odds on each rival's Departments, and `planning` searches the turn with them.
It lies when the Tasks to expect from HR cost less than owning up.
"""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import Final

from msgspec.structs import replace

from games.pass_the_buck import moves
from games.pass_the_buck.bots.odds import LISTS_A_DEPARTMENT, calls_hr, read
from games.pass_the_buck.bots.planning import Plan
from games.pass_the_buck.bots.steady import steady
from games.pass_the_buck.cards import LISTED, Department, can_do
from games.pass_the_buck.clues import Clue
from games.pass_the_buck.moves import Move
from games.pass_the_buck.view import View

_COST_OF_OWNING_UP: Final = 1.1
"""In Tasks: the one accepted, and a little for what the table learns."""
_COST_OF_A_PROMOTION: Final = 1.0
_WHIM: Final = 0.25
"""How far the cost of owning up varies at random, so that a bluff cannot be predicted."""
_CALLS_AT: Final = 0.6
"""A Delegator is as likely as not to call HR when the odds of a lie times the stake reach this."""
_HABIT: Final = 0.2
"""How much of a Delegator's chance of calling HR is put down to habit rather than to the odds."""


def sharp(view: View, legal: Sequence[Move], rng: Random) -> Move:
    seat = view.seat
    assert seat is not None
    if view.phase == "asked":
        return _answer(view, seat, rng)
    plan = Plan(view, seat)
    if view.offer:
        rated = plan.after_refusal(view.offer.to, view.offer.department)
    elif due := _specials_due(view, seat, plan, legal):
        return _special(view, plan, due, rng)
    else:
        rated = plan.options()
    return max((move for move in rated if move in legal), key=rated.__getitem__)


def _specials_due(view: View, seat: int, plan: Plan, legal: Sequence[Move]) -> list[Move]:
    """Keeping a special card costs nothing, so Nepotism and Lateral Movement wait for a need."""
    specials: list[Move] = [move for move in legal if isinstance(move, moves.PlaySpecial)]
    if plan.needs_only_specials():
        return specials
    own = view.players[seat].departments or ()
    stuck = not view.worked and not any(can_do(own, task) for task in plan.tasks)
    kept = (moves.PlayNepotism,) if stuck else (moves.PlayNepotism, moves.PlayLateralMovement)
    return [move for move in specials if not isinstance(move, kept)]


def _special(view: View, plan: Plan, due: list[Move], rng: Random) -> Move:
    assert view.seat is not None
    if swaps := [move for move in due if isinstance(move, moves.PlayLateralMovement)]:
        player, known = view.players[view.seat], _reputation(view, view.seat)
        own = player.departments or ()

        def loss(swap: moves.PlayLateralMovement) -> float:
            if own.count(swap.department) > 1:
                return 0
            used = any(swap.department in LISTED[task] for task in player.tasks)
            return 0.6 + used - known[swap.department]

        return min(swaps, key=loss)
    return steady(view, due, rng)


def _answer(view: View, seat: int, rng: Random) -> Move:
    assert view.offer is not None
    name = view.offer.department
    if name not in (view.players[seat].departments or ()):
        return moves.Refuse()
    owning_up = _COST_OF_OWNING_UP + rng.uniform(-_WHIM, _WHIM)
    return moves.Refuse() if _cost_of_lying(view, seat, name) < owning_up else moves.Accept()


def _cost_of_lying(view: View, seat: int, name: Department) -> float:
    """The Tasks to expect from HR after a false refusal.

    It sums over how many of the Delegator's other Tasks may list the department.
    """
    delegator = view.delegator
    assert delegator is not None
    others = view.players[delegator].task_count - 1
    if not others:
        return 0  # Being caught would cost no more than accepting.
    suspicion = _reputation(view, seat, Clue("refused", (name,), delegator), delegator)[name]
    habit, cost = calls_hr(view, delegator), 0.0
    for more in range(others + 1):
        chance = comb(others, more) * LISTS_A_DEPARTMENT**more
        chance *= (1 - LISTS_A_DEPARTMENT) ** (others - more)
        stake = 1 + more + (_COST_OF_A_PROMOTION if more == others else 0)
        urge, doubt = (suspicion * stake) ** 4, ((1 - suspicion) * _CALLS_AT) ** 4
        cost += chance * stake * (_HABIT * habit + (1 - _HABIT) * urge / (urge + doubt))
    return cost


def _reputation(
    view: View, seat: int, clue: Clue | None = None, viewer: int | None = None
) -> dict[Department, float]:
    """The seat's odds in each department after one more clue, as `viewer` or everybody sees it."""
    players = list(view.players)
    if clue:
        players[seat] = replace(players[seat], clues=(*players[seat].clues, clue))
    shown = tuple(shown for shown in view.disclosures if shown.to == viewer)
    return dict(read(replace(view, players=tuple(players), disclosures=shown), seat).is_in)
