"""The working hours of a table's players."""

from collections.abc import Collection

from league.members.hours import WorkingHours
from league.members.models import Player
from league.tables.domain.attendance import yet_to_accept
from league.tables.domain.state import TableState


def hours_of(player_id: str) -> WorkingHours:
    player = Player.objects.select_related("league", "account").get(id=player_id)
    return WorkingHours.of(player)


def working_hours(table: TableState) -> list[WorkingHours]:
    people = Player.objects.filter(id__in=[seat.player for seat in table.seats if seat.is_held])
    return [WorkingHours.of(player) for player in people.select_related("league", "account")]


def is_asked_to_accept(table: TableState, players: Collection[str]) -> bool:
    """Whether the sitting is outside their hours, and they have yet to accept it."""
    return table.seat_of(players) in yet_to_accept(table, hours_of)
