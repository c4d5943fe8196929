"""The two ways to sit at a live table, each making the requests that the real thing makes."""

import html
import json
import re
from collections.abc import Iterator
from random import Random
from typing import Any
from uuid import UUID

from django.test import Client as TestClient

from benchmarks.over_http import Client
from league.members.tokens import find_token
from tests.installation import wait_until

_CSRF = "x" * 32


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
        return Client(self._server, Authorization=f"Bearer {self._token}")


class Browser:
    """Hears of a new version, and has the server draw the table again, as table.js does."""

    name = "browsers"

    def __init__(self, server: Any, table: UUID, token: str) -> None:
        signed_in, found = TestClient(), find_token(token)
        assert found
        assert found.account
        signed_in.force_login(found.account)
        self._cookie = f"sessionid={signed_in.cookies['sessionid'].value}; csrftoken={_CSRF}"
        self._server, self._path = server, f"/tables/{table}/"
        self._page, self._version = "", 0
        self._kept_open = self._client()

    def versions(self) -> Iterator[int]:
        for line in self._client().get(f"{self._path}stream/"):
            if line.startswith(b"data: ") and int(line[6:]) > self._version:
                yield self._draw(self._kept_open.get(f"{self._path}live/").read())

    def look(self, version: int) -> None:
        """The page holds the legal moves, once it has caught up."""
        wait_until(lambda: self._version >= version)

    def move(self, rng: Random) -> int:
        offers = json.loads(html.unescape(re.findall(r'data-offers="([^"]*)"', self._page)[0]))
        move = json.dumps(rng.choice(offers)["move"])
        page = self._client().submit(f"{self._path}move/", version=self._version, move=move)
        return self._draw(page)

    def _draw(self, content: bytes) -> int:
        self._page = content.decode()
        self._version = int(re.findall(r'data-version="(\d+)"', self._page)[0])
        return self._version

    def _client(self) -> Client:
        return Client(self._server, Cookie=self._cookie, X_CSRFToken=_CSRF, X_Live="1")
