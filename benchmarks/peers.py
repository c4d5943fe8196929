"""The peers, each doing the nearest thing that it has to our work."""

import os
from random import Random
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

import pyspiel
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from rlcard.games.doudizhu.game import DoudizhuGame

from benchmarks.measuring import Stopwatch


class Match(Aggregate):
    """Its rules are trivial: it counts cards."""

    def __init__(self) -> None:
        self.played = [0, 0, 0, 0]

    @event("Played")
    def play(self, seat: int, cards: list[str]) -> None:
        self.played[seat] += len(cards)


class EventSourcing:
    """On the same PostgreSQL database as ours, so with the same synchronous commit."""

    def __init__(self, *, cache: bool = False) -> None:
        url = urlsplit(os.environ["DATABASE_URL"])
        env = {
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_DBNAME": url.path.lstrip("/"),
            "POSTGRES_HOST": str(url.hostname),
            "POSTGRES_PORT": str(url.port),
            "POSTGRES_USER": str(url.username),
            "POSTGRES_PASSWORD": "unused",
        }
        self.app: Any = Application(env | ({"AGGREGATE_CACHE_MAXSIZE": "256"} if cache else {}))

    def store(self, events: int) -> UUID:
        match: Any = Match()
        for number in range(events - 1):
            match.play(number % 4, ["7", "7"])
        self.app.save(match)
        return UUID(str(match.id))

    def rebuild(self, match: UUID) -> None:
        self.app.repository.get(match)

    def move(self, match: UUID) -> None:
        loaded = self.app.repository.get(match)
        loaded.play(0, ["7", "7"])
        self.app.save(loaded)


def rlcard(watch: Stopwatch, rng: Random, matches: int) -> None:
    """The bare engine, without the environment that encodes observations."""
    for _ in range(matches):
        with watch.timing(0):
            game = DoudizhuGame()
            state, _ = game.init_game()
            while not game.is_over():
                state, _ = game.step(rng.choice(state["actions"]))
                watch.count += 1


def open_spiel(watch: Stopwatch, rng: Random, matches: int) -> None:
    """Dealing is timed but is not counted as moves, as with ours."""
    game = pyspiel.load_game("dou_dizhu")
    for _ in range(matches):
        with watch.timing(0):
            state = game.new_initial_state()
            while not state.is_terminal():
                watch.count += not state.is_chance_node()
                state.apply_action(rng.choice(state.legal_actions()))
