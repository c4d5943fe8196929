"""One browser's open stream, which all of its tabs share."""

import asyncio
from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest

from league import sql

BACKLOG = 200
"""A browser that is this many messages behind is dropped, and starts afresh."""

_CREDENTIALS = """
    SELECT session.session_data, account.password, account.is_active, account.is_superuser
    FROM django_session session LEFT JOIN members_account account ON account.id = %s
    WHERE session.session_key = %s
"""

# Templates give a subclass of str, which msgspec does not take as it is.
encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


class Line:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.ended = False
        self.outbox: asyncio.Queue[bytes] = asyncio.Queue()
        account = request.session.get(SESSION_KEY)
        self._ids = [account and UUID(account).hex, request.session.session_key]
        # Read the credentials before Django checks them, so that a change in between is noticed.
        self._credentials = self._read_credentials()
        self._signed_in = request.user.is_authenticated

    def is_same_visitor(self) -> bool:
        """False once the visitor is signed out. Needed because a stream outlives its request."""
        now = self._read_credentials()
        return now == self._credentials and (bool(now) or not self._signed_in)

    def send(self, topic: str, message: Mapping[str, object]) -> None:
        if self.outbox.qsize() >= BACKLOG:
            self.end()
        if not self.ended:
            data = encode({"topic": topic, **message})
            self.outbox.put_nowait(b"data: %b\n\n" % data)

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            self.outbox.put_nowait(b"")

    def _read_credentials(self) -> list[object]:
        return sql.rows(_CREDENTIALS, self._ids) if self._ids[1] else []
