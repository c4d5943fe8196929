"""Keeps every page that is open on a table up to date.

Each web process has one feed for a table. At each change the feed loads the table and builds its
`Stage` once, then draws each follower's own part. All but `_draw` runs on the event loop.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import Error

from games.errors import MissingGame
from league import reader
from league.errors import NotFound
from league.tables import watcher
from league.tables.queries.access import visible_table
from league.tables.queries.loading import load
from league.web.play import drawing, reactions
from league.web.play.lines import Line
from league.web.play.scene import Scene
from league.web.play.stage import Stage
from league.web.zones import PageReader

logger = logging.getLogger(__name__)

IDLE_SECONDS = 15
REACTION_SECONDS = 0.4

Message = dict[str, Any]


class Follower:
    """One browser's subscription to one table."""

    def __init__(self, line: Line, topic: str) -> None:
        self.line, self.topic = line, topic
        self.version = 0
        self.may_look = False
        self._has: drawing.Parts = {}
        self._reader = PageReader(line.request)

    def draw(self, stage: Stage) -> Message | None:
        """None if the visitor may no longer see the table.

        That is checked again at every change.
        """
        if not self.line.is_same_visitor():
            return None
        with reader.answering(self._reader):
            scene = Scene(self.line.request, stage)
            if scene.seat is None:
                try:
                    visible_table(self.line.request.user, stage.table.id)
                except NotFound:
                    return {"gone": True}
            frame = drawing.frame(scene, self.version, self._has)
        self._has |= frame["parts"]
        return frame

    def deliver(self, message: Message | None, version: int) -> None:
        had_been_refused, self.version = self.version and not self.may_look, version
        if had_been_refused:
            return
        self.may_look = message is not None and "gone" not in message
        if message is None:
            self.line.end()
        else:
            self.line.send(self.topic, message)


class Feed:
    def __init__(self, table_id: UUID) -> None:
        self.table_id = table_id
        self.followers: list[Follower] = []
        self.version = 0
        """The feed is waiting for a version later than this one."""
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            while self.followers:
                self.version = min(each.version for each in self.followers)
                if await watcher.changed(self.table_id, self.version, IDLE_SECONDS):
                    await _update(self.table_id, list(self.followers))
        except watcher.Stopped:
            pass
        except Exception as error:
            logger.exception("A table could not be drawn: %s.", type(error).__name__)
        finally:
            # End the streams. Browsers reconnect by themselves.
            for each in self.followers:
                each.line.end()
            if _feeds.get(self.table_id) is self:
                del _feeds[self.table_id]


_feeds: dict[UUID, Feed] = {}
_relays: set[asyncio.Task[None]] = set()


async def follow(line: Line, topic: str, name: str) -> Callable[[], None]:
    """Send the whole table, and then each change. Returns a function that stops following."""
    follower = Follower(line, topic)
    try:
        table_id = UUID(name)
        await _update(table_id, [follower])
    except (ValueError, NotFound, MissingGame):
        line.send(topic, {"gone": True})
        return lambda: None
    if not follower.may_look:
        return lambda: None
    while table_id in _feeds and follower.version < _feeds[table_id].version:
        await _update(table_id, [follower])
    if table_id not in _feeds:
        _feeds[table_id] = Feed(table_id)
    feed = _feeds[table_id]
    feed.followers.append(follower)
    if not _relays:
        _relays.add(asyncio.create_task(_relay_reactions()))
    return lambda: feed.followers.remove(follower)


async def _update(table_id: UUID, followers: Sequence[Follower]) -> None:
    version, messages = await watcher.query(_draw, table_id, followers)
    for follower, message in messages:
        follower.deliver(message, version)


def _draw(
    table_id: UUID, followers: Sequence[Follower]
) -> tuple[int, list[tuple[Follower, Message | None]]]:
    stage = Stage(load(table_id))
    version = stage.table.version
    return version, [(each, each.draw(stage)) for each in followers if each.version != version]


async def _relay_reactions() -> None:
    """One query serves all of this process's tables."""
    relayed: set[int] = set()
    try:
        while _feeds:
            await asyncio.sleep(REACTION_SECONDS)
            with suppress(Error):
                fresh = await watcher.query(reactions.fresh)
                for each in fresh:
                    if each.pk not in relayed and each.table in _feeds:
                        said = {"seat": each.seat, "says": reactions.words_of(each)}
                        for follower in _feeds[each.table].followers:
                            if follower.may_look:
                                follower.line.send(follower.topic, {"reaction": said})
                relayed = {each.pk for each in fresh}
    finally:
        _relays.clear()
