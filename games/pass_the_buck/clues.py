"""What the table has learnt about a seat's Departments, and what follows from it for certain."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from games.pass_the_buck.cards import DEPARTMENT_NAMES, DEPARTMENTS, Departments, sorted_departments


class Clue(Struct, frozen=True, cache_hash=True):
    """Something public that a seat did, or that happened to it.

    | Kind | Meaning |
    |---|---|
    | `accepted`, `refused` | Its answer about the department, which may be a lie |
    | `caught`, `cleared` | HR found that it was, or was not, in the department |
    | `completed` | It was in at least one of the departments |
    | `gained`, `swapped` | It drew a further Department, or changed one |
    """

    kind: Literal["accepted", "refused", "caught", "cleared", "completed", "gained", "swapped"]
    departments: Departments = ()
    asked_by: int | None = None


class Disclosure(Struct, frozen=True):
    """One seat showed its Departments to another."""

    seat: int
    to: int
    departments: Departments | None
    """What was shown. It is None in the view of anybody but those two seats."""
    clues_before: int
    """How many of the showing seat's clues are older than this."""

    @property
    def department_names(self) -> list[str]:
        return [DEPARTMENT_NAMES[department] for department in self.departments or ()]


def possible_holdings(clues: Iterable[Clue], shown: Departments | None) -> Counter[Departments]:
    """Each set of Departments that fits the proven clues, with the number of ways to reach it.

    The clues run from the deal or, if the Departments were once `shown`, from that moment.
    """
    ways = Counter([shown] if shown else [(department,) for department in DEPARTMENTS])
    for clue in clues:
        if clue.kind not in ("accepted", "refused"):
            before, ways = ways, Counter()
            for holding, count in before.items():
                for after in holdings_after(holding, clue):
                    ways[after] += count
    return ways


@lru_cache(maxsize=8192)
def holdings_after(holding: Departments, clue: Clue) -> tuple[Departments, ...]:
    """Each equally likely way for a holding to come through a proven clue."""
    if clue.kind == "gained":
        kept = [holding]
    elif clue.kind == "swapped":
        kept = [holding[:i] + holding[i + 1 :] for i in range(len(holding))]
    else:
        is_in = any(department in holding for department in clue.departments)
        return (holding,) if is_in == (clue.kind != "cleared") else ()
    return tuple(sorted_departments((*rest, new)) for rest in kept for new in DEPARTMENTS)
