"""How likely each set of Departments is for a seat, by Bayes' rule over all that it did."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import prod
from typing import Final, TypeAlias

from games.pass_the_buck.bots.odds import read
from games.pass_the_buck.cards import DEPARTMENT_DECK, DEPARTMENTS, Department, Departments
from games.pass_the_buck.clues import Clue, holdings_after
from games.pass_the_buck.view import View

Belief: TypeAlias = Mapping[Departments, float]
"""The chances add up to 1. A holding that the proven clues rule out is not listed."""

_COPIES: Final = DEPARTMENT_DECK.count(DEPARTMENTS[0])
_STAGE: Final = 200


def belief(view: View, seat: int) -> Belief:
    """What the viewer believes about another seat's Departments."""
    reading = read(view, seat)
    # Rounded, so that one more answer seldom means working through every clue again.
    denies = min(0.9, max(0.1, round(reading.denies * 5) / 5))
    pretends = min(0.9, max(0.02, round(reading.pretends * 5) / 5))
    own = () if view.seat is None else view.players[view.seat].departments or ()
    clues, shown = view.evidence(seat)
    # Long histories are taken in stages, which keeps the recursion shallow.
    for known in range(_STAGE, len(clues), _STAGE):
        _weights(clues[:known], shown, denies, pretends)
    weights = _weights(clues, shown, denies, pretends)
    return _normal({held: weight * _left(held, own) for held, weight in weights.items()})


def membership(held: Belief) -> dict[Department, float]:
    """The chance of being in each department."""
    chances = dict.fromkeys(DEPARTMENTS, 0.0)
    for holding, chance in held.items():
        for department in dict.fromkeys(holding):
            chances[department] += chance
    return {department: min(1.0, chance) for department, chance in chances.items()}


@lru_cache(maxsize=1024)
def _weights(
    clues: tuple[Clue, ...], shown: Departments | None, denies: float, pretends: float
) -> Belief:
    if not clues:
        return {shown: 1.0} if shown else {(department,): 1.0 for department in DEPARTMENTS}
    before, clue = _weights(clues[:-1], shown, denies, pretends), clues[-1]
    if clue.kind in ("accepted", "refused"):
        odds = (pretends, 1 - denies) if clue.kind == "accepted" else (1 - pretends, denies)
        (named,) = clue.departments
        return _normal({held: weight * odds[named in held] for held, weight in before.items()})
    after: dict[Departments, float] = defaultdict(float)
    for held, weight in before.items():
        for holding in holdings_after(held, clue):
            after[holding] += weight
    return _normal(after)


@lru_cache(maxsize=8192)
def _left(held: Departments, own: Departments) -> float:
    """In how many ways the cards can come from a deck that lacks the viewer's own."""
    return prod(
        max(0, _COPIES - own.count(card) - held[:position].count(card))
        for position, card in enumerate(held)
    )


def _normal(weights: Belief) -> Belief:
    total = sum(weights.values())
    return {held: weight / total for held, weight in weights.items() if weight}
