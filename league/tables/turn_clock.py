"""When a person's time runs out: the table's limit on a move, and the game's on a whole turn."""

from league import clock
from league.members.hours import WorkingHours
from league.members.models import Player
from league.tables.state import TableState


def runs_out_at(table: TableState, seat: int) -> int | None:
    if seat not in table.asked or not table.seats[seat].is_person:
        return None
    timing = table.opened.timing
    move = after(table, seat, timing.seconds) if timing and table.clock_runs else None
    return min((at for at in (move, stretch_ends_at(table)) if at is not None), default=None)


def stretch_ends_at(table: TableState) -> int | None:
    limit = table.game.time_limit(table.match)
    return table.stretch[1] + limit.seconds * clock.SECOND if limit and table.stretch else None


def after(table: TableState, seat: int, seconds: float) -> int:
    """When the seat will have had that long for its move, as this table counts time."""
    asked, length = table.asked[seat], round(seconds * clock.SECOND)
    if table.pace != "correspondence":
        return asked + length
    player = Player.objects.select_related("league", "merged_into").get(id=table.seats[seat].player)
    return WorkingHours.of(player.merged_into or player).after(asked, length)
