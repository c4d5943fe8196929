"""A heartbeat that shows that this web process can take a move.

It is written once a second, and waits in the same queue as the process's requests.
"""

import asyncio
from typing import Any

from django.db import Error, close_old_connections

from league.config.body_limit import Application
from league.config.handler import in_a_thread
from league.config.logs import database_trouble
from league.config.outages import storage_fault
from league.instants import SECOND
from league.seasons import downtime, scheduler
from league.tables.jobs import wake_clocks
from league.work import uptime

NOTICEABLE = 5 * SECOND
"""An outage this long wakes every table's clock.

After a shorter one, each table catches up when it is next checked, which spares a busy server the
work.
"""

_fault: str | None = None


def with_pulse(application: Application) -> Application:
    """Starts the heartbeat with the server or, without lifespan events, at the first request."""
    pulse: asyncio.Task[None] | None = None

    async def pulsing(scope: Any, receive: Any, send: Any) -> None:
        nonlocal pulse
        if pulse is None or pulse.done():
            pulse = asyncio.create_task(_keep_beating())
        if scope["type"] != "lifespan":
            await application(scope, receive, send)
            return
        await receive()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        pulse.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    return pulsing


def fault() -> str | None:
    """Why this process's last beat could not be written, if it could not."""
    return _fault


async def _keep_beating() -> None:
    global _fault
    while True:
        try:
            await in_a_thread(_beat_and_let_go)
            _fault = None
        except Error as error:
            database_trouble.met(error)
            _fault = (
                storage_fault(error) or f"The database takes no writes ({type(error).__name__})."
            )
        await asyncio.sleep(uptime.BEAT / SECOND)


def _beat_and_let_go() -> None:
    try:
        beat()
    finally:
        close_old_connections()


def beat() -> None:
    outage = uptime.beat()
    if outage >= NOTICEABLE:
        wake_clocks()
    if outage >= downtime.WORTH_COUNTING:
        scheduler.wake_seasons()
