"""Answers that wait for a table: the event stream, and the long poll."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from time import monotonic
from uuid import UUID

import msgspec

from api.calls import Call
from league.errors import NotFound
from league.tables import watcher
from league.tables.held_open import HeldOpen
from league.tables.queries import access, visibility

HEARTBEAT_SECONDS = 15
STREAM_SECONDS = 600
"""A stream ends after this long and its client reconnects, so it cannot long outlast a sign-out."""
_BATCH = 200


class EventStream(HeldOpen):
    def __init__(self, call: Call, table: UUID, after: int) -> None:
        super().__init__(call.request, _events(call, table, after), "text/event-stream")


class LongPoll(HeldOpen):
    """The JSON of `answer()`, sent once a table waits for the caller or the time is up."""

    def __init__(self, call: Call, seconds: int, answer: Callable[[], object]) -> None:
        super().__init__(call.request, _when_awaited(call, seconds, answer), "application/json")


async def _events(call: Call, table: UUID, after: int) -> AsyncIterator[bytes]:
    ends = monotonic() + STREAM_SECONDS
    yield b"retry: 1000\n\n"
    with suppress(watcher.Stopped, NotFound):
        while monotonic() < ends:
            events, playing = await watcher.query(_unseen, call, table, after)
            if events:
                after = events[-1].version
                yield b"".join(
                    b"id: %d\ndata: %s\n\n" % (event.version, msgspec.json.encode(event))
                    for event in events
                )
            if len(events) == _BATCH:
                continue
            if not playing:
                return
            while not await watcher.changed(table, after, HEARTBEAT_SECONDS):
                if monotonic() >= ends:
                    return
                yield b": still here\n\n"


def _unseen(call: Call, table_id: UUID, after: int) -> tuple[list[visibility.SeenEvent], bool]:
    """Checks access again each time, since a seat or a token can be lost mid-stream."""
    if not call.still_stands():
        return [], False
    table = access.visible_table(call.visitor, table_id)
    seat = table.seat_of(access.sitters_of(call.visitor))
    return visibility.see_events(table, seat, after, _BATCH), table.status == "playing"


async def _when_awaited(
    call: Call, seconds: int, answer: Callable[[], object]
) -> AsyncIterator[bytes]:
    ends, sitters = monotonic() + seconds, await watcher.query(lambda: call.sitters)
    with suppress(watcher.Stopped):
        while await watcher.turn_of(sitters, ends - monotonic()):
            # Check again: the turn may have passed by now, or the caller may have lost the seat.
            if await watcher.query(lambda: access.waiting_for(call.visitor).exists()):
                break
            sitters = await watcher.query(access.sitters_of, call.visitor)
    yield msgspec.json.encode(await watcher.query(answer))
