"""Rebuilds a table from its events."""

from collections.abc import Collection, Iterator, Sequence
from uuid import UUID

from league.errors import NotFound
from league.log import store
from league.log.envelope import Envelope
from league.log.folding import Fold, Folded
from league.tables.domain.events import TableOpened
from league.tables.domain.evolve import apply, opening
from league.tables.domain.state import TableState


def _open(first: Envelope) -> TableState:
    if first.type != TableOpened.type_name():
        raise _unopened(first.stream)
    return apply(None, first)


_tables = Fold(_open, apply, remembers=256)
forget, remembered = _tables.forget, _tables.remembered


def load(table_id: UUID) -> TableState:
    return folded(table_id).state


def folded(table_id: UUID) -> Folded[TableState]:
    if found := _tables.load(table_id):
        return found
    raise _unopened(table_id)


def openings(table_ids: Collection[UUID]) -> dict[UUID, TableOpened]:
    """How each table was opened, in one query for them all."""
    return {first.stream: opening(first) for first in store.first_events(table_ids)}


def after(events: Sequence[Envelope]) -> TableState:
    """The table, for a subscriber that has been given these events."""
    return _tables.after(events).state


def history(table_id: UUID, until: int) -> Iterator[tuple[Envelope, TableState]]:
    """Each event up to a version, with the state just after it."""
    table = None
    for envelope in store.read(table_id):
        if envelope.version > until:
            return
        table = apply(table, envelope)
        yield envelope, table


def _unopened(table_id: UUID) -> NotFound:
    return NotFound(f"No table {table_id} has been opened online.")
