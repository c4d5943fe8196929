"""Records when the whole service ran, so that no clock and no season counts an outage.

It runs while some web process answers and work is being done. The web processes keep the record,
since a worker cannot tell whether they could take a move. Workers only leave a sign of life.

Nobody is timed out until the service has run after their time ended. So a time-out can come a
second late, and there are none during an outage.
"""

from django.conf import settings

from league import clock
from league.config.logs import database_trouble
from league.instants import MINUTE, SECOND
from league.work.models import Uptime

BEAT = SECOND
PATIENCE = 2500
"""A longer gap between a web process's beats is an outage."""
WORKER_BEAT = 10 * SECOND
WORKER_PATIENCE = 5 * MINUTE
"""If no worker finishes anything for this long, all of that time is an outage."""
KEPT_FOR = 90 * 24 * 60 * MINUTE


def beat() -> int:
    """Note that a web process is answering. Returns the length of the outage that this ends."""
    now, last = clock.now(), latest()
    if last and (stopped := _work_stopped_at(last, now)):
        until = max(last.since, min(last.until, stopped))
        # A worker may have come back since the row was read.
        Uptime.objects.filter(pk=last.pk, worked=stopped).update(until=until, answered=now)
    elif last and now - last.until <= PATIENCE:
        Uptime.objects.filter(pk=last.pk, until__lt=now).update(until=now)
    else:
        return _start_a_stretch(last, now)
    database_trouble.took_a_write()
    return 0


def note_work(*, swept: bool) -> None:
    """Any job shows that a worker is there, which may be too busy to get to a sweep in time.

    Only a sweep ends an outage. Without beat, some jobs still run, but none that has to wait.
    """
    now, last = clock.now(), latest()
    if last is None or now - (last.worked or 0) < WORKER_BEAT:
        return
    if swept or not _work_stopped_at(last, now):
        Uptime.objects.filter(pk=last.pk).update(worked=now)
        database_trouble.took_a_write()


def latest() -> Uptime | None:
    """None where no web process has ever run."""
    return Uptime.objects.order_by("down_since").last()


def outages(after: int) -> list[tuple[int, int]]:
    """The start and end of each outage that has ended since then, in order."""
    ended = Uptime.objects.filter(since__gt=after, down_since__gt=0).order_by("down_since")
    return list(ended.values_list("down_since", "since"))


def _work_stopped_at(last: Uptime, now: int) -> int | None:
    return last.worked if last.worked and now - last.worked >= WORKER_PATIENCE else None


def _start_a_stretch(last: Uptime | None, now: int) -> int:
    down_since, worked = (last.until, last.worked) if last else (0, None)
    if worked is None and settings.REDIS_URL:
        worked = now  # The worker is a process of its own, which may never be started.
    stretch = {"since": now, "until": now, "worked": worked}
    _, first = Uptime.objects.get_or_create(pk=down_since, defaults=stretch)
    Uptime.objects.filter(until__lt=now - KEPT_FOR).delete()
    return now - down_since if first and last else 0
