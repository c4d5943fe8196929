"""Threads of one process that write to one SQLite file."""

import pytest

pytestmark = pytest.mark.faults

COLLECTED_UNDER_THE_LOCK = """
import gc, time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4
from django.db import connection, transaction
from games.records import Record
from league.log import store
from league.log.envelope import SYSTEM, NewEvent

class Knocked(Record, frozen=True):
    pass

def draft():
    tail = store.Tail(stream, "knocked", *store.head(stream))
    return store.draft(tail, [NewEvent(Knocked(), SYSTEM)], 1)

def lose_a_race():
    connection.cursor().execute("PRAGMA busy_timeout=10000")
    late = draft()
    store.commit(draft())
    with suppress(store.Conflict):
        store.commit(late)

gc.disable()
store.append(stream := uuid4(), 0, [NewEvent(Knocked(), SYSTEM)])
with ThreadPoolExecutor(1) as other:
    other.submit(lose_a_race).result()
    with transaction.atomic():
        waiting = other.submit(store.commit, draft())
        time.sleep(0.3)
        gc.collect()
    print(waiting.result()[0].version)
"""


def test_a_writer_that_collects_garbage_does_not_wait_for_one_that_waits_for_it(installation):
    assert installation.python(f"exec({COLLECTED_UNDER_THE_LOCK!r}, {{}})") == "3"
