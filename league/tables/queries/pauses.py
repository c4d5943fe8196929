"""When the server moves for a seat: slowly enough to follow, and giving no secret away."""

from functools import lru_cache
from random import Random
from uuid import UUID

from django.conf import settings

from games.table_protocol import manners_of
from league.instants import SECOND
from league.members.bot_accounts import members_bots
from league.tables.domain import turn_clock
from league.tables.domain.state import TableState
from league.tables.models import Table
from league.tables.queries.hours import hours_of

PASS_SECONDS = (1.0, 6.0)
"""The range of an automatic pass's delay. Like a pass by hand, it is usually near the start."""
CORRESPONDENCE_SHARE = 1 / 4
"""By correspondence, the longest delay is this share of the time for a move."""


def bot_moves_at(table: TableState, seat: int) -> int:
    """When a bot moves. The pause varies, which hides how long the bot took to think."""
    if not (settings.BOT_PACE and _is_watched(table)):
        return 0
    seconds: float = settings.BOT_PACE * (0.7 + 0.6 * _luck(table, seat))
    return table.asked[seat] + round(seconds * SECOND)


def _is_watched(table: TableState) -> bool:
    """Whether a person holds a seat. A member's own bot needs no time to follow the play."""
    return not all(_is_a_program(table.id, seat.player) for seat in table.seats if seat.is_held)


@lru_cache(maxsize=4096)
def _is_a_program(table: UUID, player: str) -> bool:
    """Whether the player is a member's bot. Cached by table: a person may later take the name."""
    return members_bots().filter(id=player).exists()


def passes_at(table: TableState, number: int) -> int | None:
    """When to pass automatically for a person, if their passing settings call for it.

    Never before a sitting. A pass by hand would then check the seat in and an automatic one would
    not, so others could tell them apart.
    """
    seat, passing = table.seats[number], manners_of(table.game).pass_move
    if passing is None or table.awaits_sitting:
        return None
    moves = table.game.legal_moves(table.match, number)
    wanted = seat.passes_this_trick or (seat.passes_when_forced and len(moves) == 1)
    if not wanted or passing not in moves:
        return None
    shortest, longest = PASS_SECONDS
    if table.opened.kind in Table.PRIVATE:
        longest = shortest  # There is nobody to hide anything from.
    elif (timing := table.opened.timing) and timing.pace == "correspondence":
        longest = timing.seconds * CORRESPONDENCE_SHARE
    seconds = shortest + (longest - shortest) * _luck(table, number) ** 2
    return turn_clock.after(table, number, seconds, hours_of)


def _luck(table: TableState, seat: int) -> float:
    """A random fraction that is the same after a restart, but that players cannot predict."""
    return Random(f"{settings.SECRET_KEY}:{table.id}:{seat}:{table.asked[seat]}").random()
