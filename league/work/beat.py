"""Celery's beat, which does not fill Redis with sweeps while no worker takes them."""

from contextlib import suppress
from typing import Any

from celery import beat

MAX_WAITING = 10_000
"""About three hours of sweeps, or 10 MB."""
COUNT_EVERY = 60


class Scheduler(beat.Scheduler):
    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        if entry.total_run_count % COUNT_EVERY == 0:
            # If Redis is away, the sweep that follows says so.
            with suppress(Exception):
                self._drop_a_pile()
        super().apply_entry(entry, producer)

    def _drop_a_pile(self) -> None:
        """Nothing is lost: the first sweep that a worker takes sends again for all that is due."""
        with self.app.connection_for_write() as connection:
            queue = connection.SimpleQueue(self.app.conf.task_default_queue)
            if queue.qsize() > MAX_WAITING:
                queue.clear()
