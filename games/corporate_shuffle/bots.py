"""`steady` plays by rules of thumb: shed junk, keep sets whole, count cards, and run for home."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb, prod
from operator import mul
from random import Random
from typing import Final, NamedTuple

from games.corporate_shuffle.cards import DECK, PLAIN, RANK, RULER, VALUE, WILD, Card, Cards
from games.corporate_shuffle.moves import GiveBonus, Move, Pass, Play
from games.corporate_shuffle.view import View


class _Traits(NamedTuple):
    """What matters about a play. Its merit is the sum of these, each times its weight."""

    plays: float
    """Always 1: the worth of playing at all, against a pass's 0."""
    junk: float
    """How poor the number is, from 0 to 1."""
    size: float
    """The number of cards."""
    splits: float
    """Whether it leaves cards of that number behind."""
    splits_junk: float
    """The same, times `junk`: a broken set of good cards is still useful."""
    wilds: float
    """How many it uses."""
    ruler: float
    """Whether it spends the World Ruler."""
    holds: float
    """The chance that nobody can beat it."""
    holds_with_cover: float
    """The same, times the share of the sets left that could win the lead back."""
    runs_out: float
    """The chance that it holds, and then so does every set left but the last."""
    nearly_out: float
    """`holds`, divided by the number of sets left."""
    blocks: float
    """`holds`, divided by the size of the shortest rival hand."""
    frees: float
    """How much weaker the number's leftovers are than the whole set was."""


_LEADING = _Traits(0, 12, 0.4, -4, -4, -6, 2, -2.3, 0, 10.5, 2, 2, -1.3)
_ANSWERING = _Traits(1.2, 10, -0.8, -4.4, -3, -2.3, -2, -2, 4, 4, -1.4, 1.5, -4.6)
_RULER_WITHHELD: Final = 0.8
"""The chance that a set survives although a rival holds the World Ruler."""
_WHOLE_SET_GIVEN: Final = 3
"""Being rid of a number altogether is worth giving cards this many ranks better."""

# Cards are counted in a list by value, with the wilds last.
_SLOT: Final[dict[Card, int]] = {**VALUE, WILD: max(VALUE.values()) + 1}
_COPIES: Final = [sum(_SLOT[card] == slot for card in DECK) for slot in range(_SLOT[WILD] + 1)]


def steady(view: View, moves: Sequence[Move], rng: Random) -> Move:
    if len(moves) == 1 or view.phase in ("takeover", "between-hands"):
        return moves[-1]
    if view.phase == "bonuses":
        gifts = (move for move in moves if isinstance(move, GiveBonus))
        return max(gifts, key=lambda gift: _relief(view.cards, gift.cards))
    plays = _sensible(view, moves)
    if last := next((play for play in plays if len(play.cards) == len(view.cards)), None):
        return last
    position = _Position(view)
    weights = _ANSWERING if view.trick else _LEADING
    merits = [sum(map(mul, weights, position.traits(play))) for play in plays]
    best = max(merits)
    return Pass() if view.trick and best < 0 else plays[merits.index(best)]


def _relief(held: Cards, gift: Cards) -> int:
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
            slot = _SLOT[card]
            unseen[slot] -= 1
            self._sets[slot] = self._sets.get(slot, 0) + 1
        for play in view.plays:
            for card in play.cards:
                unseen[_SLOT[card]] -= 1
        self._unseen = tuple(unseen)
        self._wilds = self._sets.pop(_SLOT[WILD], 0)
        sizes = [size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
        self._rivals, self._shortest, self._longest = len(sizes), min(sizes), max(sizes)
        self._strengths = {value: self._holds(value, size) for value, size in self._sets.items()}

    def traits(self, play: Play) -> _Traits:
        value, size, wilds = play.value or 0, len(play.cards), play.cards.count(WILD)
        left = self._strengths.copy()
        splits, frees = False, 0.0
        if wilds < size:
            before = left.pop(value)
            if kept := self._sets[value] - (size - wilds):
                left[value] = self._holds(value, kept)
                splits, frees = True, before - left[value]
        holds = self._holds(value, size)
        strengths = sorted(left.values())
        sets_left = len(strengths) or 1
        junk = value / max(PLAIN)
        return _Traits(
            1,
            junk,
            size,
            splits,
            splits * junk,
            wilds,
            value == VALUE[RULER],
            holds,
            holds * min(1, (sum(strengths) + self._wilds - wilds) / sets_left),
            holds * prod(strengths[1:]),
            holds / sets_left,
            holds / self._shortest,
            frees,
        )

    def _holds(self, value: int, size: int) -> float:
        rivals = self._rivals if size <= self._longest else 0
        return _unbeaten(self._unseen[:value], self._unseen[-1], size, rivals)


@lru_cache(maxsize=32768)
def _unbeaten(lower: tuple[int, ...], wilds: int, size: int, rivals: int) -> float:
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
