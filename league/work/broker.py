"""Sends the hint that a job is due. Losing one costs a second or so, never any work."""

import logging
import threading
from uuid import UUID

from django.conf import settings
from kombu.exceptions import OperationalError

from league import clock
from league.config.celery import app
from league.errors import Refusal

logger = logging.getLogger(__name__)

SOON = 5 * clock.SECOND
"""Later work is left to the sweep: Redis redelivers a message that is held back for long."""

local_worker = threading.Event()
"""Set while this process runs a worker. Nobody else can hear the in-memory broker."""


def workers_listening() -> bool:
    """Whether some other process would pick up a message."""
    if not settings.REDIS_URL:
        return False
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            return bool(app.control.ping(timeout=2, limit=1, connection=connection))
    except OperationalError as error:
        raise Refusal(f"Redis cannot be reached at REDIS_URL: {error}") from None


def wake(subject: UUID, due: int) -> bool:
    """Returns whether a message was sent. It never raises: the caller has already committed."""
    wait = due - clock.now()
    if wait > SOON or not (settings.REDIS_URL or local_worker.is_set()):
        return False
    try:
        app.send_task(
            "run_job", [str(subject)], countdown=(wait + 1) / clock.SECOND if wait > 0 else None
        )
    except OperationalError:
        logger.warning("The broker cannot be reached; work waits in the database.")
        return False
    return True
