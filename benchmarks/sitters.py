"""The two ways to sit at a live table, each making the requests that the real thing makes."""

import html
import json
import re
from collections.abc import Iterator
from random import Random
from threading import Condition
from typing import Any
from uuid import UUID

from django.test import Client as TestClient

from benchmarks.over_http import Client
from league.members.tokens import find_token

_CSRF = "x" * 32
_PATIENCE = 30
"""Seconds. It is longer than a stream's heartbeat."""
_STREAM_PATIENCE = 1.5
"""As in table.js."""


class Program:
    """Follows the API's stream of events, and fetches the table when it is to move."""

    name = "programs"

    def __init__(self, server: Any, table: UUID, token: str) -> None:
        self._server, self._token = server, token
        self._path = f"/api/v1/tables/{table}/"
        self._seen: Any = None

    def versions(self) -> Iterator[int]:
        for line in self._client().get(f"{self._path}stream/"):
            if line.startswith(b"id: "):
                yield int(line[4:])

    def look(self, version: int) -> None:
        self._seen = json.load(self._client().get(self._path))

    def move(self, rng: Random) -> int:
        body = {"version": self._seen["version"], "move": rng.choice(self._seen["legal_moves"])}
        return int(json.loads(self._client().post(f"{self._path}moves/", body))["version"])

    def _client(self) -> Client:
        return Client(self._server, _PATIENCE, Authorization=f"Bearer {self._token}")


class Browser:
    """Is sent the parts of its page that have changed, as table.js is."""

    name = "browsers"

    def __init__(self, server: Any, table: UUID, token: str) -> None:
        signed_in, found = TestClient(), find_token(token)
        assert found
        assert found.account
        signed_in.force_login(found.account)
        self._cookie = f"sessionid={signed_in.cookies['sessionid'].value}; csrftoken={_CSRF}"
        self._server, self._table, self._path = server, table, f"/tables/{table}/"
        self._dock, self._version = "", 0
        self._drawn = Condition()

    def versions(self) -> Iterator[int]:
        for line in self._client().get(f"/stream/?follow=table:{self._table}"):
            if line.startswith(b"data: ") and "parts" in (frame := json.loads(line[6:])):
                yield self._draw(frame)

    def look(self, version: int) -> None:
        """The page holds the legal moves, once it has caught up."""
        if not self._reaches(version, _PATIENCE):
            raise TimeoutError

    def move(self, rng: Random) -> int:
        """A frame holds the whole of a move, so its first version is as good as its last."""
        offers = json.loads(html.unescape(re.findall(r'data-offers="([^"]*)"', self._dock)[0]))
        move, before = json.dumps(rng.choice(offers)["move"]), self._version
        client = self._client(Prefer="return=minimal", X_CSRFToken=_CSRF, X_Live="1")
        client.submit(f"{self._path}move/", version=before, move=move)
        if not self._reaches(before + 1, _STREAM_PATIENCE):
            self._draw(json.load(self._client(Accept="application/json").get(f"{self._path}live/")))
        return before + 1

    def _draw(self, frame: dict[str, Any]) -> int:
        with self._drawn:
            if frame["version"] >= self._version:
                self._dock = frame["parts"].get("dock", self._dock)
                self._version = frame["version"]
            self._drawn.notify_all()
            return self._version

    def _reaches(self, version: int, seconds: float) -> bool:
        with self._drawn:
            return self._drawn.wait_for(lambda: self._version >= version, seconds)

    def _client(self, **headers: str) -> Client:
        return Client(self._server, _PATIENCE, Cookie=self._cookie, **headers)
