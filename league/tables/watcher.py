"""One watcher for each web process, which wakes all of its open streams.

It hears of this process's appends at once, and of other processes' through one query for all the
watched tables and one for all the players who wait for a turn. A waiting stream is only a future:
it holds no connection and no thread.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple, ParamSpec, TypeVar
from uuid import UUID

from asgiref.sync import sync_to_async
from cachetools import LRUCache
from django.db import Error, connection, transaction

from games.registry import current_games
from league import sql
from league.config.logs import database_trouble
from league.log.envelope import Envelope
from league.log.subscriptions import Write
from league.tables.queries import loading

POLL_SECONDS = 0.05

P = ParamSpec("P")
T = TypeVar("T")


class Stopped(Exception):
    """The server is shutting down. The stream should end; its client will come back."""


class _Waiter(NamedTuple):
    version: int
    loop: asyncio.AbstractEventLoop
    woken: asyncio.Event

    def wake(self) -> None:
        with suppress(RuntimeError):  # Its loop has closed.
            self.loop.call_soon_threadsafe(self.woken.set)


class Watcher:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiters: dict[UUID, list[_Waiter]] = {}
        self._players: dict[UUID, list[_Waiter]] = {}
        self._latest: LRUCache[UUID, int] = LRUCache(maxsize=4096)
        self._polling = False
        self._stopped = False

    async def changed(self, table_id: UUID, version: int, timeout: float) -> bool:
        """Wait until the table is past `version`, or for `timeout` seconds. May raise `Stopped`."""
        with self._waiting(self._waiters, [table_id], version) as woken:
            return self.latest(table_id) > version or await _is_set(woken, timeout)

    async def turn_of(self, players: Iterable[str], timeout: float) -> bool:
        """Wait until it is one of the players' move at some table.

        Times out or stops like `changed`.
        """
        with self._waiting(self._players, [*map(UUID, players)]) as woken:
            return await _is_set(woken, timeout)

    @contextmanager
    def _waiting(
        self, waiters: dict[UUID, list[_Waiter]], keys: Sequence[UUID], version: int = 0
    ) -> Iterator[asyncio.Event]:
        waiter = _Waiter(version, asyncio.get_running_loop(), asyncio.Event())
        with self._lock:
            if self._stopped:
                raise Stopped
            for key in keys:
                waiters.setdefault(key, []).append(waiter)
            if not self._polling:
                self._polling = True
                threading.Thread(target=self._poll, name="watcher", daemon=True).start()
        try:
            yield waiter.woken
        finally:
            with self._lock:
                for key in keys:
                    waiters[key].remove(waiter)
                    if not waiters[key]:
                        del waiters[key]
        if self._stopped:
            raise Stopped

    def latest(self, table_id: UUID) -> int:
        """The highest version that this process has heard of."""
        with self._lock:
            return self._latest.get(table_id, 0)

    def announce(self, table_id: UUID, version: int) -> None:
        with self._lock:
            self._latest[table_id] = max(version, self._latest.get(table_id, 0))
            for waiter in self._waiters.get(table_id, ()):
                if waiter.version < version:
                    waiter.wake()

    def call(self, players: Iterable[UUID]) -> None:
        with self._lock:
            for player in players:
                for waiter in self._players.get(player, ()):
                    waiter.wake()

    def stop(self) -> None:
        """End every stream, so that the server need not wait for them. Not for a signal handler."""
        with self._lock:
            self._stopped = True
            for waiters in (*self._waiters.values(), *self._players.values()):
                for waiter in waiters:
                    waiter.wake()

    def has_stopped(self) -> bool:
        return self._stopped

    def _poll(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            with self._lock:
                tables, players = list(self._waiters), list(self._players)
                self._polling = bool(tables or players)
            if not (tables or players):
                _disconnect()
                return
            try:
                for table_id, version in _versions(tables) if tables else ():
                    self.announce(table_id, version)
                self.call(_awaited(players) if players else ())
            except Error as error:
                database_trouble.met(error)
                _disconnect()
            if connection.vendor != "sqlite":
                # Return the connection to the pool. SQLite has no pool, and keeps its connection
                # because a new one would read the schema again.
                _disconnect()


async def _is_set(event: asyncio.Event, timeout: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), timeout)
    return event.is_set()


def _awaited(players: Sequence[UUID]) -> list[UUID]:
    games = list(current_games())
    rows = sql.rows(
        "SELECT player FROM tables_chair JOIN tables_table ON tables_table.id = table_id "
        f"WHERE awaited AND player IN {sql.marks(len(players))} "
        f"AND game IN {sql.marks(len(games))}",
        [*(player.hex for player in players), *games],
    )
    return [sql.uuid(player) for (player,) in rows]


def _versions(tables: Sequence[UUID]) -> list[tuple[UUID, int]]:
    statement = f"SELECT id, version FROM tables_table WHERE id IN {sql.marks(len(tables))}"
    rows = sql.rows(statement, [table.hex for table in tables])
    return [(sql.uuid(table), version) for table, version in rows]


_watcher = Watcher()
changed, latest, stop = _watcher.changed, _watcher.latest, _watcher.stop
has_stopped, turn_of = _watcher.has_stopped, _watcher.turn_of


def notice(events: Sequence[Envelope]) -> Write:
    last, table = events[-1], loading.after(events)
    to_act = [table.seats[seat] for seat in table.to_act]

    def tell() -> None:
        _watcher.announce(last.stream, last.version)
        _watcher.call(UUID(seat.player) for seat in to_act if seat.is_person)

    return lambda: transaction.on_commit(tell)


async def query(read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Read the database from a stream, borrowing a thread and a connection only for that long."""

    def borrowed() -> T:
        try:
            return read(*args, **kwargs)
        finally:
            _disconnect()

    return await sync_to_async(borrowed, thread_sensitive=False)()


def _disconnect() -> None:
    if not connection.in_atomic_block:
        connection.close()
