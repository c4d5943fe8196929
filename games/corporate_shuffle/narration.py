"""Events and views in plain words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from games.corporate_shuffle import events, moves
from games.corporate_shuffle.cards import PLAIN, RATBERT, RULER, WEDGIE, Card, Cards, best_first
from games.corporate_shuffle.ladder import titles
from games.corporate_shuffle.sets import as_set
from games.corporate_shuffle.state import PlayedSet
from games.corporate_shuffle.view import BonusChosenSeen, BonusPassedSeen, HandDealtSeen, View
from games.records import Record

DEPARTMENTS: Final = {
    1: "the Board",
    2: "Legal",
    3: "Strategy",
    4: "Engineering",
    5: "Human Resources",
    6: "Accounting",
    7: "Marketing",
    8: "Sales",
    9: "the Help Desk",
    10: "the Post Room",
}
_SINGLES: Final[dict[Card, str]] = {
    "8": "an 8",
    WEDGIE: "the Wedgie",
    RATBERT: "Ratbert",
    RULER: "the World Ruler",
}
_NUMBERS: Final = {
    2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven",
    8: "eight", 9: "nine", 10: "ten", 11: "eleven", 12: "twelve",
}  # fmt: skip


def narrate(event: Record, names: Sequence[str]) -> str:
    match event:
        case events.LadderDrawn(draws, ladder):
            drawn = (f"{names[s]} draws {', then '.join(map(_copies, draws[s]))}" for s in ladder)
            return f"Posts are filled on merit: {'; '.join(drawn)}."
        case events.HandDealt() | HandDealtSeen():
            return _deal(event, names)
        case events.SeatReady(seat):
            return f"{names[seat]} is ready."
        case events.TakeoverDeclared(seat):
            return (
                f"{names[seat]} shows both wilds and takes over as Big Boss. No one is consulted."
            )
        case events.BonusChosen(seat, cards):
            return f"{names[seat]} sets aside {_cards(cards)} for the intern."
        case BonusChosenSeen(seat):
            return f"{names[seat]} sets something aside for the intern."
        case events.BonusPassed(seat, to, cards):
            return f"{names[seat]} hands {names[to]} {_cards(cards)}."
        case BonusPassedSeen(seat, to, count):
            cards_passed = "a card" if count == 1 else f"{_NUMBERS[count]} cards"
            return f"{names[seat]} hands {names[to]} {cards_passed}, in confidence."
        case events.CardsPlayed(seat, _, _, target):
            wedgied = "" if target is None else f" {names[target]} sits out the rest of the trick."
            return f"{names[seat]} plays {_set(event)}.{wedgied}"
        case events.Passed(seat):
            return f"{names[seat]} passes."
        case events.TrickWon(seat):
            return f"{names[seat]} wins the trick."
        case events.RatbertTaken(seat):
            return f"{names[seat]} is rewarded with Ratbert."
        case events.WentOut(seat):
            return f"{names[seat]} goes out, and is no longer to blame."
        case events.HandEnded(ladder):
            return f"The hand is over. After the reorganisation: {_ladder(ladder, names)}."
        case events.SeatJoined(seat):
            return f"{names[seat]} is hired, and starts with the next hand."
        case events.NewcomerPlaced(seat, rung):
            return f"{names[seat]} is found a desk, number {rung + 1} on the ladder."
        case events.NoticeGiven(seat):
            return f"{names[seat]} hands in their notice."
        case events.SeatLeft(seat):
            return f"{names[seat]} leaves to pursue other opportunities."
        case events.MatchEnded(places):
            return f"The match is over. {_result(places, names)}"
    raise TypeError(f"There are no words for {type(event).__name__}.")


def phrase(move: moves.Move, names: Sequence[str]) -> str:
    match move:
        case moves.Play(cards, value, target):
            laid = _set(PlayedSet(0, *as_set(cards, value), target))
            return f"play {laid}" + ("" if target is None else f", naming {names[target]}")
        case moves.GiveBonus(cards):
            return f"give the intern {_cards(cards)}"
        case moves.PlaceNewcomer(rung):
            return f"make the newcomer number {rung + 1} on the ladder"
        case moves.Takeover():
            return "take over"
        case moves.Ready():
            return "leave the ladder as it is"
    return "pass"


def describe(view: View, names: Sequence[str]) -> list[str]:
    heading = f"Hand {view.hand} of {view.hands}" if view.hand else "Before the first hand"
    seats = (_seat(view, rung, names) for rung in range(len(view.ladder)))
    return [heading, *seats, *_facts(view, names)]


def _seat(view: View, rung: int, names: Sequence[str]) -> str:
    seat = view.ladder[rung]
    if view.phase == "opening":
        return names[seat]
    held = " ".join(view.shown[seat]) or _count(view.hand_sizes[seat], "card")
    notes = [
        "out" if seat in view.out else held,
        _count(view.points[seat], "point"),
    ]
    flags = {"passed": view.passed, "wedgied": (view.wedgied,), "leaving": view.leaving}
    notes += [flag for flag, seats in flags.items() if seat in seats]
    return f"{view.titles[rung]} {names[seat]}: {'; '.join(notes)}"


def _facts(view: View, names: Sequence[str]) -> Iterator[str]:
    for bonus in view.chosen:
        yield narrate(events.BonusChosen(bonus.seat, bonus.cards), names)
    for bonus in view.bonuses:
        yield f"Bonus: {names[bonus.seat]} gave {names[bonus.to]} {_cards(bonus.cards)}."
    if view.trick and view.phase == "tricks":
        yield f"To beat: {_set(view.trick[-1])}, played by {names[view.trick[-1].seat]}."
    if view.joining:
        yield f"Waiting to join: {_listed(names[seat] for seat in view.joining)}."
    if view.to_act:
        yield f"To act: {_listed(names[seat] for seat in view.to_act)}."
    if view.places:
        yield _result(view.places, names)


def _deal(event: events.HandDealt | HandDealtSeen, names: Sequence[str]) -> str:
    hands = (
        f" {names[seat]} holds {' '.join(best_first(cards))}."
        for seat in event.ladder
        if (cards := event.cards[seat])
    )
    return f"Hand {event.hand} is dealt: {_ladder(event.ladder, names)}.{''.join(hands)}"


def _ladder(ladder: Sequence[int], names: Sequence[str]) -> str:
    rungs = zip(titles(len(ladder)), ladder, strict=True)
    return ", ".join(f"{title} {names[seat]}" for title, seat in rungs)


def _result(places: Sequence[int], names: Sequence[str]) -> str:
    order = sorted(range(len(places)), key=places.__getitem__)
    listing = ", ".join(f"{places[seat]}. {names[seat]}" for seat in order)
    return f"{names[order[0]]} gets the corner office: {listing}."


def _set(played: events.CardsPlayed | PlayedSet) -> str:
    cards, value = played.cards, played.value
    if value not in DEPARTMENTS:
        return _cards(cards)
    number = _copies(PLAIN[value], len(cards))
    if all(card.isdigit() for card in cards):
        return f"{number} from {DEPARTMENTS[value]}"
    return f"{_cards(cards)} as {number}"


def _cards(cards: Cards) -> str:
    return _listed(_copies(card, cards.count(card)) for card in dict.fromkeys(cards))


def _copies(card: Card, count: int = 1) -> str:
    return _SINGLES.get(card, f"a {card}") if count == 1 else f"{_NUMBERS[count]} {card}s"


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
