"""Scheduling, claiming and retrying jobs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import Min, QuerySet

from games.errors import MissingGame
from league import clock, sql
from league.config.logs import database_trouble
from league.config.outages import RETRY_SECONDS, is_outage
from league.instants import MINUTE, SECOND
from league.work.broker import SOON, wake
from league.work.models import Job

logger = logging.getLogger(__name__)

Handler = Callable[[UUID], int | None]
"""Does whatever is due for a subject, and returns when to look again, if ever.

It may run twice, or twice at once, and it runs outside any transaction.
"""

MAX_ATTEMPTS = 10
LEASE = 8 * SECOND
"""How long a claimed job is left alone before its worker is taken for dead.

It is short, since people may be waiting at a table, but outlasts a bot's longest thought. Each
further attempt gets as much again, so a job that is merely long is not overtaken for ever.
"""
SLOW_LEASE = 30 * SECOND
OVERDUE = MINUTE
"""A job that has waited this long has no worker."""
REWAKE = 5 * SECOND
SWEEP_LIMIT = 500
NO_GAME = "its game is not installed"
"""The `error` of a job that waits for a game. It looks again each minute, and is never given up."""

_handlers: dict[str, Handler] = {}
_slow_kinds: set[str] = set()


def handle(kind: str, handler: Handler, *, slow: bool = False) -> None:
    """A `slow` kind waits on something outside, so it runs where it cannot hold up play."""
    _handlers[kind] = handler
    if slow:
        _slow_kinds.add(kind)


def is_slow(subject: UUID) -> bool:
    return Job.objects.filter(subject=subject, kind__in=_slow_kinds).exists()


def waiting_for_games() -> QuerySet[Job]:
    """A job stays among these until it has run with its game, or is scheduled afresh."""
    return Job.objects.filter(error=NO_GAME)


def schedule(kind: str, subject: UUID, due: int) -> None:
    """Ask for a look at the subject, as part of the current transaction."""
    sql.run(
        "INSERT INTO work_job (subject, kind, due, ticket, woken, attempts, error) "
        "VALUES (%s, %s, %s, %s, 0, 0, '') ON CONFLICT (subject) DO UPDATE "
        "SET due = excluded.due, ticket = excluded.ticket, woken = 0, attempts = 0, error = ''",
        [subject.hex, kind, due, uuid4().hex],
    )
    transaction.on_commit(lambda: wake(subject, due))


def sweep() -> None:
    """Send a message for all work that is due, or will be before the next sweep."""
    now = clock.now()
    waiting = Job.objects.filter(due__lte=now + SOON, woken__lte=now - REWAKE).order_by("due")
    if not waiting.exists():
        return
    with transaction.atomic():
        # A locked row is being scheduled afresh. To wait for it could deadlock with a move.
        free = waiting.select_for_update(skip_locked=True)
        found = dict(free.values_list("subject", "due")[:SWEEP_LIMIT])
        Job.objects.filter(subject__in=found).update(woken=now)
    for subject, due in found.items():
        wake(subject, due or now)


def backlog() -> tuple[int, int]:
    """How long the oldest due job has waited, and how many jobs have been given up."""
    now, oldest = clock.now(), Job.objects.aggregate(due=Min("due"))["due"]
    return 0 if oldest is None else max(0, now - oldest), Job.objects.filter(due=None).count()


@contextmanager
def errand(name: str) -> Iterator[None]:
    """One piece of a worker's work. Whatever it leaves undone is still due in the database."""
    try:
        yield
    except Exception as error:
        if is_outage(error):
            database_trouble.met(error)
        else:
            logger.exception("%s was interrupted", name)
    finally:
        _hand_back_connection()


def run(subject: UUID) -> None:
    job = _claim(subject)
    if job is None:
        return
    mine = Job.objects.filter(subject=subject, ticket=job.ticket)
    try:
        again = _handlers[job.kind](subject)
    except MissingGame:
        mine.update(due=clock.now() + MINUTE, attempts=0, error=NO_GAME)
    except Exception as error:
        name, now = type(error).__name__, clock.now()
        if is_outage(error) and job.error == name:
            database_trouble.met(error)
        else:
            logger.exception("%s failed, attempt %d", job, job.attempts)
        if is_outage(error):
            # That is no fault of the job's, so it gets the attempt back.
            _hand_back_connection()
            retry = now + RETRY_SECONDS * SECOND
            mine.update(due=retry, attempts=job.attempts - 1, error=name)
        else:
            retry = now + 2 ** (job.attempts - 1) * SECOND
            mine.update(due=retry if job.attempts < MAX_ATTEMPTS else None, error=name)
    else:
        if again is None:
            mine.delete()
        elif mine.update(due=again, attempts=0, error=""):
            wake(subject, again)


def _hand_back_connection() -> None:
    """The pool checks a connection as it lends it, so the next query gets one that works."""
    if not connection.in_atomic_block:
        connection.close()


def _claim(subject: UUID) -> Job | None:
    now = clock.now()
    job = Job.objects.filter(subject=subject, due__lte=now).first()
    if job is None:
        return None
    unclaimed = Job.objects.filter(subject=subject, ticket=job.ticket)
    if job.attempts >= MAX_ATTEMPTS:
        unclaimed.update(due=None, error="its worker stopped")
        return None
    job.ticket, job.attempts = uuid4(), job.attempts + 1
    lease = SLOW_LEASE if job.kind in _slow_kinds else LEASE * job.attempts
    won = unclaimed.update(ticket=job.ticket, attempts=job.attempts, due=now + lease, woken=0)
    return job if won else None


def retry(job: Job) -> None:
    """Run a job again now, with fresh attempts."""
    schedule(job.kind, job.subject, clock.now())
