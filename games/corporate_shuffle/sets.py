"""Which cards make a set, and which sets beat which."""

from functools import lru_cache

from games.corporate_shuffle.cards import (
    PLAIN,
    RATBERT,
    RULER,
    VALUE,
    WEDGIE,
    WILD,
    Card,
    Cards,
    best_first,
)
from games.corporate_shuffle.ladder import Seats
from games.corporate_shuffle.moves import Play
from games.corporate_shuffle.state import PlayedSet
from games.errors import IllegalMove

_ABOVE_ALL = VALUE[RATBERT] + 1
_PLAY_RULER = Play((RULER,), VALUE[RULER])
_PLAY_RATBERT = Play((RATBERT,), VALUE[RATBERT])


@lru_cache(maxsize=1024, typed=True)
def as_set(cards: Cards, declared: int | None) -> tuple[Cards, int]:
    """The cards as they are laid down, wilds last, and their value; or `IllegalMove`."""
    if not cards:
        raise IllegalMove("empty-set", "A set has at least one card.")
    if RULER in cards and len(cards) > 1:
        raise IllegalMove("ruler-alone", "The World Ruler is always played alone.")
    if RATBERT in cards and len(cards) > 1:
        raise IllegalMove("ratbert-alone", "Ratbert is always played alone.")
    numbered = best_first(card for card in cards if card != WILD)
    if not numbered:
        if declared is None or declared not in PLAIN:
            raise IllegalMove("wild-value", "Wilds on their own need a value from 1 to 10.")
        return cards, declared
    value = VALUE[numbered[0]]
    if VALUE[numbered[-1]] != value:
        raise IllegalMove("mixed-set", "Every card of a set has the same number.")
    if declared not in (None, value):
        raise IllegalMove("wrong-value", f"The value of those cards is {value}.")
    return numbered + (WILD,) * cards.count(WILD), value


def check_answer(cards: Cards, value: int, top: PlayedSet) -> None:
    if RATBERT in cards:
        raise IllegalMove("ratbert-leads", "Ratbert can only be led.")
    if len(cards) != len(top.cards) and RULER not in cards:
        size = len(top.cards)
        raise IllegalMove("set-size", f"An answer has as many cards as the set it beats: {size}.")
    if value >= top.value:
        raise IllegalMove("not-lower", f"An answer must be lower than {top.value}.")


def playable(held: Cards, top: PlayedSet | None, targets: Seats) -> list[Play]:
    """Each lead, or answer to `top`, from cards held best first. `targets` are for the Wedgie."""
    size, below = (len(top.cards), top.value) if top else (None, _ABOVE_ALL)
    wilds = held.count(WILD)
    plays = list(_wilds_alone(wilds, size, below)) if wilds else []
    previous = WILD
    for card in held:
        if card == previous:
            continue
        if VALUE[card] >= below:
            break
        previous = card
        if card == RULER:
            plays.append(_PLAY_RULER)
        elif card == RATBERT:
            plays.append(_PLAY_RATBERT)
        elif card == WEDGIE:
            plays += _with_wedgie(held.count(PLAIN[VALUE[WEDGIE]]), wilds, size, targets)
        else:
            plays += _plain(card, held.count(card), wilds, size)
    return plays


# Hands seldom repeat but their parts do, so moves are built once for each part and then shared.
# A size of None means any size.


@lru_cache(maxsize=4096)
def _plain(card: Card, copies: int, wilds: int, size: int | None) -> tuple[Play, ...]:
    return tuple(
        Play((card,) * used + (WILD,) * wild, VALUE[card])
        for used in range(1, copies + 1)
        for wild in range(wilds + 1)
        if size in (None, used + wild)
    )


@lru_cache(maxsize=4096)
def _with_wedgie(sixes: int, wilds: int, size: int | None, targets: Seats) -> tuple[Play, ...]:
    value = VALUE[WEDGIE]
    return tuple(
        Play((PLAIN[value],) * used + (WEDGIE,) + (WILD,) * wild, value, target)
        for used in range(sixes + 1)
        for wild in range(wilds + 1)
        if size in (None, used + 1 + wild)
        for target in targets
    )


@lru_cache(maxsize=512)
def _wilds_alone(wilds: int, size: int | None, below: int) -> tuple[Play, ...]:
    return tuple(
        Play((WILD,) * wild, value)
        for wild in range(1, wilds + 1)
        if size in (None, wild)
        for value in PLAIN
        if value < below
    )
