"""Plays a hand out from any moment of it: the takeover, the bonuses or the tricks."""

from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from typing import TypeAlias

from games.corporate_shuffle.bots.belief import Deal, likely_deals
from games.corporate_shuffle.bots.rollout import NOBODY, Rollout, counted
from games.corporate_shuffle.bots.steady import SLOT, relief
from games.corporate_shuffle.cards import (
    PLAIN,
    RANK,
    WEDGIE,
    WILD,
    Card,
    Cards,
    best_first,
    without,
)
from games.corporate_shuffle.ladder import Seats, exchanges, seats_after
from games.corporate_shuffle.moves import GiveBonus, Move, Takeover
from games.corporate_shuffle.view import View

Future: TypeAlias = Callable[[Move], Seats]
"""One deal of the unseen cards: the order of going out that each move leads to."""

_CARDS: dict[int, Card] = {SLOT[card]: card for card in RANK if card != WEDGIE}


def futures(view: View, rng: Random, *, to_the_end: bool, whims: bool = False) -> Iterator[Future]:
    """Endless futures, one for each likely deal.

    Unless `to_the_end`, the order is only a guess below the viewer's own place. With `whims`, the
    players vary their play at random, in the same way for every move tried on a deal.
    """
    for deal in likely_deals(view, rng):
        yield _future(view, deal, to_the_end, rng.getrandbits(32) if whims else None)


def endings(view: View, rng: Random) -> Iterator[Seats]:
    """Orders of going out, with whims, from a view that has every card face up."""
    hands = {seat: view.shown[seat] for seat in view.ladder}
    if view.phase == "tricks":
        ladder, start = view.ladder, _rollout(hands, view.ladder).resume(view)
    else:
        ladder, start = _opening(view, hands, None)
    while True:
        yield tuple(ladder[rung] for rung in start.copy().finish(whims=rng))


def _future(view: View, deal: Deal, to_the_end: bool, luck: int | None) -> Future:
    start = Rollout(*deal).resume(view) if view.phase == "tricks" else None

    def future(move: Move) -> Seats:
        if start:
            ladder, rollout = view.ladder, start.copy()
            rollout.make(move, ladder)
        else:
            ladder, rollout = _opening(view, _hands(deal, view.ladder), move)
        until = NOBODY if to_the_end else ladder.index(view.seat)
        order = rollout.finish(until, None if luck is None else Random(luck))
        return tuple([ladder[rung] for rung in order])

    return future


def _opening(view: View, hands: dict[int, Cards], move: Move | None) -> tuple[Seats, Rollout]:
    """Settle the takeover and the bonuses as `steady` would, but for the viewer's move."""
    ladder = view.ladder
    if view.phase == "takeover":
        for seat in view.to_act:
            if isinstance(move, Takeover) if seat == view.seat else hands[seat].count(WILD) > 1:
                ladder = (seat, *seats_after(ladder, seat))
    chosen = {bonus.seat: bonus.cards for bonus in view.chosen}
    for boss, (intern, count) in exchanges(ladder).items():
        if boss == view.seat and isinstance(move, GiveBonus):
            gift = move.cards
        else:
            gift = chosen.get(boss) or _gift(hands[boss], count)
        hands[boss] = without(hands[boss], gift) + hands[intern][:count]
        hands[intern] = hands[intern][count:] + gift
    return ladder, _rollout(hands, ladder)


def _gift(held: Cards, count: int) -> Cards:
    gifts = dict.fromkeys(combinations(held[len(held) // 3 :], count))
    return max(gifts, key=lambda gift: relief(held, gift))


def _hands(deal: Deal, ladder: Seats) -> dict[int, Cards]:
    hands = {}
    for rung, counts in enumerate(deal.counts):
        cards = [_CARDS[slot] for slot, count in enumerate(counts) for _ in range(count)]
        if rung == deal.wedgie:
            cards[cards.index(PLAIN[SLOT[WEDGIE]])] = WEDGIE
        hands[ladder[rung]] = best_first(cards)
    return hands


def _rollout(hands: dict[int, Cards], ladder: Seats) -> Rollout:
    wedgie = next((rung for rung, seat in enumerate(ladder) if WEDGIE in hands[seat]), NOBODY)
    return Rollout([counted(hands[seat]) for seat in ladder], wedgie)
