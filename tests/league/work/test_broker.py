import threading
from queue import SimpleQueue
from uuid import uuid4

from league import clock
from league.work import broker
from tests.installation import wait_until


def test_waking_neither_waits_for_a_hung_redis_nor_minds_a_dead_one(settings, monkeypatch, log):
    hung, given_up, sent = threading.Event(), threading.Event(), SimpleQueue()

    def send_task(name, arguments, countdown):
        if not hung.is_set():
            hung.set()
            given_up.wait(60)
            raise TimeoutError
        sent.put(arguments[0])

    settings.REDIS_URL = "redis://127.0.0.1"
    monkeypatch.setattr(broker.app, "send_task", send_task)
    broker.wake(uuid4(), clock.now())
    assert hung.wait(60)
    broker.wake(uuid4(), clock.now())
    assert not log()

    given_up.set()
    wait_until(lambda: "Redis cannot be reached" in log())
    broker.wake(later := uuid4(), clock.now())
    assert sent.get(timeout=60) == str(later)
