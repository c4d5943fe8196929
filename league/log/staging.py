"""Many rows, made ready before the transaction that stores them.

SQLite has one lock for all writers. A temporary table needs no lock, nobody else sees it, and it
goes with its connection. Copying from one is several times quicker than inserting from Python.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from typing import Any
from uuid import uuid4

from django.db import Error, connection

from league import sql

MANY = 2000
"""Fewer rows than this wait in memory."""

_clearing: ContextVar[ExitStack | None] = ContextVar("clearing", default=None)


@contextmanager
def staging() -> Iterator[None]:
    """`Rows` may use temporary tables inside this block, and must be inserted before it ends."""
    with ExitStack() as clearing:
        clearing.callback(_clearing.reset, _clearing.set(clearing))
        yield


class Rows:
    def __init__(self, table: str, columns: Sequence[str], on_conflict: str = "") -> None:
        self._table, self._columns, self._on_conflict = table, columns, on_conflict
        self._waiting: list[Sequence[Any]] = []
        self._staged = ""

    def add(self, rows: Iterable[Sequence[Any]]) -> "Rows":
        for row in rows:
            self._waiting.append(row)
            if len(self._waiting) >= MANY and (clearing := _clearing.get()):
                self._stage(clearing)
        return self

    @property
    def are_many(self) -> bool:
        return bool(self._staged)

    def insert(self) -> None:
        if self._staged:
            names = ", ".join(self._columns)
            # Without a WHERE, SQLite would take ON CONFLICT for part of a join.
            staged = f"SELECT {names} FROM {self._staged} WHERE TRUE"
            _run(f"INSERT INTO {self._table} ({names}) {staged} {self._on_conflict}")
        if self._waiting:
            sql.insert(self._table, self._columns, self._waiting, self._on_conflict)

    def _stage(self, clearing: ExitStack) -> None:
        if not self._staged:
            self._staged = f"staged_{uuid4().hex}"
            shape = f"SELECT {', '.join(self._columns)} FROM {self._table} LIMIT 0"
            _run(f"CREATE TEMPORARY TABLE {self._staged} AS {shape}")
            clearing.callback(_drop, self._staged)
        with _one_commit():
            sql.insert(self._staged, self._columns, self._waiting)
        self._waiting = []


@contextmanager
def _one_commit() -> Iterator[None]:
    """SQLite would commit each row by itself, and `atomic` would take the lock."""
    if connection.vendor != "sqlite":
        yield
        return
    _run("SAVEPOINT staging")
    try:
        yield
    finally:
        # A full disk may have ended the transaction already.
        if connection.connection.in_transaction:
            _run("RELEASE staging")


def _drop(table: str) -> None:
    """It never raises, since the rows may by now be committed."""
    with suppress(Error):
        _run(f"DROP TABLE IF EXISTS {table}")


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
