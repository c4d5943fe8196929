"""`steady`'s choice of play, cut down to the few that it ever makes, for speed in a search.

A test keeps the two in agreement. Cards that are only counted are packed into one integer, four
bits to a slot.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import Final, TypeAlias

from games.corporate_shuffle.bots.steady import ANSWERING, LEADING, SLOT, unbeaten
from games.corporate_shuffle.cards import RATBERT, RULER, WILD

Sets: TypeAlias = dict[int, int]
"""How many cards a seat holds of each value, from best to worst. Wilds are kept apart."""
Laid: TypeAlias = tuple[int, int, int]
"""A play: its value, its numbered cards and its wilds."""

RULERS: Final = SLOT[RULER]
RATBERTS: Final = SLOT[RATBERT]
WILDS: Final = SLOT[WILD]
ONE: Final = [1 << 4 * slot for slot in range(WILDS + 1)]
"""One card of each slot, packed."""

_THREATS: Final = [ONE[value] - 1 | 15 * ONE[WILDS] for value in range(WILDS)]
_MANY_SETS: Final = 5
"""With this many sets or more, a seat is too far from going out to plan for it."""
_SAFE_HAND: Final = 5
"""A rival with this many cards is not about to go out."""


def leads(sets: Sets, wilds: int) -> list[Laid]:
    if len(sets) >= _MANY_SETS:
        worst = next(reversed(sets))
        return [(worst, sets[worst], 0)]
    plays = [(value, count, 0) for value, count in sets.items()]
    if wilds:
        numbered = [(value, count, wilds) for value, count, _ in plays if RULERS < value < RATBERTS]
        if len(sets) <= 1 and (numbered or not sets):
            return numbered or [(1, 0, wilds)]
        if len(sets) <= 2:
            plays += [*numbered, (1, 0, 1)]
    return plays


def answers(sets: Sets, wilds: int, below: int, size: int, urgent: bool) -> list[Laid]:
    plays = [(1, 0, size)] if size <= wilds and below > 1 else []
    for value, count in sets.items():
        if value >= below:
            break
        if value == RULERS:
            plays.append((RULERS, 1, 0))
        elif count == size:
            plays.append((value, size, 0))
        elif count > size:
            if urgent or len(sets) < _MANY_SETS or value == next(reversed(sets)):
                plays.append((value, size, 0))
        elif count + wilds >= size:
            plays.append((value, count, size - count))
    return plays


def is_urgent(winners_cards: int) -> bool:
    return 0 < winners_cards < _SAFE_HAND


def is_obvious(sets: Sets, play: Laid) -> bool:
    """Whether the worst of the answers is a whole set that any player would be rid of."""
    value, count, wilds = play
    if wilds or sets[value] != count:
        return False
    return value == next(reversed(sets)) if len(sets) < _MANY_SETS else value > 2


def rate(
    plays: Iterable[Laid],
    sets: Sets,
    wilds: int,
    unseen: int,
    rivals: list[int],
    winners_cards: int | None,
    passes: int,
) -> list[float]:
    """The merit of each play. `rivals` are sizes of hands, and a lead has no `winners_cards`."""
    (
        playing, junk, worst, whole, splits, splits_junk, weakens, wild, ruler, holds,
        covered, holds_covered, runs, few, holds_few, holds_late, blocks, passing, length,
    ) = LEADING if winners_cards is None else ANSWERING  # fmt: skip
    count, shortest, longest = len(rivals), min(rivals), max(rivals)
    strengths = {
        value: _holds(unseen & _THREATS[value], value, size, count if size <= longest else 0)
        for value, size in sets.items()
    }
    total, last = sum(strengths.values()) + wilds, next(reversed(sets), None)
    passing *= passes / count
    holds += holds_late / shortest - passing
    playing += passing
    if winners_cards is not None:
        playing += length * min(2, (sum(sets.values()) + wilds) * count / sum(rivals))
        playing += blocks / winners_cards if winners_cards else 0

    rated = []
    for value, used, spent in plays:
        size, poor, kept = used + spent, value / 10, sets[value] - used if used else 0
        merit = playing + junk * poor + wild * spent
        before = strengths[value] if used else 0.0
        after, left = 0.0, len(sets)
        if kept:
            after = _holds(unseen & _THREATS[value], value, kept, count if kept <= longest else 0)
            merit += splits + splits_junk * poor + weakens * (before - after)
        else:
            left = left - (used > 0) or 1
            merit += whole * poor / left
        chance = before
        if kept or spent:
            chance = _holds(unseen & _THREATS[value], value, size, count if size <= longest else 0)
        cover = min(1, (total - before + after - spent) / left)
        merit += covered * cover + few / left
        if chance:
            others = [s for other, s in strengths.items() if other != value or not used]
            if kept:
                others.append(after)
            others.sort()
            run = prod(others[1:])
            merit += chance * (holds + holds_covered * cover + runs * run + holds_few / left)
        if value == last:
            merit += worst
        if value == RULERS:
            merit += ruler
        if winners_cards is None and size > shortest:
            merit += blocks
        rated.append(merit)
    return rated


@lru_cache(maxsize=1 << 17)
def _holds(threats: int, value: int, size: int, rivals: int) -> float:
    lower = tuple([threats >> shift & 15 for shift in range(0, 4 * value, 4)])
    return unbeaten.__wrapped__(lower, threats >> 4 * WILDS, size, rivals)
