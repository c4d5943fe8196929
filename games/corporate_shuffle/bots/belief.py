"""Where the unseen cards are likely to be, from one seat's view alone.

Every deal agrees with what is certain: the cards played, the seat's own bonuses, a takeover, and
who took Ratbert. The rest is evidence, since people seldom pass on a whole set, split one, or lead
a good card while they hold junk. It all comes down to a weight for each rival holding each number
of cards of each value.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import exp, factorial
from random import Random
from typing import Final, NamedTuple

from games.corporate_shuffle.bots.hunches import RATBERTS, RULERS, WILDS
from games.corporate_shuffle.bots.rollout import NOBODY, counted
from games.corporate_shuffle.bots.steady import SLOT
from games.corporate_shuffle.cards import DECK, RATBERT, WEDGIE, WILD, Card
from games.corporate_shuffle.ladder import exchanges, seats_after
from games.corporate_shuffle.state import PlayedSet
from games.corporate_shuffle.view import View

# Log likelihood ratios, fitted to `steady` at four seats: a constant, and a slope for the value.
_LED_PART_OF_A_SET: Final = (-3.8, -0.35)
_ANSWERED_WITH_PART: Final = (-4.6, 0.11)
_LED_WITH_WORSE_IN_HAND: Final = (-1.8, -0.22)
_PASSED_ON_A_WHOLE_SET: Final = (-4.0, -0.32)
_PASSED_ON_A_LARGER_SET: Final = (1.1, 0.06)
_SKIPPED_A_WHOLE_SET: Final = (-5.4, -0.36)
_ODDEST: Final = -14.0
"""No amount of evidence makes a holding less likely than this."""
_IMPOSSIBLE: Final = -70.0

_TILTS: Final = ((2.2, -4.0), (1.5, -2.0))
"""For each unseen bonus, how much likelier the best card is at the boss, and at the intern.

