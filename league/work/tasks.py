"""The only two Celery tasks."""

from uuid import UUID

from league.config.celery import app
from league.work import jobs, slow_jobs, uptime


@app.task(name="sweep")
def sweep() -> None:
    with jobs.errand("The sweep"):
        jobs.sweep()
        uptime.note_work(swept=True)


@app.task(name="run_job")
def run_job(subject: str) -> None:
    job = UUID(subject)
    with jobs.errand(f"Job {job}"):
        if jobs.is_slow(job):
            slow_jobs.run(job)
        else:
            jobs.run(job)
        uptime.note_work(swept=False)
