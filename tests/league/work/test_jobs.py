from uuid import uuid4

import pytest
from django.db import OperationalError

from league.work import jobs
from league.work.models import Job

pytestmark = pytest.mark.django_db


@pytest.fixture
def job(monkeypatch, time):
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


def test_an_outage_however_long_uses_up_no_attempt(job, time):
    def away(subject):
        raise OperationalError

    subject = job(away).subject
    for _ in range(3 * jobs.MAX_ATTEMPTS):
        jobs.run(subject)
        time.advance(seconds=2)
    waiting = Job.objects.get()
    assert (waiting.due, waiting.attempts, waiting.error) == (time.now(), 0, "OperationalError")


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
