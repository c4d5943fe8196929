"""Many live tables at once: how long a move takes to reach the other seats' streams."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from random import Random
from threading import Thread
from typing import Any
from uuid import UUID

from benchmarks import stage
from benchmarks.measuring import Finding, Rig, p95
from benchmarks.over_http import Client
from league.tables.loading import load
from league.tables.moves import choose_passing

TABLES = 50
SEATS = range(4)
MOVES = 30
EVERY = 2.0
AIM = 200


class Crowd:
    def __init__(self) -> None:
        self.heard: dict[tuple[UUID, int, int], float] = {}
        """By table, seat and version, when the event arrived."""
        self.sent: list[tuple[UUID, int, int, float]] = []
        """Each move's table, seat and last version, and when its request began."""
        self.errors: list[object] = []

    def listen(self, server: Any, table: stage.Seated, seat: int) -> None:
        with suppress(OSError, HTTPException):
            path = f"/api/v1/tables/{table.id}/stream/"
            for line in Client(server).open(path, token=table.tokens[seat]):
                if line.startswith(b"id: "):
                    self.heard[table.id, seat, int(line[4:])] = time.perf_counter()
        self.errors.append("a stream ended")

    def play(self, server: Any, table: stage.Seated, start: float) -> None:
        """Like any client, the mover first fetches the table for its legal moves."""
        rng, seat, path = Random(0), 0, f"/api/v1/tables/{table.id}/"
        for number in range(MOVES):
            time.sleep(max(0, start + number * EVERY - time.perf_counter()))
            client, token = Client(server), table.tokens[seat]
            try:
                seen = json.loads(client.send(path, token=token))
                body = {"version": seen["version"], "move": rng.choice(seen["legal_moves"])}
                began = time.perf_counter()
                after = json.loads(client.send(f"{path}moves/", body, token))
            except (OSError, HTTPException, IndexError) as error:
                self.errors.append(error)
            else:
                self.sent.append((table.id, seat, after["version"], began))
                seat = after["to_act"][0]

    def delays(self) -> list[float]:
        """For each move, until the last of the other seats had it."""
        return [
            max(self.heard.get((table, n, version), float("inf")) for n in SEATS if n != seat)
            - began
            for table, seat, version, began in self.sent
        ]


def live_tables(rig: Rig) -> Iterator[Finding]:
    """Every table has streams on both web processes, so each move has to cross between them."""
    tables, crowd, rng = stage.open_tables(TABLES), Crowd(), Random(0)
    rig.installation.start("worker", "--concurrency", 1)
    rig.installation.start("beat")
    servers = [rig.installation.serve(), rig.installation.serve()]
    for table in tables:
        for seat, sitter in enumerate(load(table.id).seats):
            # So that every move is a client's, and can be timed from its request.
            choose_passing(table.id, [sitter.player], when_forced=False)
            Thread(target=crowd.listen, args=[servers[seat % 2], table, seat], daemon=True).start()
    while len({key[:2] for key in list(crowd.heard)}) + len(crowd.errors) < TABLES * len(SEATS):
        time.sleep(0.1)
    start = time.perf_counter() + 1
    players = [
        Thread(target=crowd.play, args=[servers[n % 2], table, start + rng.uniform(0, EVERY)])
        for n, table in enumerate(tables)
    ]
    for player in players:
        player.start()
    for player in players:
        player.join()
    time.sleep(EVERY)
    delay, errors = p95(crowd.delays()), len(crowd.errors)
    yield Finding(
        f"{TABLES} live tables, {TABLES * len(SEATS)} streams, a move every {EVERY:g} s at each",
        f"95% of {len(crowd.sent):,} reach the other seats in {delay:.0f} ms; {errors} errors",
        "",
        f"{AIM} ms; no error",
        delay <= AIM and not errors,
    )
