"""Where every card lies, and where else the hidden ones might have lain."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from games.corporate_shuffle.cards import (
    DECK,
    RANK,
    RATBERT,
    WILD,
    Card,
    Cards,
    best_first,
    without,
)
from games.corporate_shuffle.ladder import exchanges
from games.corporate_shuffle.state import Bonus, State
from games.corporate_shuffle.view import View, view

_SWAPS_BEFORE_RESHUFFLING = 200


def census(state: State) -> Cards:
    """The cards in hands and the cards played, less Ratbert each time that it was picked up."""
    held = tuple(card for cards in state.cards for card in cards)
    played = tuple(card for play in state.plays for card in play.cards)
    return held + without(played, (RATBERT,) * len(state.ratbert_takers))


def redraw(state: State, seat: int | None, rng: Random) -> State:
    """Another state that the same public events, and the seat's own, could have led to.

    It is possible, not necessarily likely: a boss may have given an intern both wilds. An intern's
    unseen cards are taken to be the best that their boss can have got.
    """
    seen = view(state, seat)
    if seen.face_up is not None:
        return state
    starts = _Starts(seen).draw(rng)
    cards = tuple(
        best_first(without(start + _picked_up(seen, holder), _played(seen, holder)))
        for holder, start in enumerate(starts)
    )
    chosen = tuple(
        bonus
        if bonus in seen.chosen
        else replace(bonus, cards=best_first(rng.sample(cards[bonus.seat], len(bonus.cards))))
        for bonus in state.chosen
    )
    bonuses = tuple(_bonus(seen, starts, b.seat, b.to, rng) for b in state.bonuses)
    return replace(state, cards=cards, chosen=chosen, bonuses=bonuses)


class _Starts:
    """Draws what each seat held after the bonuses, before a card was played."""

    def __init__(self, seen: View) -> None:
        self._seen = seen
        self._known = [tuple(_known(seen, seat).elements()) for seat in range(len(seen.hand_sizes))]
        self._holders = [
            seat
            for seat, size in enumerate(seen.hand_sizes)
            for _ in range(
                size + len(_played(seen, seat)) - len(_picked_up(seen, seat) + self._known[seat])
            )
        ]

    def draw(self, rng: Random) -> list[Cards]:
        """Shuffle the unknown cards, then swap pairs of them until nothing contradicts the view."""
        unknown = list(without(DECK, (card for cards in self._known for card in cards)))
        while True:
            rng.shuffle(unknown)
            faults = self._faults(starts := self._dealt(unknown))
            for _ in range(_SWAPS_BEFORE_RESHUFFLING):
                if not faults:
                    return starts
                swapped = unknown.copy()
                i, j = rng.sample(range(len(unknown)), 2)
                swapped[i], swapped[j] = swapped[j], swapped[i]
                if (fewer := self._faults(other := self._dealt(swapped))) <= faults:
                    unknown, starts, faults = swapped, other, fewer

    def _dealt(self, unknown: list[Card]) -> list[Cards]:
        hands = [list(cards) for cards in self._known]
        for seat, card in zip(self._holders, unknown, strict=True):
            hands[seat].append(card)
        return [best_first(cards) for cards in hands]

    def _faults(self, starts: list[Cards]) -> int:
        """How many cards lie where the takeover and the bonuses cannot have left them."""
        seen, faults = self._seen, 0
        paid = exchanges(seen.ladder) if seen.phase == "tricks" else {}
        if seen.takeover is not None:
            holders = (seen.takeover, seen.ladder[-1]) if paid else (seen.takeover,)
            faults += DECK.count(WILD) - sum(starts[seat].count(WILD) for seat in holders)
        for boss, (_, count) in paid.items():
            too_good = Counter(_too_good(seen, starts, boss))
            if gift := _seen_bonus(seen, boss):
                faults += (too_good - Counter(gift)).total()
            else:
                faults += max(0, too_good.total() - count)
        return faults


def _bonus(seen: View, starts: list[Cards], giver: int, to: int, rng: Random) -> Bonus:
    if cards := _seen_bonus(seen, giver):
        return Bonus(giver, to, cards)
    swaps = exchanges(seen.ladder)
    if giver not in swaps:
        return Bonus(giver, to, _tribute(seen, starts, to))
    _, count = swaps[giver]
    needed = tuple(_too_good(seen, starts, giver))
    rest = rng.sample(without(starts[to], needed), count - len(needed))
    return Bonus(giver, to, best_first((*needed, *rest)))


def _tribute(seen: View, starts: list[Cards], boss: int) -> Cards:
    """What the intern gave: if unseen, the boss's best cards, bar the wilds of a takeover."""
    intern, count = exchanges(seen.ladder)[boss]
    skipped = starts[boss].count(WILD) if boss == seen.takeover else 0
    return _seen_bonus(seen, intern) or starts[boss][skipped : skipped + count]


def _too_good(seen: View, starts: list[Cards], boss: int) -> Iterator[Card]:
    """The intern's cards that beat their tribute, and so can only have come from the boss."""
    intern, _ = exchanges(seen.ladder)[boss]
    worst_given = RANK[_tribute(seen, starts, boss)[-1]]
    return (card for card in starts[intern] if RANK[card] < worst_given)


def _known(seen: View, seat: int) -> Counter[Card]:
    """The cards with which a seat is known to have started play."""
    played = Counter(_played(seen, seat))
    if seat == seen.seat:
        return played + Counter(seen.cards) - Counter(_picked_up(seen, seat))
    # Only the first seat to lead Ratbert started with it; any other picked it up.
    leaders = [play.seat for play in seen.plays if RATBERT in play.cards]
    played[RATBERT] = int(leaders[:1] == [seat])
    return played | Counter(card for b in seen.bonuses if b.to == seat for card in b.cards)


def _seen_bonus(seen: View, giver: int) -> Cards:
    return next((bonus.cards for bonus in seen.bonuses if bonus.seat == giver), ())


def _played(seen: View, seat: int) -> Cards:
    return tuple(card for play in seen.plays if play.seat == seat for card in play.cards)


def _picked_up(seen: View, seat: int) -> Cards:
    return (RATBERT,) * seen.ratbert_takers.count(seat)
