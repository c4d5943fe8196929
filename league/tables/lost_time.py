"""Giving back the time in which the server could not take a move, or tell anybody of their turn."""

from league import clock
from league.instants import MINUTE, SECOND
from league.log.envelope import SYSTEM
from league.tables.domain import turn_clock
from league.tables.domain.dealer import Dealer
from league.tables.domain.events import TimeLost
from league.tables.queries.hours import hours_of
from league.work import jobs, uptime

WORTH_TELLING = MINUTE
"""By correspondence, less than this is given back only when the move falls due."""


def give_back(dealer: Dealer) -> int:
    """Record the outages that have eaten into a running clock.

    Returns how far the server is known to have run. Nobody is late for any time after that.
    """
    table = dealer.table
    if (since := turn_clock.counted_since(table)) is None:
        return 0  # If a bot's move puts somebody on the clock, that is for the next look.
    since = max([since, *(end for _, end in table.lost[-1:])])
    if jobs.waiting_for_games().filter(subject=table.id).exists():
        # Nobody knows just when the game went, so all of the time is given back.
        if since < dealer.now:
            dealer.record([TimeLost(((since, dealer.now),))], SYSTEM)
        return dealer.now
    # The beat is read first, or one that ended an outage could slip in between.
    if (stretch := uptime.latest()) is None:
        return dealer.now
    if spans := uptime.outages(since):
        brief = sum(end - start for start, end in spans) < WORTH_TELLING
        dues = (turn_clock.times_out_at(table, seat, hours_of) for seat in table.to_act)
        pressing = any(due is not None and due <= dealer.now for due in dues)
        if table.pace != "correspondence" or pressing or not brief:
            dealer.record([TimeLost(tuple(spans))], SYSTEM)
    return stretch.until


def look_again_at(answered: int) -> int:
    """Soon, for the next beat, and less often as an outage goes on. Its end wakes the table."""
    now = clock.now()
    return now + min(max((now - answered) // 2, SECOND // 4), MINUTE)
