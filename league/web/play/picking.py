"""A hand of cards for a game that draws none of its own, read from the names of its fields."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from games.records import Record
from games.table_protocol import Offer, Tap

_IN_A_MOVE = ("cards", "card")
_IN_A_VIEW = ("own_cards", "my_cards", "hand", "cards", "hands")
_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_RANK, _SUIT = "(?P<rank>10|[2-9tjqka])", "(?P<suit>[cdhs♣♦♥♠])"
_STANDARD = [re.compile(each, re.IGNORECASE) for each in (_RANK + _SUIT, _SUIT + _RANK)]
_SUIT_NAMES = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}


class Pick(NamedTuple):
    """One way to make a move: pick up just these cards, in any order, then press each button."""

    move: Record
    taps: tuple[Tap, ...]
    cards: tuple[str, ...]


class Face(NamedTuple):
    card: str
    rank: str
    suit: str = ""

    @property
    def suit_name(self) -> str:
        return _SUIT_NAMES.get(self.suit, "")


def read_from_moves(offers: Sequence[Offer]) -> list[Pick]:
    picks = [_pick(offer) for offer in offers]
    alike = Counter((pick.taps, *sorted(pick.cards)) for pick in picks)
    # Where the order of the cards matters, the button has to spell it out.
    return [
        pick._replace(taps=offer.taps) if alike[pick.taps, *sorted(pick.cards)] > 1 else pick
        for pick, offer in zip(picks, offers, strict=True)
    ]


def held(view: msgspec.Struct, seat: int | None) -> list[str]:
    """The seat's cards, if its view lists them either alone or among every seat's."""
    for name in _IN_A_VIEW:
        cards = msgspec.to_builtins(getattr(view, name, None))
        if seat is None or not isinstance(cards, list | tuple):
            continue
        if any(each is None or isinstance(each, list | tuple) for each in cards):
            cards = cards[seat] if seat < len(cards) else ()
        return [_label(card) for card in cards or ()]
    return []


def faces(hand: Sequence[str], picks: Sequence[Pick]) -> list[Face]:
    """The cards to draw: the hand, plus any card that a move needs and the hand lacks."""
    needed: Counter[str] = Counter()
    for pick in picks:
        needed |= Counter(pick.cards)
    return [_face(card) for card in (*hand, *(needed - Counter(hand)).elements())]


def _pick(offer: Offer) -> Pick:
    fields = dict(offer.move.data())
    cards = next((fields.pop(name) for name in _IN_A_MOVE if name in fields), None)
    if cards is None:
        return Pick(offer.move, offer.taps, ())
    taps = [Tap(offer.move.type_name().replace("_", " ").capitalize())]
    taps += [
        Tap(_label(value), name.replace("_", " ").capitalize()) for name, value in fields.items()
    ]
    several = cards if isinstance(cards, list | tuple) else [cards]
    return Pick(offer.move, tuple(taps), tuple(map(_label, several)))


def _label(value: object) -> str:
    return " ".join(map(str, value.values())) if isinstance(value, dict) else str(value)


def _face(card: str) -> Face:
    for pattern in _STANDARD:
        if found := pattern.fullmatch(card.replace(" ", "")):
            rank, suit = found["rank"].upper().replace("T", "10"), found["suit"].lower()
            return Face(card, rank, _SUITS.get(suit, suit))
    return Face(card, card)
