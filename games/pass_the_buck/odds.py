"""Rough odds on what the other seats are and will do, worked out from the clues in a view."""

from functools import cached_property

from games.pass_the_buck.cards import DEPARTMENTS, Department
from games.pass_the_buck.clues import Clue
from games.pass_the_buck.view import View

_ONE_CARD = 1 / len(DEPARTMENTS)

# What is assumed of a stranger, and how many observations that assumption is worth.
_DENIES = 0.45
_CALLS_HR = 0.4
_PRETENDS = 0.03
_PRIOR_WEIGHT = 3


class Odds:
    def __init__(self, view: View) -> None:
        self._view = view
        self._membership: dict[int, dict[Department, float]] = {}

    def is_in(self, seat: int, department: Department) -> float:
        if seat not in self._membership:
            self._membership[seat] = self._weigh_clues(seat)
        return self._membership[seat][department]

    def accepts(self, seat: int, department: Department) -> float:
        member = self.is_in(seat, department)
        denies, pretends = self._habits[seat]
        return member * (1 - denies) + (1 - member) * pretends

    def calls_hr(self, seat: int) -> float:
        """How often the seat has answered a refusal by calling HR."""
        kinds = [
            clue.kind
            for player in self._view.players
            for clue in player.clues
            if clue.asked_by == seat
        ]
        calls = kinds.count("caught") + kinds.count("cleared")
        return _rate(calls, kinds.count("refused"), _CALLS_HR)

    @cached_property
    def _habits(self) -> list[tuple[float, float]]:
        """For each seat, how often it denies its own departments, and claims the others."""
        habits = []
        for player in self._view.players:
            kinds = [clue.kind for clue in player.clues]
            accepted, caught = kinds.count("accepted"), kinds.count("caught")
            answers = accepted + kinds.count("refused")
            truthful_share = 1 - (1 - _ONE_CARD) ** player.level
            surplus = max(0.0, accepted - answers * truthful_share)
            habits.append(
                (_rate(caught, caught + accepted, _DENIES), _rate(surplus, answers, _PRETENDS))
            )
        return habits

    def _weigh_clues(self, seat: int) -> dict[Department, float]:
        """Bayes' rule, clue by clue, treating the departments as independent."""
        clues, shown = self._view.evidence(seat)
        odds = {name: float(name in shown) if shown else _ONE_CARD for name in DEPARTMENTS}
        held = len(shown) if shown else 1
        for clue in clues:
            if clue.kind in ("gained", "swapped"):
                kept = 1.0 if clue.kind == "gained" else 1 - 1 / held
                held += clue.kind == "gained"
                odds = {name: 1 - (1 - p * kept) * (1 - _ONE_CARD) for name, p in odds.items()}
            else:
                self._weigh(odds, clue, seat)
        return odds

    def _weigh(self, odds: dict[Department, float], clue: Clue, seat: int) -> None:
        denies, pretends = self._habits[seat]
        if_in, if_not = {
            "accepted": (1 - denies, pretends),
            "refused": (denies, 1 - pretends),
            "cleared": (0.0, 1.0),
        }.get(clue.kind, (1.0, 0.0))
        in_none = 1.0
        for name in clue.departments:
            in_none *= 1 - odds[name]
        total = (1 - in_none) * if_in + in_none * if_not
        for name in clue.departments:
            odds[name] = min(1.0, odds[name] * if_in / total) if total else if_in


def _rate(hits: float, tries: int, prior: float) -> float:
    return (hits + prior * _PRIOR_WEIGHT) / (tries + _PRIOR_WEIGHT)
