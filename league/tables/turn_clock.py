"""Keeps the time limit that a game may put on a stretch of play, such as one player's turn."""

from league import clock
from league.tables.loading import history
from league.tables.state import TableState


def stretch_of(table: TableState) -> int | None:
    """The stretch that is being timed. The clock waits for a person's first move."""
    limit = table.game.time_limit(table.match)
    return limit.stretch if limit and table.to_act and table.someone_has_moved else None


def runs_out_at(table: TableState) -> int | None:
    stretch, limit = stretch_of(table), table.game.time_limit(table.match)
    if stretch is None or limit is None:
        return None
    events = history(table.id, table.version)
    began = next(event.time for event, then in events if stretch_of(then) == stretch)
    return began + limit.seconds * clock.SECOND
