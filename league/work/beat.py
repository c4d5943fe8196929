"""Celery's beat, changed so that an outage fills neither Redis with sweeps nor the log."""

import logging
from contextlib import suppress
from typing import Any

from celery import beat

MAX_WAITING = 10_000
"""About three hours of sweeps, or 10 MB."""
COUNT_EVERY = 60

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    _fault: str | None = None
    """Why the last sweep could not be sent. It is logged once, not every second."""

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        if entry.total_run_count % COUNT_EVERY == 0:
            # If Redis is away, the sweep that follows says so.
            with suppress(Exception):
                self._drop_a_pile()
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except beat.SchedulingError as error:
            fault = str(error.__context__)
            if fault != self._fault:
                logger.error("Jobs wait for Redis: %s", fault)
            self._fault = fault
        else:
            if self._fault is not None:
                logger.warning("Redis works again, and jobs have resumed.")
            self._fault = None

    def _drop_a_pile(self) -> None:
        """Nothing is lost: the first sweep that a worker takes sends again for all that is due."""
        with self.app.connection_for_write() as connection:
            queue = connection.SimpleQueue(self.app.conf.task_default_queue)
            if queue.qsize() > MAX_WAITING:
                queue.clear()
