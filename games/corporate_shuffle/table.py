"""How Corporate Shuffle is shown at a table: stacks, buttons and advice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from games.corporate_shuffle import events
from games.corporate_shuffle.cards import PLAIN, RATBERT, RULER, VALUE, WEDGIE, WILD, Card, Cards
from games.corporate_shuffle.ladder import exchanges
from games.corporate_shuffle.moves import (
    GiveBonus,
    Move,
    Pass,
    PlaceNewcomer,
    Play,
    Ready,
    Takeover,
)
from games.corporate_shuffle.narration import DEPARTMENTS
from games.corporate_shuffle.state import PlayedSet
from games.corporate_shuffle.view import BonusPassedSeen, View
from games.records import Record
from games.table_protocol import Chip, Cue, Manners, Nameplate, Offer, Score, Tap

_POWERS: Final[dict[Card, tuple[str, str]]] = {
    WILD: ("Wild", "A wild joins any set as one more of its number."),
    RULER: ("World Ruler", "The World Ruler, alone, beats a set of any size."),
    WEDGIE: ("Wedgie", "The Wedgie is a 6 that shuts a rival out of the trick."),
    RATBERT: ("Ratbert", "Ratbert can only be led, and whoever wins that trick keeps him."),
}
_ANY_TAKEOVER: Final = "Anybody with both wilds may first declare a takeover, and be Big Boss."
_YOUR_TAKEOVER: Final = (
    "You hold both wilds, so you may declare a takeover: you become Big Boss, "
    "take an intern's best two cards, and lead."
)
_ABBREVIATED: Final = {"Human Resources": "HR", "Engineering": "Eng.", "Accounting": "Accounts"}
_HOW_MANY: Final = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Stack(NamedTuple):
    card: Card
    copies: int = 1

    @property
    def number(self) -> str:
        return str(VALUE.get(self.card, "?"))

    @property
    def tone(self) -> int:
        return 0 if self.card in _POWERS else VALUE[self.card]

    @property
    def name(self) -> str:
        return _POWERS[self.card][0] if self.card in _POWERS else self.card

    def __str__(self) -> str:
        name = self.name.lower() if self.card == WILD else self.name
        if self.copies > 1:
            return f"{_HOW_MANY[self.copies - 2]} {name}s"
        article = {RATBERT: "", RULER: "the ", WEDGIE: "the ", "8": "an "}.get(self.card, "a ")
        return article + name

    @property
    def chip(self) -> Chip:
        copies = f"\N{MULTIPLICATION SIGN}{self.copies}" * (self.copies > 1)
        return Chip(self.name + copies, self.tone)

    @property
    def caption(self) -> str:
        if self.card in _POWERS:
            return self.name.split()[-1]
        department = DEPARTMENTS[VALUE[self.card]].removeprefix("the ")
        return _ABBREVIATED.get(department, department)


class Laid(NamedTuple):
    """A set on the table."""

    key: str
    cards: tuple[Stack, ...]


class ShuffleManners(Manners):
    pass_move = Pass()
    first_options = {"hands": 1}

    def is_pass(self, event: Record) -> bool:
        return isinstance(event, events.Passed)

    def offers(self, view: View, moves: Sequence[Move], names: Sequence[str]) -> Iterable[Offer]:
        for move in sorted(moves, key=_likeliest_first):
            yield from _offers(view, move, names)

    def prompt(self, view: View, moves: Sequence[Move], names: Sequence[str]) -> str:
        if view.phase == "takeover":
            return "Look over your cards."
        if view.phase == "bonuses":
            assert view.seat is not None
            intern, owed = exchanges(view.ladder)[view.seat]
            return f"Pick {'two cards' if owed > 1 else 'a card'} to give {names[intern]}."
        if view.phase != "tricks":
            return f"Find {names[view.joining[0]]} a desk."
        if not view.trick:
            return "Lead any set."
        if list(moves) == [self.pass_move]:
            return "Nothing you hold beats that."
        return f"Beat {_as_played(view.trick[-1])}, or pass."

    def coach(self, view: View, moves: Sequence[Move], names: Sequence[str]) -> str:
        if view.places:
            return "That was one hand. In a full match, the order of going out is the next ladder."
        if view.seat in view.out:
            return "You are out, which is the idea. The others now compete for the blame."
        if view.phase == "takeover":
            aim = "Get rid of your cards before the others do. Low numbers are senior, and win."
            return f"{aim} {_YOUR_TAKEOVER if Takeover() in moves else _ANY_TAKEOVER}"
        if view.phase == "bonuses":
            return _after_a_takeover(view, names) + (
                "A boss takes an intern's best cards, and repays with any. Try high numbers."
                if moves
                else "Interns hand their best cards to the bosses. This is called a bonus."
            )
        return _after_a_takeover(view, names) + _about_the_trick(view, moves)

    def board(self, view: View, names: Sequence[str]) -> Mapping[str, object]:
        top = view.plays[-1] if view.plays and view.phase == "tricks" else None
        in_view = range(len(view.plays))[-2 if len(view.trick) > 1 else -1 :] if top else ()
        own = (bonus for bonus in view.bonuses if view.seat in (bonus.seat, bonus.to))
        return {
            "stacks": _stacks(view.cards),
            "top": top,
            "to_beat": top and _as_played(top),
            "bonuses": [(bonus.seat == view.seat, _listed(bonus.cards)) for bonus in own],
            "laid": tuple(
                Laid(f"{view.hand}-{number}", tuple(map(Stack, view.plays[number].cards)))
                for number in in_view
            ),
        }

    def nameplates(self, view: View) -> Sequence[Nameplate]:
        shown = view.shown
        return [
            Nameplate(
                seat,
                title if view.hand else "",
                view.hand_sizes[seat],
                f"{view.points[seat]} pt{'s' * (view.points[seat] != 1)}",
                _note(view, seat),
                tuple(stack.chip for stack in _stacks(shown[seat])),
            )
            for seat, title in zip(view.ladder, view.titles, strict=True)
        ]

    def cue(self, event: Record, names: Sequence[str]) -> Cue | None:
        match event:
            case events.CardsPlayed(seat, cards, _, target):
                wedgie = "" if target is None else f"{names[target]} gets the Wedgie"
                return Cue(seat, cards=len(cards), banner=wedgie, bad_news=bool(wedgie))
            case events.Passed(seat):
                return Cue(seat, says="Pass")
            case events.SeatReady(seat):
                return Cue(seat, says="Ready")
            case events.TrickWon(seat):
                return Cue(target=seat, cards=1)
            case BonusPassedSeen(seat, to, count):
                return Cue(seat, to, count)
            case events.TakeoverDeclared(seat):
                return Cue(seat, banner=f"Hostile takeover by {names[seat]}!")
            case events.RatbertTaken(seat):
                return Cue(target=seat, banner=f"{names[seat]} gets Ratbert", bad_news=True)
            case events.WentOut(seat):
                return Cue(seat, banner=f"{names[seat]} is out!")
        return None

    def scorecard(self, view: View) -> Sequence[Score]:
        return [
            Score(seat, view.titles[rung], len(view.ladder) - 1 - rung, view.points[seat])
            for rung, seat in enumerate(view.ladder)
        ]


def _stacks(cards: Cards) -> tuple[Stack, ...]:
    return tuple(Stack(card, copies) for card, copies in Counter(cards).items())


def _after_a_takeover(view: View, names: Sequence[str]) -> str:
    """News of a takeover. Bots are quick, so it stays until the seat has had its first turn."""
    if view.takeover is None or view.takeover == view.seat or view.plays != view.trick:
        return ""
    if view.seat in view.passed or any(played.seat == view.seat for played in view.plays):
        return ""
    return f"{names[view.takeover]} held both wilds and declared a takeover, so is now Big Boss. "


def _about_the_trick(view: View, moves: Sequence[Move]) -> str:
    if not moves:
        return "Play goes down the ladder. When all the others pass, the last to play leads."
    if list(moves) == [Pass()]:
        return "An answer needs as many cards, of a lower number. With none, you pass."
    if view.trick and RATBERT in view.trick[0].cards:
        return (
            "Careful: whoever wins this trick takes Ratbert, the worst card there is, "
            "unless they have gone out. You may pass."
        )
    usable = (card for move in moves if isinstance(move, Play) for card in move.cards)
    power = next((_POWERS[card][1] for card in usable if card in _POWERS), "")
    if view.trick:
        return f"Answer with as many cards of a lower number, or pass for now. {power}"
    return f"Tap a stack, then how many. High numbers are hard to shed: lead them. {power}"


def _likeliest_first(move: Move) -> tuple[int, int]:
    """Whole stacks before parts of them, and wilds only after that; the worst cards as a bonus."""
    if isinstance(move, GiveBonus):
        return 0, -sum(VALUE.get(card, 0) for card in move.cards)
    return (move.cards.count(WILD), -len(move.cards)) if isinstance(move, Play) else (0, 0)


def _offers(view: View, move: Move, names: Sequence[str]) -> Iterator[Offer]:
    match move:
        case Ready():
            yield Offer(move, (Tap("Ready"),))
        case Takeover():
            yield Offer(move, (Tap("Declare a takeover"),))
        case Pass():
            yield Offer(move, (Tap("Pass"),))
        case PlaceNewcomer(rung):
            yield Offer(move, (Tap(f"Just below {names[view.ladder[rung - 1]]}"),))
        case GiveBonus(cards):
            stack, *others = dict.fromkeys(cards)
            yield Offer(move, (Tap(f"Give {_listed(cards)}"),), stack, tuple(others))
        case Play(cards, value, target):
            taps = [Tap(f"Play {_listed(cards)}")]
            if cards[0] == WILD:
                taps.append(Tap(str(value), "As which number?"))
            if target is not None:
                taps.append(Tap(names[target], "Who sits out the trick?"))
            for card in dict.fromkeys(card for card in cards if card != WILD) or [WILD]:
                yield Offer(move, tuple(taps), card)


def _as_played(played: PlayedSet) -> Stack:
    return Stack(PLAIN.get(played.value, played.cards[0]), len(played.cards))


def _listed(cards: Cards) -> str:
    return " + ".join(str(Stack(card, copies)) for card, copies in Counter(cards).items())


def _note(view: View, seat: int) -> str:
    if view.phase != "tricks":
        return ""
    if seat in view.out:
        return "out"
    if seat == view.wedgied:
        return "wedgied"
    return "passed" if seat in view.passed else ""


MANNERS = ShuffleManners()
