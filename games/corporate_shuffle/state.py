"""All that is true of a match at one moment, hidden cards included."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from games.corporate_shuffle.cards import Cards
from games.corporate_shuffle.ladder import Seats, seats_after

MAX_HANDS: Final = 100

Phase: TypeAlias = Literal["opening", "takeover", "bonuses", "tricks", "between-hands", "over"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    hands: Annotated[
        int, Meta(ge=1, le=MAX_HANDS, title="Hands", description="The hands in a match.")
    ] = 3


class Bonus(Struct, frozen=True):
    seat: int
    to: int
    cards: Cards


class PlayedSet(Struct, frozen=True):
    seat: int
    cards: Cards
    value: int
    target: int | None


class State(Struct, frozen=True, kw_only=True):
    # The match
    hands: int
    hand: int = 0
    """The number of the hand last dealt."""
    phase: Phase = "opening"
    to_act: Seats = ()
    ladder: Seats
    points: tuple[int, ...]
    """One for each seat that ever joined."""
    finishes: tuple[Seats, ...] = ()
    """The order of going out in each finished hand."""
    joining: Seats = ()
    leaving: Seats = ()
    places: tuple[int, ...] | None = None

    # The hand last dealt
    cards: tuple[Cards, ...]
    """What each seat holds, best first."""
    takeover: int | None = None
    chosen: tuple[Bonus, ...] = ()
    """What bosses have chosen but not yet passed."""
    bonuses: tuple[Bonus, ...] = ()
    plays: tuple[PlayedSet, ...] = ()
    ratbert_takers: Seats = ()
    out: Seats = ()

    # The trick in play
    trick: tuple[PlayedSet, ...] = ()
    passed: Seats = ()
    """The seats that have passed since the last play."""
    wedgied: int | None = None

    def rivals(self, seat: int) -> Seats:
        """The other seats that hold cards, in the order of play."""
        others = seats_after(self.ladder, seat)
        return tuple([other for other in others if self.cards[other]]) if self.out else others

    def next_to_answer(self, after: int, winning: int, wedgied: int | None) -> Seats:
        """The seat whose turn follows, or none once play is back with the winning seat."""
        for seat in seats_after(self.ladder, after):
            if seat == winning:
                break
            if self.cards[seat] and seat != wedgied:
                return (seat,)
        return ()


def initial(seats: int, options: Options) -> State:
    """Until the draw, the ladder merely lists the seats."""
    return State(
        hands=options.hands, ladder=tuple(range(seats)), points=(0,) * seats, cards=((),) * seats
    )
