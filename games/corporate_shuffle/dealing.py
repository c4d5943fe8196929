"""The two uses of chance: the draw for the first ladder, and the deal."""

from collections.abc import Iterator
from itertools import count

from games.chance import Chance
from games.corporate_shuffle.cards import DECK, VALUE, WILD, Card, Cards
from games.corporate_shuffle.events import Event, HandDealt, LadderDrawn
from games.corporate_shuffle.ladder import Seats
from games.corporate_shuffle.state import State


def deal(state: State, chance: Chance) -> list[Event]:
    if state.phase != "opening":
        return [_hand(state, state.ladder, chance)]
    drawn = _draw(state, chance)
    return [drawn, _hand(state, drawn.ladder, chance)]


def _hand(state: State, ladder: Seats, chance: Chance) -> HandDealt:
    deck = chance.shuffled("deal", DECK)
    cards: list[Cards] = [() for _ in state.cards]
    for rung, seat in enumerate(ladder):
        cards[seat] = tuple(deck[rung :: len(ladder)])
    return HandDealt(state.hand + 1, ladder, tuple(cards))


def _draw(state: State, chance: Chance) -> LadderDrawn:
    pile = _draw_pile(chance)
    draws: list[list[Card]] = [[] for _ in state.cards]

    def ordered(seats: list[int]) -> list[int]:
        if len(seats) == 1:
            return seats
        by_value: dict[int, list[int]] = {}
        for seat in seats:
            while (card := next(pile)) == WILD:
                draws[seat].append(card)
            draws[seat].append(card)
            by_value.setdefault(VALUE[card], []).append(seat)
        return [seat for value in sorted(by_value) for seat in ordered(by_value[value])]

    ladder = ordered(list(state.ladder))
    return LadderDrawn(tuple(map(tuple, draws)), tuple(ladder))


def _draw_pile(chance: Chance) -> Iterator[Card]:
    """Shuffled again whenever a run of ties uses it up."""
    for shuffle in count(1):
        yield from chance.shuffled(f"draw-{shuffle}", DECK)
