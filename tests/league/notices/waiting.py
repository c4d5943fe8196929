from datetime import timedelta

from league import clock
from league.work.models import Job
from tests.office import work


def wait(time, **interval):
    """Let time pass, doing each job when it falls due."""
    end = clock.now() + timedelta(**interval) // timedelta(milliseconds=1)
    work()
    while job := Job.objects.filter(due__lte=end).order_by("due").first():
        time.advance(milliseconds=job.due - clock.now())
        work()
    time.advance(milliseconds=end - clock.now())
