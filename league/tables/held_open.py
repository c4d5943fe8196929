"""Responses that stay open, such as streams and long polls, and how many a visitor may have."""

import threading
from collections.abc import AsyncIterator
from weakref import WeakKeyDictionary

from django.http import HttpRequest, StreamingHttpResponse

from league.errors import Refusal

MOST_FOR_AN_ACCOUNT = 100
MOST_FOR_AN_ADDRESS = 250
"""For visitors who are not signed in. A whole office may watch from behind one address."""
RETRY_SECONDS = 15

_open: dict[str, WeakKeyDictionary["HeldOpen", int]] = {}
"""Each visitor's open responses. The keys are weak, so one dropped unsent stops counting."""
_lock = threading.Lock()


class TooManyOpen(Refusal):
    code = "too-many-open"


class HeldOpen(StreamingHttpResponse):
    """A response that counts against its visitor's limit, once for each thing that it follows."""

    def __init__(
        self, request: HttpRequest, body: AsyncIterator[bytes], content_type: str, count: int = 1
    ) -> None:
        # The header stops nginx from buffering the stream.
        super().__init__(body, content_type, headers={"X-Accel-Buffering": "no"})
        if request.user.is_authenticated:
            self._visitor, most, whose = str(request.user.pk), MOST_FOR_AN_ACCOUNT, "An account"
        else:
            self._visitor = request.META.get("REMOTE_ADDR", "")
            most, whose = MOST_FOR_AN_ADDRESS, "Without signing in, an address"
        with _lock:
            theirs = _open.setdefault(self._visitor, WeakKeyDictionary())
            if sum(theirs.values()) + count > most:
                raise TooManyOpen(
                    f"{whose} may have {most} streams and long polls open at once. Close some."
                )
            theirs[self] = count

    def close(self) -> None:
        with _lock:
            if (theirs := _open.get(self._visitor)) is not None:
                theirs.pop(self, None)
                if not theirs:
                    del _open[self._visitor]
        super().close()
