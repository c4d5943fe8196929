"""The streams that pages listen to."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, suppress
from uuid import UUID

from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.errors import Refusal
from league.tables import watcher
from league.tables.held_open import HeldOpen
from league.tables.queries.access import visible_table
from league.web.errors import shows_refusals
from league.web.play import feeds, home_feed
from league.web.play.lines import Line

HEARTBEAT_SECONDS = 15
HEARTBEATS = 40
"""A stream ends after this many heartbeats, and the browser opens another."""
MOST_TOPICS = 50

_EVENTS = "text/event-stream"
_KINDS = {"table": feeds.follow, "home": home_feed.follow}
"""A topic is written `kind:name`. Each kind checks for itself who may follow it."""


@never_cache
@require_safe
@shows_refusals
def stream(request: HttpRequest) -> StreamingHttpResponse:
    """Everything that a browser's tabs follow, as in `?follow=table:ID&follow=table:ID`."""
    topics = list(dict.fromkeys(request.GET.getlist("follow")))
    if not 1 <= len(topics) <= MOST_TOPICS:
        raise Refusal(f"A stream follows from 1 to {MOST_TOPICS} topics.")
    if any(topic.partition(":")[0] not in _KINDS for topic in topics):
        raise Refusal(f"A topic begins with one of: {', '.join(_KINDS)}.")
    return HeldOpen(request, _messages(Line(request), topics), _EVENTS, len(topics))


async def _messages(line: Line, topics: Sequence[str]) -> AsyncIterator[bytes]:
    with ExitStack() as following:
        for topic in topics:
            kind, _, name = topic.partition(":")
            following.callback(await _KINDS[kind](line, topic, name))
        following.callback(asyncio.create_task(_beat(line)).cancel)
        while message := await line.outbox.get():
            yield message


async def _beat(line: Line) -> None:
    for _ in range(HEARTBEATS):
        await asyncio.sleep(HEARTBEAT_SECONDS)
        line.send("", {})
    line.end()


@never_cache
@require_safe
@shows_refusals
def versions(request: HttpRequest, table_id: UUID) -> StreamingHttpResponse:
    """Only one table's version numbers, for a script that then asks for its live part."""
    version = visible_table(request.user, table_id).version
    return HeldOpen(request, _versions(table_id, version), _EVENTS)


async def _versions(table_id: UUID, version: int) -> AsyncIterator[bytes]:
    yield b"retry: 1000\ndata: %d\n\n" % version
    quiet = 0
    with suppress(watcher.Stopped):
        while quiet < HEARTBEATS:
            if await watcher.changed(table_id, version, HEARTBEAT_SECONDS):
                version = watcher.latest(table_id)
            else:
                quiet += 1
            yield b"data: %d\n\n" % version
