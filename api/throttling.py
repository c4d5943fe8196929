"""A limit on requests that a bot cannot reach by playing, however fast its machine is."""

import threading

from cachetools import LRUCache
from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from league import clock
from league.instants import MINUTE, SECOND

_counts: LRUCache[str, tuple[int, int]] = LRUCache(maxsize=10_000)
"""For each caller of this process: the current minute, and their number of requests in it."""
_lock = threading.Lock()


class RequestsAMinute(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        caller, now = str(request.user.pk or self.get_ident(request)), clock.now() // MINUTE
        with _lock:
            minute, count = _counts.get(caller, (now, 0))
            count = count + 1 if minute == now else 1
            _counts[caller] = now, count
        return not settings.API_RATE or count <= settings.API_RATE

    def wait(self) -> float:
        return (MINUTE - clock.now() % MINUTE) / SECOND


def forgive(account: object) -> None:
    """Reset the caller's count. It is called for each accepted move."""
    with _lock:
        _counts.pop(str(account), None)
