"""The only code that reads or writes `Event` rows."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, connection, transaction
from msgspec.structs import astuple

from games.records import Record
from league import clock, sql
from league.log.envelope import Actor, Envelope, NewEvent, seal
from league.log.models import Event
from league.log.subscriptions import projectors_of, publish

BATCH = 600
_COLUMNS = Envelope.__struct_fields__[1:]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM log_event WHERE stream = %s"


class Tail(NamedTuple):
    """Where a stream ends."""

    stream: UUID
    kind: str
    version: int
    hash: str | None


class Conflict(Exception):
    """The stream is not at the expected version: read it again and decide afresh."""


def append(
    stream: UUID, expected_version: int, events: Sequence[NewEvent], command_id: str = ""
) -> list[Envelope]:
    """Add events to a stream and run its subscribers, all or nothing.

    Of writers that expect the same version, exactly one succeeds. A repeated `command_id` adds
    nothing and returns the events of its first use; it is checked before the version, which
    that first use has moved on.
    """
    with transaction.atomic():
        kind = lock(stream) or events[0].event.type_name()
        if command_id and (first := events_of_command(stream, events[0].actor, command_id)):
            return first
        version, previous = head(stream)
        if version != expected_version:
            raise Conflict(f"{stream} is at version {version}, not {expected_version}")
        return extend(Tail(stream, kind, version, previous), events, clock.now(), command_id)


def extend(
    tail: Tail, events: Sequence[NewEvent], time: int, command_id: str = ""
) -> list[Envelope]:
    """The rest of `append`, for a writer that holds the lock and has made its checks under it."""
    sealed, previous = [], tail.hash
    for version, event in enumerate(events, start=tail.version + 1):
        sealed.append(seal(event, tail.stream, version, time, previous))
        previous = sealed[-1].hash
    _insert(sealed, _scoped(events[0].actor, command_id) if command_id else "")
    publish(tail.kind, sealed)
    return sealed


def adopt(events: Sequence[Envelope]) -> None:
    """Store a stream that was written elsewhere. Its reactors have already run, there."""
    with transaction.atomic():
        _insert(events, "")
        reproject(events[0].stream)


def _insert(events: Sequence[Envelope], command: str) -> None:
    stream, key = events[0].stream, events[0].stream.hex
    rows = [(key, *astuple(event)[1:], command) for event in events]
    try:
        sql.insert("log_event", ("stream", *_COLUMNS, "command"), rows)
    except IntegrityError as error:
        # A new stream has no row to lock, so here the unique constraint picks the winner.
        raise Conflict(f"{stream} already has version {events[0].version}") from error


def lock(stream: UUID) -> str | None:
    """Keep other writers off a stream until the transaction ends, and return the stream's kind.

    On PostgreSQL this is a row lock on its first event; SQLite has one writer anyway. A table
    that finishes locks its season, so nothing may wait for a table while it holds a season.
    """
    assert connection.in_atomic_block
    locking = " FOR UPDATE" if connection.vendor == "postgresql" else ""
    first = "SELECT type FROM log_event WHERE stream = %s AND version = 1"
    return next((kind for (kind,) in sql.rows(first + locking, [stream.hex])), None)


def head(stream: UUID, types: Collection[str] | None = None) -> tuple[int, str | None]:
    """The version and hash of the last event, or of the last that has one of the types."""
    last = _select(stream, f"{_among(types)} ORDER BY version DESC LIMIT 1", *types or ())
    return (last[0].version, last[0].hash) if last else (0, None)


def read(stream: UUID, after: int = 0, types: Collection[str] | None = None) -> Iterator[Envelope]:
    """A stream's events in order, fetched a batch at a time."""
    later = f"AND version > %s {_among(types)} ORDER BY version LIMIT {BATCH}"
    while True:
        batch = _select(stream, later, after, *types or ())
        yield from batch
        if len(batch) < BATCH:
            return
        after = batch[-1].version


def mentioning(stream: UUID, ids: Collection[str]) -> list[Envelope]:
    """The events whose data holds any of a few ids."""
    wanted = " OR ".join(["data LIKE %s"] * len(ids)) or "FALSE"
    return _select(stream, f"AND ({wanted}) ORDER BY version", *(f"%{each}%" for each in ids))


def events_of_command(stream: UUID, actor: Actor, command_id: str) -> list[Envelope]:
    # The second test repeats the index's condition, or the index would not be used.
    wanted = "AND command = %s AND command > '' ORDER BY version"
    return _select(stream, wanted, _scoped(actor, command_id))


def streams(kind: type[Record] | None = None) -> list[UUID]:
    """Every stream, or those of one kind, oldest first."""
    if kind is None:
        return list(Event.objects.values_list("stream", flat=True).distinct().order_by("stream"))
    first = Event.objects.filter(version=1, type=kind.type_name())
    return list(first.order_by("id").values_list("stream", flat=True))


def reproject(stream: UUID) -> int:
    """Recreate a stream's read models from its events, and return how many there were."""
    count = 0
    with transaction.atomic():
        projectors = projectors_of(lock(stream) or "")
        for projector in projectors:
            projector.forget(stream)
        events = read(stream)
        while batch := list(islice(events, BATCH)):
            count += len(batch)
            for projector in projectors:
                projector.apply(batch)
    return count


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it stands at one moment, without holding up any writer."""
    if connection.in_atomic_block:
        yield
        return
    begin = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ"}
    with connection.cursor() as cursor:
        cursor.execute(begin[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _select(stream: UUID, rest: str, *values: object) -> list[Envelope]:
    return [Envelope(stream, *row) for row in sql.rows(f"{_SELECT} {rest}", [stream.hex, *values])]


def _among(types: Collection[str] | None) -> str:
    return "" if types is None else f"AND type IN {sql.marks(len(types))}"


def _scoped(actor: Actor, command_id: str) -> str:
    """Scoped to the actor, or one seat's retry could be answered with another's events."""
    return hashlib.sha256(f"{actor}\n{command_id}".encode(errors="surrogatepass")).hexdigest()
