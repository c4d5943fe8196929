"""A real Celery worker and beat, as threads of this process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery.beat import Service
from celery.worker import state

from league.config.celery import app
from league.work.broker import local_worker

THREADS = 3
"""More than one, so that a table whose bot is thinking does not keep the others waiting."""


@contextmanager
def embedded_celery() -> Iterator[None]:
    """Work through due jobs until the block ends, then let the job in hand finish."""
    app.loader.import_default_modules()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=THREADS,
        # Unlimited: off an event loop, a full prefetch window is only refilled every two seconds.
        prefetch_multiplier=0,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    threads = [
        threading.Thread(target=worker.start, name="worker", daemon=True),
        threading.Thread(target=beat.start, name="beat", daemon=True),
    ]
    local_worker.set()
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        local_worker.clear()
        beat.stop()
        state.should_stop = 0  # type: ignore[assignment]
        # The worker looks at that flag only between messages, so it is sent one.
        app.send_task("sweep")
        threads[0].join(timeout=10)
        state.should_stop = None