The figures are log weights.
"""
_OWN_BOSS_TILT: Final = 1.2
_TILT_FADES: Final = 0.7
_RATBERT_GIVEN: Final = 1.5
_WILDS_KEPT: Final = 6.0

_BEST_FIRST: Final = (WILDS, *range(WILDS))
_DECK: Final = counted(DECK)
_SIXES: Final = SLOT[WEDGIE]
_WARM_UP: Final = 3
"""Laps of the table before the first deal is used."""


class Deal(NamedTuple):
    counts: list[list[int]]
    """For each rung, its cards by slot."""
    wedgie: int


def likely_deals(view: View, rng: Random) -> Iterator[Deal]:
    """An endless chain of deals, each about as frequent as it is likely.

    Each step pools the cards of two rivals and divides them afresh, exactly by their weights.
    Swapping single cards would not do: a pair cannot change hands without being split on the way.
    """
    assert view.seat is not None
    rivals = [seat for seat in view.ladder if seat != view.seat and view.hand_sizes[seat]]
    gone = counted([*view.cards, *(card for play in view.plays for card in play.cards)])
    gone[RATBERTS] -= len(view.ratbert_takers)
    known = {seat: _known(view, seat) for seat in rivals}
    fixed = {seat: counted(cards) for seat, cards in known.items()}
    loose = [
        copies - gone[slot] - sum(held[slot] for held in fixed.values())
        for slot, copies in enumerate(_DECK)
    ]
    weights = {seat: _weights(view, seat, fixed[seat], loose) for seat in rivals}

    pile = [slot for slot, copies in enumerate(loose) for _ in range(copies)]
    rng.shuffle(pile)
    drawn = {seat: [0] * len(_DECK) for seat in rivals}
    for seat in rivals:
        for _ in range(view.hand_sizes[seat] - len(known[seat])):
            drawn[seat][pile.pop()] += 1

    holder = next(
        (s for s, held in {view.seat: view.cards, **known}.items() if WEDGIE in held), None
    )
    astray = holder is None and not any(WEDGIE in play.cards for play in view.plays)
    own, laps = counted(view.cards), _WARM_UP
    while True:
        for _ in range(laps):
            for a, b in pairwise(rng.sample(rivals, len(rivals))):
                _divide(drawn[a], drawn[b], weights[a], weights[b], rng)
        laps = 1
        if astray:
            holder = rng.choices(rivals, [drawn[seat][_SIXES] for seat in rivals])[0]
        hands = {seat: list(map(int.__add__, fixed[seat], drawn[seat])) for seat in rivals}
        hands[view.seat] = own.copy()
        yield Deal(
            [hands.get(seat) or [0] * len(_DECK) for seat in view.ladder],
            NOBODY if holder is None else view.ladder.index(holder),
        )


def _divide(
    ours: list[int],
    theirs: list[int],
    our_weights: list[list[float]],
    their_weights: list[list[float]],
    rng: Random,
) -> None:
    size = sum(ours)
    # For each number of cards, the weight of all the ways to hold it in the slots so far.
    ways = [1.0] + [0.0] * size
    stages = []
    for slot, pooled in enumerate(map(int.__add__, ours, theirs)):
        if not pooled:
            continue
        mine, other = our_weights[slot], their_weights[slot]
        shares = [mine[n] * other[pooled - n] for n in range(min(pooled, size) + 1)]
        stages.append((slot, pooled, shares, ways))
        after = [0.0] * (size + 1)
        for held, weight in enumerate(ways):
            if weight:
                for total, share in enumerate(shares[: size + 1 - held], held):
                    after[total] += weight * share
        ways = after
    for slot, pooled, shares, before in reversed(stages):
        mark, taken = rng.random() * ways[size], 0
        for count, share in enumerate(shares[: size + 1]):
            if weight := share * before[size - count]:
                taken = count
                if (mark := mark - weight) < 0:
                    break
        ours[slot], theirs[slot] = taken, pooled - taken
        size, ways = size - taken, before


def _known(view: View, seat: int) -> list[Card]:
    """The cards that a rival certainly still holds."""
    cards = [card for bonus in view.bonuses if bonus.to == seat for card in bonus.cards]
    if view.phase != "tricks" and seat == view.takeover:
        cards += [WILD, WILD]
    for play in view.plays:
        for card in play.cards:
            if play.seat == seat and card in cards:
                cards.remove(card)
    led = sum(RATBERT in play.cards for play in view.plays)
    if view.ratbert_takers[-1:] == (seat,) and led == len(view.ratbert_takers):
        cards.append(RATBERT)
    return cards


def _weights(view: View, seat: int, fixed: list[int], loose: list[int]) -> list[list[float]]:
    """By slot, the weight of the rival holding each number of the loose cards."""
    logs = [[0.0] * (copies + 1) for copies in loose]
    later = fixed.copy()

    def note(slot: int, least: int, most: int, ratio: tuple[float, float]) -> None:
        """Weigh the holdings that meant `least` to `most` cards at the time."""
        row = logs[slot]
        for count in range(max(0, least - later[slot]), min(len(row), most - later[slot] + 1)):
            row[count] += ratio[0] + ratio[1] * slot

    for top, play in reversed(list(_turns(view, seat))):
        if play and (numbered := len(play.cards) - play.cards.count(WILD)):
            note(play.value, 1, len(DECK), _ANSWERED_WITH_PART if top else _LED_PART_OF_A_SET)
            later[play.value] += numbered
        if top:
            size = len(top.cards)
            for value in range((play.value if play else RULERS) + 1, top.value):
                note(value, size, size, _SKIPPED_A_WHOLE_SET if play else _PASSED_ON_A_WHOLE_SET)
                if not play:
                    note(value, size + 1, len(DECK), _PASSED_ON_A_LARGER_SET)
        elif play:
            for value in range(play.value + 1, RATBERTS):
                note(value, 1, len(DECK), _LED_WITH_WORSE_IN_HAND)

    tilts = _tilts(view, seat) if view.phase == "tricks" else [0.0] * len(loose)
    return [
        [
            exp(max(_IMPOSSIBLE, max(_ODDEST, log - max(row)) + tilt * count)) / factorial(count)
            for count, log in enumerate(row)
        ]
        for row, tilt in zip(logs, tilts, strict=True)
    ]


def _tilts(view: View, seat: int) -> list[float]:
    """By slot, the log weight that the takeover and the bonuses give to each card of a rival's."""
    tilts = [0.0] * len(_DECK)
    for (boss, (intern, _)), pulls in zip(exchanges(view.ladder).items(), _TILTS, strict=True):
        if (view.seat, seat) == (boss, intern):
            for bonus in view.bonuses:
                if bonus.seat == seat:
                    for slot in _BEST_FIRST[: _BEST_FIRST.index(SLOT[bonus.cards[-1]])]:
                        tilts[slot] = _IMPOSSIBLE
        elif seat in (boss, intern):
            pull = _OWN_BOSS_TILT if view.seat == intern else pulls[seat == intern]
            for rank, slot in enumerate(_BEST_FIRST):
                tilts[slot] = pull * _TILT_FADES**rank
            tilts[RATBERTS] = _RATBERT_GIVEN if seat == intern else -_RATBERT_GIVEN
    if seat == view.takeover:
        tilts[WILDS] = _WILDS_KEPT
    elif view.takeover is not None and seat != view.ladder[-1]:
        tilts[WILDS] = _IMPOSSIBLE
    return tilts


def _turns(view: View, seat: int) -> Iterator[tuple[PlayedSet | None, PlayedSet | None]]:
    """Each turn of a seat that still holds cards: the set to beat, if any, and its play, if any.

    Passes are inferred from who played next. After somebody goes out, a lead that could have been
    an answer is taken for one.
    """
    top: PlayedSet | None = None
    wedgied = None
    latest_lead = len(view.plays) - len(view.trick)
    for number, play in enumerate((*view.plays, None)):
        if top:
            answered = number != latest_lead and (play is None or _could_answer(play, top))
            order = seats_after(view.ladder, top.seat)
            if answered:
                order = order[: order.index(play.seat)] if play else view.passed
            if seat in order and seat != wedgied:
                yield top, None
            if not answered:
                top = wedgied = None
        if play:
            if play.seat == seat:
                yield top, play
            top, wedgied = play, wedgied if play.target is None else play.target


def _could_answer(play: PlayedSet, top: PlayedSet) -> bool:
    fits = len(play.cards) == len(top.cards) or play.value == RULERS
    return fits and play.seat != top.seat and play.value < top.value
