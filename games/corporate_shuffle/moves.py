"""What a seat may ask to do."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from games.corporate_shuffle.cards import DECK, Cards
from games.records import Record

_SomeCards: TypeAlias = Annotated[Cards, Meta(max_length=len(DECK))]


class Ready(Record, frozen=True):
    """Accept the ladder as it stands."""


class Takeover(Record, frozen=True):
    """Show both wilds and become the Big Boss."""


class GiveBonus(Record, frozen=True):
    cards: _SomeCards


class Play(Record, frozen=True, omit_defaults=True):
    cards: _SomeCards
    value: int | None = None
    """Needed only for wilds on their own."""
    target: int | None = None
    """The seat that the Wedgie names."""


class Pass(Record, frozen=True):
    """Play nothing this turn."""


class PlaceNewcomer(Record, frozen=True):
    """The Big Boss's choice between two equally central rungs for the next newcomer."""

    rung: int
    """The newcomer's index in the ladder, where 0 is the Big Boss."""


Move: TypeAlias = Ready | Takeover | GiveBonus | Play | Pass | PlaceNewcomer
