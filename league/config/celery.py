"""The Celery app: on Redis when `REDIS_URL` is set, and in this process's memory otherwise."""

import os
import sys

from celery import Celery
from kombu.transport.virtual import Channel

from league.config.environment import redis_url

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
# Django's system checks load every URL, which a worker has no use for.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

_REDIS = redis_url()

# The sweep (`league.work.jobs.sweep`) sends a lost message again, so the broker need not track or
# restore unacknowledged ones. Restoring them to a Redis that is down would end the worker.
Channel.do_restore = False

app = Celery("corner-office", broker=_REDIS or "memory://localhost/", include=["league.work.tasks"])
app.conf.update(
    task_default_queue="corner-office",
    task_ignore_result=True,
    # If the broker is down, give up at once. The job is in the database, and a sweep will send it.
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    broker_transport_options=(
        {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0, "ack_emulation": False}
        if _REDIS
        else {"polling_interval": 0.01}
    ),
    # Otherwise Celery closes the whole database pool before and after every task. Our tasks return
    # their own connection to the pool.
    CELERY_DB_REUSE_MAX=sys.maxsize,
    worker_hijack_root_logger=False,
    beat_scheduler="league.work.beat:Scheduler",
    beat_schedule={"sweep": {"task": "sweep", "schedule": 1.0, "options": {"expires": 5}}},
)
