"""Tells each open home page when its list of tables has changed.

One query a second serves all of a process's pages. Nothing is drawn here: a page that hears of a
change asks for its list again, as whoever its visitor is by then.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django.db import Error

from league.members.access import playing_as
from league.tables import watcher
from league.tables.models import Table
from league.web.play import visitors
from league.web.play.lines import Line

POLL_SECONDS = 1

Facts = dict[UUID, set[object]]
"""For each player their own tables, and for each league those that are open to all."""


class Follower:
    def __init__(self, line: Line, topic: str) -> None:
        self.line, self.topic = line, topic
        leagues = playing_as(line.request.user).values_list("league_id", flat=True)
        self._concerns = [*map(UUID, visitors.sitters(line.request)), *leagues]
        self._seen: list[set[object] | None] | None = None

    def hear(self, facts: Facts) -> None:
        """The first call counts as a change, since the page may be older than its stream."""
        seen = [facts.get(concern) for concern in self._concerns]
        if seen != self._seen:
            self._seen = seen
            self.line.send(self.topic, {"changed": True})


_followers: list[Follower] = []
_polls: set[asyncio.Task[None]] = set()


async def follow(line: Line, topic: str, name: str) -> Callable[[], None]:
    """Returns a function that stops following."""
    follower = await watcher.query(Follower, line, topic)
    _followers.append(follower)
    if not _polls:
        _polls.add(asyncio.create_task(_poll()))
    return lambda: _followers.remove(follower)


async def _poll() -> None:
    try:
        while _followers and not watcher.has_stopped():
            with suppress(Error):
                facts = await watcher.query(read_facts)
                for follower in _followers:
                    follower.hear(facts)
            await asyncio.sleep(POLL_SECONDS)
    finally:
        _polls.clear()
        # End the streams. Browsers reconnect by themselves.
        for follower in _followers:
            follower.line.end()


def read_facts() -> Facts:
    """Leaves out matches against bots, which keep nobody waiting and pile up unfinished."""
    facts: Facts = defaultdict(set)
    chairs = Table.objects.filter(status="playing").exclude(kind__in=Table.PRIVATE).order_by()
    columns = ("id", "league_id", "kind", "version", "gathering", "sitting_at")
    for table, league, kind, version, gathering, sitting_at, player, awaited in chairs.values_list(
        *columns, "chairs__player", "chairs__awaited"
    ):
        # While a move is awaited, any event may change when it is due.
        facts[player].add((table, gathering, sitting_at, awaited and version))
        if kind == "casual":
            facts[league].add((table, gathering, player))
    return facts
