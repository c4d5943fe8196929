"""Tables that players open for themselves: a ladder's rated pick-up games, and rematches."""

from collections.abc import Collection
from contextlib import suppress
from itertools import count
from uuid import UUID

from league.errors import NotFound, Refusal
from league.log import store
from league.members.models import Player
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.online import align_tables
from league.tables import casual
from league.tables.domain.free_seats import house_bot_at
from league.tables.domain.state import TableState
from league.tables.models import Table
from league.tables.repeats import table_id

_AFTER_CORRESPONDENCE = 60
"""Seconds for a move in the rematch of a correspondence match. A rematch is always live."""


def online_ladders(leagues: Collection[UUID]) -> list[Season]:
    """The ladders that take pick-up games now."""
    running = Season.objects.filter(league__in=leagues, summary__status="running", fixtures=None)
    return [each for each in running if load(each.id).settings.offers_pick_up_games]


def open_rated(
    season: Season,
    host: Player,
    seats: int | None = None,
    table: UUID | None = None,
    rematch_of: UUID | None = None,
) -> UUID:
    """Open a pick-up game. The ladder sets its rules, clock and bots, so that all are alike."""
    state = load(season.id)
    settings = state.settings
    if host.league_id != season.league_id:
        raise Refusal(f"Only the players of {season.league} can open a table in it.")
    if settings.has_rounds:
        message = f"{season} is not a ladder. Its tables open with its rounds."
        raise Refusal(message, "not-a-ladder", "season")
    if not settings.has_pick_up_games:
        message = f"{season} is played in person. The organiser can have it played online too."
        raise Refusal(message, "played-in-person", "season")
    if state.closed:
        raise Refusal(f"{season} is closed.", "closed", "season")
    seats = settings.table_size * settings.side_size if seats is None else seats
    if seats % settings.side_size:
        message = f"{seats} seats cannot be made up of sides of {settings.side_size}."
        raise Refusal(message, "side-size", "seats")
    table = casual.open_for_colleagues(
        host,
        settings.rules,
        settings.options,
        seats,
        _allowed(settings.move_seconds),
        table,
        season=season.id,
        rematch_of=rematch_of,
    )
    # If the ladder closed meanwhile, this abandons the table.
    align_tables(season.id)
    return table


def rematch(finished: TableState, player: Player) -> UUID:
    """The first to ask opens a table like the last one. The others who ask sit down at it."""
    if finished.status != "finished" or finished.opened.kind in Table.PRIVATE:
        raise Refusal("Only a finished match with colleagues has a rematch.")
    if finished.seat_of([str(player.id)]) is None:
        raise Refusal("Only somebody who played this match can ask for a rematch.")
    ids = (table_id("rematch", finished.id, attempt) for attempt in count())
    over = Table.objects.exclude(status="playing")
    table = next(each for each in ids if not over.filter(id=each).exists())
    if not Table.objects.filter(id=table).exists():
        # Two people may ask at once. The log lets only one of them begin the stream.
        with suppress(store.Conflict):
            _open_like(finished, player, table)
    casual.join(table, player)
    return table


def _open_like(finished: TableState, host: Player, table: UUID) -> None:
    """The rematch of a ladder's match is rated too. The rematch of a round's match is not."""
    opened, seats = finished.opened, sum(seat.left_in is None for seat in finished.seats)
    if opened.kind == "casual" and opened.season:
        if (season := Season.objects.filter(id=opened.season).first()) is None:
            raise NotFound("This table's ladder has been deleted.")
        open_rated(season, host, seats, table, finished.id)
        return
    seconds = _allowed(opened.timing.seconds) if opened.timing else None
    if finished.pace == "correspondence":
        seconds = _AFTER_CORRESPONDENCE
    casual.open_for_colleagues(
        host,
        finished.game,
        opened.options,
        seats,
        seconds,
        table,
        bot=house_bot_at(finished) if opened.kind == "casual" else None,
        rematch_of=finished.id,
    )


def _allowed(move_seconds: int) -> int:
    """The season's time for a move, raised to the shortest that a casual table allows."""
    return max(move_seconds, casual.MOVE_SECONDS[0])
