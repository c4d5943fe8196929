"""`steady` plays by rules of thumb: shed junk, keep sets whole, count cards, and plan to go out."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb, prod
from operator import mul
from random import Random
from typing import Final

from games.corporate_shuffle.cards import DECK, PLAIN, RANK, RULER, VALUE, WILD, Card, Cards
from games.corporate_shuffle.moves import GiveBonus, Move, Pass, Play, Takeover
from games.corporate_shuffle.view import View

# What matters about a play, and its weight in a lead and in an answer. A pass is worth 0. A set
# "holds" if no rival beats it, and "junk" is a high number. The weights were fitted by self-play at
# four to six seats. `_Position.traits` keeps this order.
_WEIGHTS: Final = (
    (0, 1.2),  # Playing at all.
    (14.5, 13.7),  # Junk: how poor the number is.
    (3, 8),  # It is the worst number held.
    (-0.7, 6.6),  # A whole set of junk, as the seat's sets run out.
    (-6.5, -9.4),  # It splits a set.
    (-5.8, -6),  # It splits a set of junk.
    (-2, -7.6),  # How much that weakens the set.
    (-11.5, -2.4),  # Each wild spent.
    (4.4, -6.4),  # It is the World Ruler.
    (-4.6, -3.8),  # The chance that it holds, which makes it worth saving.
    (0.6, 4.6),  # Cover: the share of the sets left that could win the lead back.
    (0, 2.4),  # It holds, and there is cover.
    (16, 2.2),  # It holds, and then so does every set left but the last.
    (2.6, 3.2),  # Few sets are left.
    (2.3, -2.3),  # It holds, and few sets are left.
    (3.2, 4.4),  # It holds, and a rival is nearly out.
    (6.2, 5.2),  # It outsizes the shortest hand, or takes the trick from a seat nearly out.
    (0, 4.4),  # It could be beaten, but the rivals have been passing.
    (0, -1.5),  # The seat's hand is long beside the rivals'.
)
LEADING, ANSWERING = zip(*_WEIGHTS, strict=True)
_RULER_WITHHELD: Final = 0.8
"""The chance that a set survives although a rival holds the World Ruler."""
_WHOLE_SET_GIVEN: Final = 5
"""Being rid of a number altogether is worth giving cards this many ranks better."""
_TAKING_OVER: Final = 15

# Cards are counted in a list by value, with the wilds last.
SLOT: Final[dict[Card, int]] = {**VALUE, WILD: max(VALUE.values()) + 1}
_COPIES: Final = [sum(SLOT[card] == slot for card in DECK) for slot in range(SLOT[WILD] + 1)]


def steady(view: View, moves: Sequence[Move], rng: Random) -> Move:
    rated = merits(view, moves)
    return max(rated, key=rated.__getitem__)


def merits(view: View, moves: Sequence[Move]) -> dict[Move, float]:
    """The moves worth a thought, and how much the rules of thumb like each."""
    if len(moves) == 1 or view.phase == "between-hands":
        return {moves[-1]: 0}
    if view.phase == "takeover":
        return {move: _TAKING_OVER * isinstance(move, Takeover) for move in moves}
    if view.phase == "bonuses":
        gifts = (move for move in moves if isinstance(move, GiveBonus))
        return {gift: relief(view.cards, gift.cards) for gift in gifts}
    plays = _sensible(view, moves)
    if last := next((play for play in plays if len(play.cards) == len(view.cards)), None):
        return {last: 0}
    position = _Position(view)
    weights = ANSWERING if view.trick else LEADING
    rated: dict[Move, float] = {
        play: sum(map(mul, weights, position.traits(play))) for play in plays
    }
    if view.trick:
        rated[Pass()] = 0
    return rated


def relief(held: Cards, gift: Cards) -> int:
    emptied = sum(gift.count(card) == held.count(card) for card in dict.fromkeys(gift))
    return sum(RANK[card] for card in gift) + _WHOLE_SET_GIVEN * emptied


def _sensible(view: View, moves: Sequence[Move]) -> list[Play]:
    """Wilds alone are best called 1s, and the Wedgie best spent on the shortest hand."""
    plays = [move for move in moves if isinstance(move, Play)]
    targets = [play.target for play in plays if play.target is not None]
    target = min(targets, key=view.hand_sizes.__getitem__, default=None)
    return [
        play
        for play in plays
        if play.target in (None, target) and (play.cards[0] != WILD or play.value == min(PLAIN))
    ]


class _Position:
    """A seat's sets, measured against the cards that it has not seen."""

    def __init__(self, view: View) -> None:
        unseen = _COPIES.copy()
        self._sets: dict[int, int] = {}
        for card in view.cards:
            slot = SLOT[card]
            unseen[slot] -= 1
            self._sets[slot] = self._sets.get(slot, 0) + 1
        for play in view.plays:
            for card in play.cards:
                unseen[SLOT[card]] -= 1
        self._unseen = tuple(unseen)
        self._wilds = self._sets.pop(SLOT[WILD], 0)
        sizes = [size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
        self._rivals, self._shortest, self._longest = len(sizes), min(sizes), max(sizes)
        self._passing = len(view.passed) / len(sizes)
        self._length = min(2, len(view.cards) * len(sizes) / sum(sizes))
        self._winners_hand = view.hand_sizes[view.trick[-1].seat] if view.trick else None
        self._strengths = {value: self._holds(value, size) for value, size in self._sets.items()}

    def traits(self, play: Play) -> tuple[float, ...]:
        value, size, wilds = play.value or 0, len(play.cards), play.cards.count(WILD)
        left = self._strengths.copy()
        splits, weakening = False, 0.0
        if wilds < size:
            before = left.pop(value)
            if kept := self._sets[value] - (size - wilds):
                left[value] = self._holds(value, kept)
                splits, weakening = True, before - left[value]
        holds = self._holds(value, size)
        strengths = sorted(left.values())
        sets_left = len(strengths) or 1
        junk = value / max(PLAIN)
        cover = min(1, (sum(strengths) + self._wilds - wilds) / sets_left)
        if self._winners_hand is None:
            blocking = float(size > self._shortest)
        else:
            blocking = 1 / self._winners_hand if self._winners_hand else 0
        return (
            1,
            junk,
            value == max(self._sets, default=None),
            0 if splits else junk / sets_left,
            splits,
            splits * junk,
            weakening,
            wilds,
            value == VALUE[RULER],
            holds,
            cover,
            holds * cover,
            holds * prod(strengths[1:]),
            1 / sets_left,
            holds / sets_left,
            holds / self._shortest,
            blocking,
            (1 - holds) * self._passing,
            self._length,
        )

    def _holds(self, value: int, size: int) -> float:
        rivals = self._rivals if size <= self._longest else 0
        return unbeaten(self._unseen[:value], self._unseen[-1], size, rivals)


@lru_cache(maxsize=32768)
def unbeaten(lower: tuple[int, ...], wilds: int, size: int, rivals: int) -> float:
    """Roughly, the chance that a set holds, given how many of each lower value are unseen."""
    chance = _RULER_WITHHELD if lower and lower[0] else 1.0
    for copies in lower[1:]:
        chance *= _none_holds(size, copies, rivals)
    if wilds and len(lower) > 1:
        best = max(lower[1:])
        chance *= (1 + _none_holds(size, best + wilds, rivals)) / 2
    return chance


@cache
def _none_holds(size: int, copies: int, rivals: int) -> float:
    """The chance that cards scattered evenly leave every rival with fewer than `size`."""
    if not copies or not rivals:
        return 1.0
    if rivals == 1:
        return float(copies < size)
    share = 1 / rivals
    return sum(
        comb(copies, held)
        * share**held
        * (1 - share) ** (copies - held)
        * _none_holds(size, copies - held, rivals - 1)
        for held in range(min(size - 1, copies) + 1)
    )
