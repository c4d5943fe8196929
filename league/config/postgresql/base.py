import time
from collections.abc import Sequence
from typing import Any

from cachetools import LRUCache
from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import PoolTimeout

BUSY_SECONDS = 15
"""How long to queue for a connection while the server is up and all of them are in use."""
KEPT_CURSORS = 32


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """A working connection from the pool.

        This does the checking itself, for two reasons. The pool's own check pauses longer after
        each dead connection that it finds. And its time-out cannot tell a busy server from one that
        is down.
        """
        pool = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)
        give_up, refusals = time.monotonic() + BUSY_SECONDS, _refusals(pool)
        while True:
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                if _refusals(pool) > refusals:
                    raise OperationalError("PostgreSQL is not accepting connections.") from None
                if time.monotonic() > give_up:
                    raise OperationalError(f"No connection was free in {BUSY_SECONDS} s.") from None
                continue
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                if time.monotonic() > give_up:
                    raise
            else:
                return connection

    def execute_prepared(self, statement: str, values: Sequence[Any]) -> Any:
        """Run a statement so that, if it recurs, it is parsed and planned once for each connection.

        Django's own switch for this, `server_side_binding`, would apply to the ORM's queries too.
        The returned cursor is used again, so fetch its rows at once and leave it open.
        """
        self.ensure_connection()
        self.validate_thread_sharing()
        # Keep the cursors on psycopg's connection, so that they survive its return to the pool.
        if (kept := getattr(self.connection, "kept_cursors", None)) is None:
            kept = self.connection.kept_cursors = LRUCache(KEPT_CURSORS)
        if statement not in kept:
            with self.wrap_database_errors:
                kept[statement] = statement, base.ServerBindingCursor(self.connection)  # type: ignore[call-arg]
        # psycopg keeps a cursor's adapters for as long as it is given the very same string.
        statement, own = kept[statement]
        cursor = self.make_debug_cursor(own) if self.queries_logged else self.make_cursor(own)
        cursor.execute(statement, values)
        return cursor


def _refusals(pool: Any) -> int:
    return int(pool.get_stats().get("connections_errors", 0))
