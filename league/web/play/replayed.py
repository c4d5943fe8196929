"""A moment of a finished hand, as a scene in which nobody can move."""

from dataclasses import dataclass

import msgspec
from django.utils.functional import cached_property

from games.table_protocol import Chip, Offer
from league.web.play import visitors
from league.web.play.scene import Scene
from league.web.play.stage import Person


@dataclass
class Replayed(Scene):
    eyes: int | None = None
    """The seat through whose eyes it is seen, or None with all cards open."""

    @cached_property
    def seat(self) -> int | None:
        """The seat whose view is shown. None if its player had not yet joined at this moment."""
        return self.eyes if self.eyes in range(len(self.table.seats)) else None

    @property
    def nearest_seat(self) -> int | None:
        """With all cards open, a player still sits where they sat."""
        own = self.table.seat_of(visitors.sitters(self.request))
        return own if self.seat is None else self.seat

    @property
    def view(self) -> msgspec.Struct:
        return self.stage.view

    @cached_property
    def offers(self) -> list[Offer]:
        return []

    @property
    def open_hands(self) -> list[tuple[Person, tuple[Chip, ...]]]:
        plates = (plate for plate in self.stage.nameplates if plate.seat != self.seat)
        return [(self.people[plate.seat], plate.shown) for plate in plates if plate.shown]
