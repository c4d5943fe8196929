import time

import pytest

from league.work.beat import MAX_WAITING
from tests.installation import wait_until
from tests.servers import Redis

QUEUE = "corner-office"


@pytest.mark.services
@pytest.mark.parametrize(("waiting", "left"), [(MAX_WAITING, MAX_WAITING), (MAX_WAITING + 1, 0)])
def test_messages_do_not_pile_up_while_no_worker_takes_them(installation, waiting, left):
    with Redis(installation.folder) as redis, redis.client() as client:
        client.lpush(QUEUE, *["old"] * waiting)
        installation.env["REDIS_URL"] = redis.url
        installation.start("beat")
        wait_until(lambda: client.lindex(QUEUE, 0) not in (b"old", None))
        assert client.lrange(QUEUE, 0, -1).count(b"old") == left


@pytest.mark.services
def test_an_outage_of_redis_is_logged_when_it_begins_and_when_it_ends(installation):
    with Redis(installation.folder) as redis, redis.client() as client:
        installation.env["REDIS_URL"] = redis.url
        log = installation.start("beat").log
        wait_until(lambda: client.llen(QUEUE))
        redis.stop()
        wait_until(lambda: "Connection refused" in log.read_text())
        time.sleep(3)  # Long enough for two more sweeps to fail.
        redis.start()
        wait_until(lambda: "Redis works again" in log.read_text())
        assert log.read_text().count("Connection refused") == 1
        assert "Traceback" not in log.read_text()
