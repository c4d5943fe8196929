"""The only code that reads or writes `Event` rows."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import IntegrityError, connection, transaction
from django.db.models import Q, QuerySet
from msgspec.structs import asdict

from games.records import Record
from league import clock
from league.log.envelope import Actor, Envelope, NewEvent, seal
from league.log.models import Event
from league.log.subscriptions import projectors_of, publish

BATCH = 2000
_COLUMNS = Envelope.__struct_fields__[1:]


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
    actor = events[0].actor
    with transaction.atomic():
        kind = lock(stream) or events[0].event.type_name()
        if command_id and (first := events_of_command(stream, actor, command_id)):
            return first
        version, previous = head(stream)
        if version != expected_version:
            raise Conflict(f"{stream} is at version {version}, not {expected_version}")
        sealed, time = [], clock.now()
        for number, event in enumerate(events, start=version + 1):
            sealed.append(seal(event, stream, number, time, previous))
            previous = sealed[-1].hash
        _insert(sealed, _scoped(actor, command_id) if command_id else "")
        publish(kind, sealed)
    return sealed


def adopt(events: Sequence[Envelope]) -> None:
    """Store a stream that was written elsewhere. Its reactors have already run, there."""
    with transaction.atomic():
        _insert(events, "")
        reproject(events[0].stream)


def _insert(events: Sequence[Envelope], command: str) -> None:
    rows = [Event(**asdict(event), command=command) for event in events]
    try:
        Event.objects.bulk_create(rows, BATCH)
    except IntegrityError as error:
        # A new stream has no row to lock, so here the unique constraint picks the winner.
        raise Conflict(f"{events[0].stream} already has version {events[0].version}") from error


def lock(stream: UUID) -> str | None:
    """Keep other writers off a stream until the transaction ends, and return the stream's kind.

    On PostgreSQL this is a row lock on its first event; SQLite has one writer anyway. A table
    that finishes locks its season, so nothing may wait for a table while it holds a season.
    """
    first = Event.objects.select_for_update().filter(stream=stream, version=1)
    return next(iter(first.values_list("type", flat=True)), None)


def head(stream: UUID, types: Collection[str] | None = None) -> tuple[int, str | None]:
    """The version and hash of the last event, or of the last that has one of the types."""
    last = _events(stream, types).order_by("-version").values_list("version", "hash").first()
    return last or (0, None)


def read(stream: UUID, after: int = 0, types: Collection[str] | None = None) -> Iterator[Envelope]:
    """A stream's events in order, fetched a batch at a time."""
    events = _events(stream, types)
    while True:
        batch = _envelopes(stream, events.filter(version__gt=after), BATCH)
        yield from batch
        if len(batch) < BATCH:
            return
        after = batch[-1].version


def mentioning(stream: UUID, ids: Collection[str]) -> list[Envelope]:
    """The events whose data holds any of a few ids."""
    wanted = Q(*(Q(data__contains=each) for each in ids), _connector=Q.OR)
    return _envelopes(stream, _events(stream).filter(wanted)) if ids else []


def events_of_command(stream: UUID, actor: Actor, command_id: str) -> list[Envelope]:
    return _envelopes(stream, _events(stream).filter(command=_scoped(actor, command_id)))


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


def _events(stream: UUID, types: Collection[str] | None = None) -> QuerySet[Event]:
    events = Event.objects.filter(stream=stream)
    return events if types is None else events.filter(type__in=types)


def _envelopes(stream: UUID, events: QuerySet[Event], limit: int | None = None) -> list[Envelope]:
    rows: Any = events.order_by("version").values_list(*_COLUMNS)[:limit]
    return [Envelope(stream, *row) for row in rows]


def _scoped(actor: Actor, command_id: str) -> str:
    """Scoped to the actor, or one seat's retry could be answered with another's events."""
    return hashlib.sha256(f"{actor}\n{command_id}".encode(errors="surrogatepass")).hexdigest()
