"""What a seat may know. Whatever is not named here stays on the server."""

from typing import Final

from msgspec import Struct

from games.corporate_shuffle import events
from games.corporate_shuffle.cards import Cards
from games.corporate_shuffle.ladder import Seats, titles
from games.corporate_shuffle.state import Bonus, Phase, PlayedSet, State
from games.records import Record


class View(Struct, frozen=True, kw_only=True):
    seat: int | None
    hand: int
    hands: int
    phase: Phase
    to_act: Seats
    ladder: Seats
    titles: tuple[str, ...]
    """One for each rung of the ladder."""
    points: tuple[int, ...]
    joining: Seats
    leaving: Seats
    places: tuple[int, ...] | None

    cards: Cards
    """The seat's own cards, best first."""
    hand_sizes: tuple[int, ...]
    face_up: tuple[Cards, ...] | None
    """Every seat's cards, once the hand is public."""
    takeover: int | None
    chosen: tuple[Bonus, ...]
    """What this seat has chosen as a boss and not yet passed."""
    bonuses: tuple[Bonus, ...]
    """The bonuses that this seat gave or got."""
    plays: tuple[PlayedSet, ...]
    """Every set played in this hand, those of the trick included."""
    ratbert_takers: Seats
    """Who has taken Ratbert, in order. The last of them holds it unless they have led it again."""
    out: Seats

    trick: tuple[PlayedSet, ...]
    passed: Seats
    """The seats that have passed since the last play."""
    wedgied: int | None

    @property
    def shown(self) -> tuple[Cards, ...]:
        """For each seat, the cards that may be drawn face up: all of them or none."""
        seats = range(len(self.hand_sizes))
        return self.face_up or tuple(self.cards if seat == self.seat else () for seat in seats)


class HandDealtSeen(Record, frozen=True, tag="hand_dealt"):
    hand: int
    ladder: Seats
    hand_sizes: tuple[int, ...]
    cards: tuple[Cards | None, ...]
    """Null for every seat but the viewer's."""


class BonusChosenSeen(Record, frozen=True, tag="bonus_chosen"):
    seat: int


class BonusPassedSeen(Record, frozen=True, tag="bonus_passed"):
    seat: int
    to: int
    count: int


_PUBLIC: Final = frozenset(
    {
        events.LadderDrawn,
        events.SeatReady,
        events.TakeoverDeclared,
        events.CardsPlayed,
        events.Passed,
        events.TrickWon,
        events.RatbertTaken,
        events.WentOut,
        events.HandEnded,
        events.SeatJoined,
        events.NewcomerPlaced,
        events.NoticeGiven,
        events.SeatLeft,
        events.MatchEnded,
    }
)


def view(state: State, seat: int | None, *, face_up: bool = False) -> View:
    """A seat that does not exist sees what a spectator sees. A finished hand is public."""
    if type(seat) is not int or not 0 <= seat < len(state.cards):
        seat = None
    face_up = face_up or state.hand == len(state.finishes)
    chosen, bonuses = state.chosen, state.bonuses
    if not face_up:
        chosen = chosen and tuple([bonus for bonus in chosen if seat == bonus.seat])
        bonuses = tuple([bonus for bonus in bonuses if seat == bonus.seat or seat == bonus.to])
    return View(
        seat=seat,
        hand=state.hand,
        hands=state.hands,
        phase=state.phase,
        to_act=state.to_act,
        ladder=state.ladder,
        titles=titles(len(state.ladder)),
        points=state.points,
        joining=state.joining,
        leaving=state.leaving,
        places=state.places,
        cards=() if seat is None else state.cards[seat],
        hand_sizes=tuple(map(len, state.cards)),
        face_up=state.cards if face_up else None,
        takeover=state.takeover,
        chosen=chosen,
        bonuses=bonuses,
        plays=state.plays,
        ratbert_takers=state.ratbert_takers,
        out=state.out,
        trick=state.trick,
        passed=state.passed,
        wedgied=state.wedgied,
    )


def view_event(event: events.Event, seat: int | None) -> Record:
    if type(event) in _PUBLIC:
        return event
    if type(seat) is not int:
        seat = None
    if type(event) is events.HandDealt:
        own = tuple(cards if holder == seat else None for holder, cards in enumerate(event.cards))
        return HandDealtSeen(event.hand, event.ladder, tuple(map(len, event.cards)), own)
    if type(event) is events.BonusChosen:
        return event if seat == event.seat else BonusChosenSeen(event.seat)
    if type(event) is events.BonusPassed:
        party = seat in (event.seat, event.to)
        return event if party else BonusPassedSeen(event.seat, event.to, len(event.cards))
    raise TypeError(f"Nothing says who may see {type(event).__name__}.")
