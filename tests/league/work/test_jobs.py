import sqlite3
from uuid import uuid4

import pytest
from django.db import OperationalError, connection, transaction

from league.config.logs import database_trouble
from league.config.outages import FULL
from league.work import jobs, tasks, uptime
from league.work.models import Job

pytestmark = pytest.mark.django_db


@pytest.fixture
def job(monkeypatch, time):
    database_trouble.__init__()

    def make(handler):
        monkeypatch.setitem(jobs._handlers, kind := uuid4().hex[:8], handler)
        jobs.schedule(kind, subject := uuid4(), time.now())
        return Job.objects.get(subject=subject)

    return make


def test_a_message_delivered_twice_runs_the_job_once(job):
    runs = []
    subject = job(runs.append).subject
    jobs.run(subject)
    jobs.run(subject)
    assert runs == [subject]
    assert not Job.objects.exists()


def test_a_job_waits_for_the_time_that_it_asked_for(job, time):
    runs = []
    subject = job(lambda subject: runs.append(time.now()) or time.now() + 5000).subject
    for _ in range(6):
        jobs.run(subject)
        time.advance(seconds=1)
    assert [run - runs[0] for run in runs] == [0, 5000]


def test_a_request_made_during_a_run_is_not_lost(job, time):
    made = job(lambda subject: jobs.schedule(made.kind, subject, time.now()))
    jobs.run(made.subject)
    assert Job.objects.get().due == time.now()


def test_a_failing_job_backs_off_gives_up_and_never_logs_its_message(job, time, log):
    secret = "holds " + "wild"

    def fail(subject):
        raise ValueError(secret)

    made, waits = job(fail), []
    while (due := Job.objects.get().due) is not None:
        waits.append((due - time.now()) // 1000)
        time.advance(seconds=waits[-1])
        jobs.run(made.subject)
    assert waits == [0, 1, 2, 4, 8, 16, 32, 64, 128, 256]
    assert Job.objects.get().error == "ValueError"
    assert "ValueError" in log()
    assert secret not in log()
    jobs.retry(made)
    assert Job.objects.filter(due=time.now(), attempts=0, error="").exists()


def test_an_outage_however_long_uses_up_no_attempt(job, time, log):
    def away(subject):
        raise OperationalError

    subject = job(away).subject
    for _ in range(3 * jobs.MAX_ATTEMPTS):
        jobs.run(subject)
        time.advance(seconds=2)
    waiting = Job.objects.get()
    assert (waiting.due, waiting.attempts, waiting.error) == (time.now(), 0, "OperationalError")
    assert len(log().splitlines()) == 2


def test_a_full_disk_is_logged_once_then_now_and_then_and_when_it_is_over(job, time, log):
    def full(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            cause = sqlite3.OperationalError()
            cause.sqlite_errorname = "SQLITE_FULL"
            raise OperationalError from cause
        return execute(sql, *rest)

    def work_for(seconds):
        for _ in range(seconds // 10):
            time.advance(seconds=10)
            # A failed write would otherwise spoil the test's own transaction.
            with transaction.atomic():
                tasks.sweep()
            with transaction.atomic():
                tasks.run_job(str(subject))

    uptime.beat()
    subject = job(lambda subject: time.now() + 1).subject
    for _ in range(2):
        # A little room now and then is not the end of it.
        with connection.execute_wrapper(full):
            work_for(10 * 60)
        work_for(20)
    work_for(60)
    assert [line.split(": ", 1)[1] for line in log().splitlines()] == [
        f"Work waits for the database: {FULL}",
        f"Work has waited for 15 minutes: {FULL}",
        "The database works again, and work has resumed.",
    ]


def test_a_job_that_outlasts_its_lease_gets_a_longer_one(job, time):
    leases = []

    def outlast(subject):
        leases.append(Job.objects.get().due - time.now())
        time.advance(milliseconds=leases[-1])
        if len(leases) < 3:
            jobs.run(subject)

    jobs.run(job(outlast).subject)
    assert leases == [8000, 16_000, 24_000]
    assert not Job.objects.exists()


def test_the_job_of_a_dead_worker_is_taken_up_after_its_lease(job, time):
    runs = []

    def die_once(subject):
        runs.append(subject)
        if len(runs) == 1:
            raise SystemExit

    subject = job(die_once).subject
    with pytest.raises(SystemExit):
        jobs.run(subject)
    jobs.run(subject)
    assert len(runs) == 1
    time.advance(milliseconds=jobs.LEASE)
    jobs.run(subject)
    assert len(runs) == 2


def test_the_sweep_sends_ahead_for_work_that_falls_due_before_the_next(job, time, monkeypatch):
    sent, soon = [], job(print)
    jobs.schedule(soon.kind, soon.subject, due := time.now() + 1500)
    monkeypatch.setattr(jobs, "wake", lambda *hint: sent.append(hint))
    jobs.sweep()
    assert sent == []
    time.advance(seconds=1)
    jobs.sweep()
    assert sent == [(soon.subject, due)]


def test_the_sweep_sends_for_due_work_again_only_after_a_while(job, time, monkeypatch):
    sent = []
    due, later = job(print), job(print)
    jobs.schedule(later.kind, later.subject, time.now() + 60_000)
    monkeypatch.setattr(jobs, "wake", lambda subject, when: sent.append(subject))
    jobs.sweep()
    jobs.sweep()
    assert sent == [due.subject]
    time.advance(milliseconds=jobs.REWAKE)
    jobs.sweep()
    assert sent == [due.subject] * 2
