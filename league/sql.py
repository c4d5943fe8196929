"""The few statements that every move runs, in plain SQL.

The ORM takes several times as long to build such a statement as the database takes to answer it.
Plain SQL must suit both SQLite and PostgreSQL. Pass a UUID as its `hex`, which both accept, and
read one with `uuid`.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections

T = TypeVar("T")

_FEW_ROWS = 16


def _execute(statement: str, values: Sequence[Any], answer: Callable[[Any], T]) -> T:
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        return answer(database.execute_prepared(statement, values))
    # Left open after an error, it could be collected by the thread that holds SQLite's lock. That
    # thread would wait for this one's connection, which may by then be waiting for the lock.
    with database.cursor() as cursor:
        cursor.execute(statement, values)
        return answer(cursor)


def rows(statement: str, values: Sequence[Any]) -> list[Any]:
    return _execute(statement, values, lambda cursor: list(cursor.fetchall()))


def run(statement: str, values: Sequence[Any]) -> int:
    """Returns how many rows it wrote."""
    return _execute(statement, values, lambda cursor: int(cursor.rowcount))


def run_both(first: str, second: str, values: Sequence[Any]) -> None:
    """Two writes, neither of which needs to see the other: one round trip on PostgreSQL."""
    if connection.vendor == "postgresql":
        run(f"WITH first AS ({first}) {second}", values)
    else:
        run(first, values[: first.count("%s")])
        run(second, values[first.count("%s") :])


def insert(
    table: str, columns: Sequence[str], new: Sequence[Sequence[Any]], on_conflict: str = ""
) -> None:
    target, row = f"{table} ({', '.join(columns)})", marks(len(columns))
    if len(new) <= _FEW_ROWS:
        if new:
            places = ", ".join([row] * len(new))
            run(f"INSERT INTO {target} VALUES {places} {on_conflict}", list(chain(*new)))
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite" or on_conflict:
            cursor.executemany(f"INSERT INTO {target} VALUES {row} {on_conflict}", new)
        else:
            # `copy` is psycopg's own, and Django has no documented way to translate its errors.
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for each in new:
                    copy.write_row(each)


def marks(count: int) -> str:
    """Placeholders for a row or for `IN`. A list of none matches nothing."""
    return f"({', '.join(['%s'] * count) or 'NULL'})"


def plain(values: Iterable[Any]) -> list[Any]:
    return [value.hex if isinstance(value, UUID) else value for value in values]


def uuid(value: UUID | str) -> UUID:
    """PostgreSQL answers with a UUID, and SQLite with its hex."""
    return value if isinstance(value, UUID) else UUID(value)
