"""Scheduling, claiming and retrying jobs."""

import logging
import traceback
from collections.abc import Callable
from itertools import takewhile
from uuid import UUID, uuid4

from django.db import transaction

from league import clock, sql
from league.work.broker import wake
from league.work.models import Job

logger = logging.getLogger(__name__)

Handler = Callable[[UUID], int | None]
"""Does whatever is due for a subject, and returns when to look again, if ever.

It may run twice, or twice at once, and it runs outside any transaction.
"""

MAX_ATTEMPTS = 10
LEASE = 30 * clock.SECOND
"""How long a claimed job is left alone before its worker is taken for dead."""
REWAKE = 5 * clock.SECOND
SWEEP_LIMIT = 500

_handlers: dict[str, Handler] = {}
_slow_kinds: set[str] = set()


def handle(kind: str, handler: Handler, *, slow: bool = False) -> None:
    """A `slow` kind waits on something outside, so it runs where it cannot hold up play."""
    _handlers[kind] = handler
    if slow:
        _slow_kinds.add(kind)


def is_slow(subject: UUID) -> bool:
    return Job.objects.filter(subject=subject, kind__in=_slow_kinds).exists()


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
    """Send a message for all due work: the first may have been lost, or never sent."""
    now = clock.now()
    waiting = Job.objects.filter(due__lte=now, woken__lte=now - REWAKE).order_by("due")
    subjects = list(waiting.values_list("subject", flat=True)[:SWEEP_LIMIT])
    if sent := list(takewhile(lambda subject: wake(subject, now), subjects)):
        waiting.filter(subject__in=sent).update(woken=now)


def run(subject: UUID) -> None:
    job = _claim(subject)
    if job is None:
        return
    mine = Job.objects.filter(subject=subject, ticket=job.ticket)
    try:
        again = _handlers[job.kind](subject)
    except Exception as error:
        # An exception's text may quote a hidden card, so only its type and place are kept.
        name = type(error).__name__
        place = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s failed with %s, attempt %d\n%s", job, name, job.attempts, place)
        retry = clock.now() + 2 ** (job.attempts - 1) * clock.SECOND
        mine.update(due=retry if job.attempts < MAX_ATTEMPTS else None, error=name)
    else:
        if again is None:
            mine.delete()
        elif mine.update(due=again, attempts=0, error=""):
            wake(subject, again)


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
    won = unclaimed.update(ticket=job.ticket, attempts=job.attempts, due=now + LEASE, woken=0)
    return job if won else None


def retry(job: Job) -> None:
    """Run a job again now, with fresh attempts."""
    schedule(job.kind, job.subject, clock.now())
