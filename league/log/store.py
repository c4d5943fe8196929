"""The only code that reads or writes `Event` rows."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, connection, transaction
from msgspec.structs import astuple

from games.records import Record
from league import clock, sql
from league.log import subscriptions
from league.log.envelope import Actor, Envelope, NewEvent, seal
from league.log.models import Event
from league.log.staging import Rows, staging
from league.log.subscriptions import Write
from league.log.triggers import plain_inserts

BATCH = 600
_COLUMNS = Envelope.__struct_fields__[1:]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM log_event WHERE stream = %s"
_STORED = ("stream", *_COLUMNS, "command")
_LOCK_AND_CONTINUE = f"""
    INSERT INTO log_event ({", ".join(_STORED)})
    SELECT stream, {", ".join(["%s"] * len(_STORED[1:]))} FROM log_event first
    WHERE stream = %s AND version = 1
    AND (SELECT hash FROM log_event WHERE stream = first.stream AND version = %s) = %s
    AND NOT EXISTS (
        SELECT 1 FROM log_event WHERE stream = first.stream AND command = %s AND command > ''
    )
"""


class Tail(NamedTuple):
    """Where a stream ends."""

    stream: UUID
    kind: str
    version: int = 0
    hash: str | None = None


class Draft(NamedTuple):
    """An append that is sealed and projected, so that little is left to do under the lock."""

    tail: Tail
    events: list[Envelope]
    command: str
    rows: Rows
    """The events' rows. In an existing stream, the first is left out and stored with checks."""
    writes: list[Write]
    """What the projectors will write, and then what the reactors will."""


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
        tail = Tail(stream, kind, version, previous)
        return extend(draft(tail, events, clock.now(), command_id))


def draft(tail: Tail, events: Iterable[NewEvent], time: int, command_id: str = "") -> Draft:
    """Prepare an append, with no lock and storing nothing. `commit` or `extend` stores it."""
    sealed, previous = [], tail.hash
    rows = Rows("log_event", _STORED)
    command, key = "", tail.stream.hex
    for version, event in enumerate(events, start=tail.version + 1):
        command = command or (command_id and _scoped(event.actor, command_id))
        sealed.append(envelope := seal(event, tail.stream, version, time, previous))
        if not tail.version or len(sealed) > 1:
            rows.add([(key, *astuple(envelope)[1:], command)])
        previous = envelope.hash
    writes = subscriptions.projections(tail.kind, sealed)
    writes += subscriptions.reactions(tail.kind, sealed)
    return Draft(tail, sealed, command, rows, writes)


def commit(drafted: Draft) -> list[Envelope]:
    """Store a draft, unless the stream does not end where it says or its command has been used."""
    with transaction.atomic():
        return extend(drafted)


def extend(drafted: Draft) -> list[Envelope]:
    """Like `commit`, inside the caller's transaction, which must roll back if this fails."""
    tail, events, command, rows, writes = drafted
    if tail.version:
        values = [
            *astuple(events[0])[1:],
            command,
            tail.stream.hex,
            tail.version,
            tail.hash,
            command,
        ]
        # If this waits for the lock, its checks miss what the holder appends. The constraint on
        # versions does not.
        with _one_winner():
            if not sql.run(_LOCK_AND_CONTINUE + _locking(), values):
                raise Conflict(f"{tail.stream} is not as it was at version {tail.version}")
    _store(rows, writes)
    return events


class Adoption:
    """Whole streams that were written elsewhere. Their reactors have already run, there."""

    def __init__(self) -> None:
        self._rows = Rows("log_event", _STORED)
        self._projections: list[Write] = []

    def add(self, events: Sequence[Envelope]) -> None:
        """Prepare one stream. This needs no lock and stores nothing."""
        self._rows.add((event.stream.hex, *astuple(event)[1:], "") for event in events)
        self._projections += subscriptions.projections(events[0].type, events)

    @transaction.atomic
    def commit(self) -> None:
        _store(self._rows, self._projections)


def _store(events: Rows, writes: Iterable[Write]) -> None:
    with _one_winner(), plain_inserts() if events.are_many else nullcontext():
        events.insert()
    for write in writes:
        write()


@contextmanager
def _one_winner() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Conflict("another writer has stored that version first") from error


def lock(stream: UUID) -> str | None:
    """Keep other writers off a stream until the transaction ends, and return the stream's kind.

    On PostgreSQL this is a row lock on its first event; SQLite has one writer anyway. A table
    that finishes locks its season, so nothing may wait for a table while it holds a season.
    """
    assert connection.in_atomic_block
    first = "SELECT type FROM log_event WHERE stream = %s AND version = 1"
    return next((kind for (kind,) in sql.rows(first + _locking(), [stream.hex])), None)


def _locking() -> str:
    return " FOR UPDATE" if connection.vendor == "postgresql" else ""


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


def first_events(streams: Collection[UUID]) -> list[Envelope]:
    rows = Event.objects.filter(stream__in=streams, version=1).values_list("stream", *_COLUMNS)
    return [Envelope(*row) for row in rows]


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
    events = list(read(stream))
    kind = events[0].type
    with staging():
        projections = subscriptions.projections(kind, events)
        with transaction.atomic():
            lock(stream)
            if later := list(read(stream, events[-1].version)):
                projections += subscriptions.projections(kind, later)
            subscriptions.forget(kind, stream)
            for write in projections:
                write()
    return len(events) + len(later)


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
