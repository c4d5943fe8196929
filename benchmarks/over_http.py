"""Requests to one web process, one at a time on a connection that is kept open."""

import json
import sys
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPResponse
from typing import Any
from uuid import uuid4

from benchmarks import stage
from benchmarks.measuring import Finding, Rig, Stopwatch, race
from tests.installation import ROOT, Installation

MOVES = 200


class Client:
    def __init__(self, server: Any) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port)

    def send(self, path: str, body: object = None, token: str = "") -> bytes:
        return self.open(path, body, token).read()

    def open(self, path: str, body: object = None, token: str = "") -> HTTPResponse:
        """A GET, or with a body a POST."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        if body is None:
            self._connection.request("GET", path, headers=headers)
        else:
            headers |= {"Content-Type": "application/json", "Idempotency-Key": str(uuid4())}
            self._connection.request("POST", path, json.dumps(body).encode(), headers)
        reply = self._connection.getresponse()
        if reply.status != 200:
            raise OSError(f"{path} answered {reply.status}: {reply.read()[:300]!r}")
        return reply


def move(rig: Rig) -> Iterator[Finding]:
    def ours(watch: Stopwatch) -> None:
        [table], client = stage.open_tables(1), Client(server)
        for turn in stage.turns(table.id, MOVES):
            body = {"version": turn.version, "move": turn.move}
            with watch.timing():
                client.send(f"/api/v1/tables/{table.id}/moves/", body, table.tokens[turn.seat])

    def theirs(watch: Stopwatch) -> None:
        client = Client(bare_server)
        for _ in range(MOVES):
            with watch.timing():
                client.send("/rows/", {"version": 1, "move": {"type": "pass"}})

    installation = rig.installation
    with Installation(installation.folder, [sys.executable, "-m", "benchmarks.bare"]) as bare:
        bare.env = installation.env | {"PYTHONPATH": str(ROOT)}
        server, bare_server = installation.serve(), bare.serve(command="bare")
        result = race({"ours": ours, "bare DRF": theirs}, 7)
    yield result.finding("Moves over HTTP, to one web process", 0.5)
