"""The only two Celery tasks."""

from uuid import UUID

from league.config.celery import app
from league.work import jobs


@app.task(name="sweep")
def sweep() -> None:
    jobs.sweep()


@app.task(name="run_job")
def run_job(subject: str) -> None:
    jobs.run(UUID(subject))
