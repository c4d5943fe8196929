"""A season's table before its sitting, as one visitor sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from league import clock, reader
from league.instants import to_datetime
from league.members.hours import WorkingHours
from league.tables.domain import booking
from league.tables.domain.attendance import GRACE
from league.tables.domain.state import TableState
from league.tables.queries.hours import working_hours
from league.tables.queries.visibility import SeenTable
from league.words import listed


@dataclass
class Lobby:
    table: TableState
    seen: SeenTable
    names: Sequence[str]
    hours_of: Callable[[str], WorkingHours]

    @cached_property
    def booked(self) -> int | None:
        """The time of the sitting. None once the sitting has been missed."""
        at = self.table.sitting_at
        return at if at and at + GRACE > clock.now() else None

    @property
    def asks_you(self) -> bool:
        return self.seen.seat in self.seen.yet_to_accept

    @property
    def others_asked(self) -> str:
        seats = self.seen.yet_to_accept
        return listed([self.names[seat] for seat in seats if seat != self.seen.seat])

    @property
    def hours_kept_elsewhere(self) -> str:
        """The zone of the visitor's working hours, if its time differs from the page's."""
        if self.seen.seat is None or not self.table.seats[self.seen.seat].is_person:
            return ""
        zone = self.hours_of(self.table.seats[self.seen.seat].player).zone
        there, here = (to_datetime(clock.now(), each).utcoffset() for each in (zone, reader.zone()))
        return zone.key if there != here else ""

    @cached_property
    def proposal(self) -> int:
        """The time that the form for booking starts with."""
        if self.booked:
            return self.booked
        now = clock.now()
        until = self.table.deadline or now + booking.HORIZON
        return booking.suggest(working_hours(self.table), now, until)

    @property
    def typed_proposal(self) -> str:
        return f"{to_datetime(self.proposal, reader.zone()):%Y-%m-%dT%H:%M}"

    @property
    def working_days(self) -> list[tuple[str, str]]:
        """Who works when, on the reader's clock, around the proposed time."""
        who: dict[str, list[str]] = {}
        for seat, name in zip(self.table.seats, self.names, strict=True):
            if seat.is_person:
                shift = booking.nearest_shift(self.hours_of(seat.player), self.proposal)
                start, end = (to_datetime(edge, reader.zone()) for edge in shift)
                who.setdefault(f"{start:%H:%M} to {end:%H:%M}", []).append(name)
        return [(listed(names), hours) for hours, names in who.items()]
