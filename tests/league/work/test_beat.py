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
