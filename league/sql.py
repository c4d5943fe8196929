"""The few statements that every move runs: written in plain SQL, or compiled only once.

The ORM takes several times as long to build such a statement as the database takes to answer it.
Plain SQL must suit both SQLite and PostgreSQL. Pass a UUID as its `hex`, which both accept.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import Expression, QuerySet

_FEW_ROWS = 16


def _cursor() -> Any:
    return getattr(connection, "preparing_cursor", connection.cursor)()


def rows(statement: str, values: Sequence[Any]) -> list[Any]:
    with _cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def run(statement: str, values: Sequence[Any]) -> None:
    with _cursor() as cursor:
        cursor.execute(statement, values)


def run_both(first: str, second: str, values: Sequence[Any]) -> None:
    """Two writes, neither of which needs to see the other: one round trip on PostgreSQL."""
    if connection.vendor == "postgresql":
        run(f"WITH first AS ({first}) {second}", values)
    else:
        run(first, values[: first.count("%s")])
        run(second, values[first.count("%s") :])


def insert(table: str, columns: Sequence[str], new: Sequence[Sequence[Any]]) -> None:
    target = f"{table} ({', '.join(columns)})"
    with _cursor() as cursor:
        if len(new) <= _FEW_ROWS:
            places = ", ".join([marks(len(columns))] * len(new))
            cursor.execute(f"INSERT INTO {target} VALUES {places}", list(chain(*new)))
        elif connection.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {target} VALUES {marks(len(columns))}", new)
        else:
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in new:
                    copy.write_row(row)


def marks(count: int) -> str:
    """Placeholders for a row or for `IN`. A list of none matches nothing."""
    return f"({', '.join(['%s'] * count) or 'NULL'})"


class _Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def compiled(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """Turns a function that builds a `values_list` query into one that returns its rows.

    `build` runs once for each number of arguments, and is given stand-ins to filter by.
    """

    @lru_cache(maxsize=64)
    def compile_for(count: int) -> tuple[Any, ...]:
        query = build(*map(_Argument, range(count))).query
        compiler = query.get_compiler(connection=connection)
        statement, values = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        return compiler, statement, values, compiler.get_converters(columns)

    def ask(*arguments: object) -> list[Any]:
        compiler, statement, values, converters = compile_for(len(arguments))
        given = [arguments[v.position] if isinstance(v, _Argument) else v for v in values]
        return list(compiler.apply_converters(rows(statement, given), converters))

    return ask
