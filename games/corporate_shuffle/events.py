"""What can happen in a match. These names and fields are stored for ever."""

from typing import TypeAlias

from games.corporate_shuffle.cards import Cards
from games.records import Record


class LadderDrawn(Record, frozen=True):
    draws: tuple[Cards, ...]
    """For each seat, every card that it drew, in order."""
    ladder: tuple[int, ...]


class HandDealt(Record, frozen=True):
    hand: int
    ladder: tuple[int, ...]
    cards: tuple[Cards, ...]
    """For each seat, in the order dealt; empty for a seat that is not on the ladder."""


class SeatReady(Record, frozen=True):
    seat: int


class TakeoverDeclared(Record, frozen=True):
    seat: int


class BonusChosen(Record, frozen=True):
    """The cards stay in the boss's hand until both bosses have chosen."""

    seat: int
    cards: Cards


class BonusPassed(Record, frozen=True):
    seat: int
    to: int
    cards: Cards


class CardsPlayed(Record, frozen=True):
    seat: int
    cards: Cards
    value: int
    target: int | None


class Passed(Record, frozen=True):
    seat: int


class TrickWon(Record, frozen=True):
    seat: int


class RatbertTaken(Record, frozen=True):
    seat: int


class WentOut(Record, frozen=True):
    seat: int


class HandEnded(Record, frozen=True):
    ladder: tuple[int, ...]


class SeatJoined(Record, frozen=True):
    """A newcomer has a seat number, and waits for a rung."""

    seat: int


class NewcomerPlaced(Record, frozen=True):
    seat: int
    rung: int


class NoticeGiven(Record, frozen=True):
    """The seat leaves once no hand is in play."""

    seat: int


class SeatLeft(Record, frozen=True):
    seat: int


class MatchEnded(Record, frozen=True):
    places: tuple[int, ...]


Event: TypeAlias = (
    LadderDrawn
    | HandDealt
    | SeatReady
    | TakeoverDeclared
    | BonusChosen
    | BonusPassed
    | CardsPlayed
    | Passed
    | TrickWon
    | RatbertTaken
    | WentOut
    | HandEnded
    | SeatJoined
    | NewcomerPlaced
    | NoticeGiven
    | SeatLeft
    | MatchEnded
)
