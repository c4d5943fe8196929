"""Keeps the log short, and secrets out of it.

A path may hold a token, and an exception's text a hidden card.
"""

import logging
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress
from uuid import UUID

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from league import clock
from league.config.outages import DAMAGED, UNREADABLE, is_outage, remedy
from league.instants import MINUTE, SECOND

logger = logging.getLogger(__name__)


class Discreet(logging.Formatter):
    """Tells of a request by its route, and of an exception by its type and place."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        request, message = getattr(record, "request", None), record.getMessage()
        if isinstance(error, DisallowedHost):
            error = None  # The message names the host, which is all that there is to know.
        elif request is not None and hasattr(request, "resolver_match"):  # Django's, or the API's.
            message = f"{getattr(record, 'status_code', 'Failed')} at {_route(request)}"
        if fault := remedy(error):
            message += f": {fault}"
        elif is_outage(error):
            message += f": the database is unavailable ({_name(error and error.__cause__)})"
        elif error:
            # Celery and asyncio quote the exception in their own message too.
            message = "\n".join([message.replace(repr(error), _name(error)), *_story(error, set())])
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"


class DamageWatch(logging.Handler):
    """Remembers for the health check that a request or a job has met damaged data.

    The check cannot afford to read the whole database, but every such error is logged. It is
    remembered until the process ends, since the remedy begins with stopping the server.
    """

    found: str | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and (fault := remedy(record.exc_info[1])) in (DAMAGED, UNREADABLE):
            DamageWatch.found = fault


class DatabaseTrouble:
    """Tells of a fault that is met every second: at once, now and then, and when it is over."""

    REMIND_AFTER = 15 * MINUTE
    OVER_AFTER = 30 * SECOND
    """A disk that is nearly full takes some writes and not others."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._told: dict[str | None, int] = {}
        """When each cause was last logged."""
        self._first_met = self._last_met = 0

    def met(self, error: BaseException) -> None:
        now, cause = clock.now(), remedy(error)
        with self._lock:
            if not self._told:
                self._first_met = now
            self._last_met = now
            if cause not in self._told:
                logger.error("Work waits for the database", exc_info=error)
            elif now - self._told[cause] >= self.REMIND_AFTER:
                minutes = (now - self._first_met) // MINUTE
                logger.error("Work has waited for %d minutes", minutes, exc_info=error)
            else:
                return
            self._told[cause] = now

    def took_a_write(self) -> None:
        with self._lock:
            is_quiet = clock.now() - self._last_met >= self.OVER_AFTER
            # Damage stays, whatever else can be written.
            if self._told and is_quiet and DAMAGED not in self._told:
                self._told.clear()
                logger.warning("The database works again, and work has resumed.")


database_trouble = DatabaseTrouble()


def _route(request: HttpRequest) -> str:
    with suppress(Resolver404):
        match = request.resolver_match or resolve(request.path_info)
        ids = [str(value) for value in match.kwargs.values() if isinstance(value, UUID | int)]
        return " ".join([str(request.method), f"/{match.route}", *ids])
    return f"{request.method} of an unknown path"


def _story(error: BaseException, told: set[int]) -> Iterator[str]:
    told.add(id(error))
    earlier = [error.__cause__ or (None if error.__suppress_context__ else error.__context__)]
    if isinstance(error, BaseExceptionGroup):
        earlier += error.exceptions
    for each in earlier:
        if each and id(each) not in told:
            yield from _story(each, told)
    place = "".join(traceback.format_tb(error.__traceback__))
    yield f"Traceback (most recent call last):\n{place}{_name(error)}"


def _name(error: BaseException | None) -> str:
    return type(error).__name__
