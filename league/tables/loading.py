"""Rebuilds a table from its events."""

import threading
from collections.abc import Iterator
from uuid import UUID

from cachetools import LRUCache

from league.errors import NotFound
from league.log import store
from league.log.envelope import Envelope
from league.tables.events import TableOpened
from league.tables.state import TableState, apply

_recent: LRUCache[UUID, tuple[TableState, str]] = LRUCache(maxsize=256)
_recent_lock = threading.Lock()


def load(table_id: UUID) -> TableState:
    """The table as it stands, caught up from the state that this process last saw.

    A remembered state may come from a transaction that was rolled back, so it is used only if
    the log holds the very event, by hash, at which it stopped.
    """
    with _recent_lock:
        table, head = _recent.get(table_id, (None, ""))
    events = store.read(table_id, after=table.version - 1 if table else 0)
    if table is not None and getattr(next(events, None), "hash", None) != head:
        table, events = None, store.read(table_id)
    for envelope in events:
        if table is None and envelope.type != TableOpened.type_name():
            break
        table, head = apply(table, envelope), envelope.hash
    if table is None:
        raise NotFound(f"No table {table_id} has been opened online.")
    with _recent_lock:
        _recent[table_id] = (table, head)
    return table


def history(table_id: UUID, until: int) -> Iterator[tuple[Envelope, TableState]]:
    """Each event up to a version, with the state just after it."""
    table = None
    for envelope in store.read(table_id):
        if envelope.version > until:
            return
        table = apply(table, envelope)
        yield envelope, table
