"""When a season's players could not reach it, or no worker kept it going.

A season that has been created, scheduled or moved on since a server last answered is being run
from the command line, and waits for no server.
"""

from league import clock
from league.instants import MINUTE
from league.seasons.domain.state import SeasonState
from league.work import uptime

WORTH_COUNTING = 5 * MINUTE


def is_off(state: SeasonState) -> bool:
    """Ask this before `outages`, or the beat that ends an outage could slip in between."""
    last = uptime.latest()
    if last is None or state.timed_from > max(last.until, last.answered or 0):
        return False
    return last.until <= clock.now() - WORTH_COUNTING


def outages(after: int) -> list[tuple[int, int]]:
    spans = ((max(since, after), until) for since, until in uptime.outages(after))
    return [(since, until) for since, until in spans if until - since >= WORTH_COUNTING]


def swallowed(state: SeasonState, due: int) -> bool:
    """Whether that time fell in an outage which the scheduler has yet to make up for."""
    if is_off(state):
        return True
    return any(since < due <= until for since, until in outages(state.timed_from))
