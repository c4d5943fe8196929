"""The deck, and the order of its cards from best to worst."""

from collections.abc import Iterable
from typing import Final, Literal, TypeAlias, get_args

Card: TypeAlias = Literal[
    "wild", "ruler", "1", "2", "3", "4", "5", "6", "wedgie", "7", "8", "9", "10", "ratbert"
]
"""Listed from best to worst, which is the order in which interns give them up."""
Cards: TypeAlias = tuple[Card, ...]

WILD: Final[Card] = "wild"
RULER: Final[Card] = "ruler"
WEDGIE: Final[Card] = "wedgie"
RATBERT: Final[Card] = "ratbert"

RANK: Final[dict[Card, int]] = {card: rank for rank, card in enumerate(get_args(Card))}
PLAIN: Final[dict[int, Card]] = {int(card): card for card in RANK if card.isdigit()}
"""The ordinary card of each number. These are also the numbers that a wild may take."""
VALUE: Final[dict[Card, int]] = {
    **{card: value for value, card in PLAIN.items()},
    RULER: 0,
    WEDGIE: 6,
    RATBERT: 11,
}
"""Lower is better. A wild has no value of its own."""

# Recorded deals are checked by shuffling this, so its order must never change.
DECK: Final[Cards] = (
    *(card for value, card in PLAIN.items() for _ in range(value)),
    WILD,
    WILD,
    WEDGIE,
    RATBERT,
    RULER,
)


def best_first(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=RANK.__getitem__))


def without(cards: Cards, taken: Iterable[Card]) -> Cards:
    """What is left, in the same order. `ValueError` unless every card taken is there."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)
