"""A small season whose people play over HTTP, as a careful client would, through any fault."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import count
from typing import NamedTuple
from uuid import uuid4

from tests.installation import wait_until

PEOPLE = ("Ann", "Bo")
BOTS = dict.fromkeys(("Hal", "Max", "Ned", "Oz", "Pip", "Sam"), "steady") | {"Kit": "random"}
ROUNDS, TABLES = 2, 2
"""The nine players make a table of four and a table of five."""

_ACCOUNTS = f"""
import json
from league.members.leagues import league_or_new
from league.members.models import Account
from league.members.players import Directory, save_players
from league.members.tokens import issue_api_token, issue_token
(league := league_or_new("office", "UTC")).save()
people = list(map(Directory(league).add, {PEOPLE}))
save_players(people)
tokens = {{player.name: issue_api_token(player) for player in people}}
tokens["organiser"] = issue_token(Account.objects.create_superuser("organiser")).secret
ids = {{player.name: str(player.id) for player in people}}
print(json.dumps([tokens, ids]))
"""


class Reply(NamedTuple):
    status: int
    text: str
    headers: dict

    @property
    def json(self):
        return json.loads(self.text)


class Acknowledged(NamedTuple):
    table: str
    player: str
    move: dict
    seen: int
    """The table's version when the move was chosen."""
    answered: int
    """Its version in the answer."""


def request(port, path, body=None, headers=()):
    with closing(HTTPConnection("127.0.0.1", port, timeout=90)) as connection:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, path, data, {"Content-Type": "application/json"} | dict(headers))
        reply = connection.getresponse()
        return Reply(reply.status, reply.read().decode(), dict(reply.headers))


class Office:
    """A league whose people have tokens, and the ports of the web processes that they use."""

    def __init__(self, installation):
        self.installation, self.ports = installation, []
        self.tokens, self.ids = json.loads(installation.python(f"exec({_ACCOUNTS!r}, {{}})"))


class Season:
    """Inside the block, its people play for as long as `allow` lets them."""

    def __init__(self, office):
        self.office, self.slug = office, f"season-{uuid4().hex[:8]}"
        self.acknowledged = []
        self.repeated = []
        """For each move that was sent again, why: a 503, or None for no answer at all."""
        self._allowed, self._turn, self._over = 0, count(), threading.Event()
        self._settled_in, self._finished = set(), set()

    def __enter__(self):
        roster = [{"name": name} for name in PEOPLE]
        roster += [{"name": name, "bot": bot} for name, bot in BOTS.items()]
        # The clock opens each round, and never runs out on anybody.
        times = {"starts": "now", "every": "4s", "deadline": "1d", "move_seconds": 3600}
        game = {"game": "corporate-shuffle", "options": {"hands": 1}, "rounds": ROUNDS}
        made = self.call(
            "organiser", "seasons/", {"slug": self.slug, "roster": roster} | times | game
        )
        assert made.status == 201, made.text
        rounds = self.get(f"seasons/{self.slug}/rounds/")["results"]
        self.tables = {table["id"]: table["players"] for r in rounds for table in r["tables"]}
        self._hands_on = {table: threading.Lock() for table in self.tables}
        self._threads = ThreadPoolExecutor(len(self.tables))
        self._clients = [self._threads.submit(self._play, table) for table in self.tables]
        return self

    def __exit__(self, kind, *_):
        self._over.set()
        self._threads.shutdown()
        if kind is None:
            for client in self._clients:
                client.result()

    def allow(self, moves):
        """Let the people make about that many more moves, and return at once."""
        self._allowed = len(self.acknowledged) + moves

    def play(self, moves):
        """Return once they have made them, and have put their cards down."""
        self.allow(moves)
        self.until(lambda: len(self.acknowledged) >= self._allowed)
        for lock in self._hands_on.values():
            with lock:
                pass

    def finish(self):
        """The fault is behind us, and the season is not: nothing but play happens from here."""
        before = len(self.acknowledged)
        self.allow(10_000)
        self.until(lambda: all(client.done() for client in self._clients))
        self.until(lambda: self.get(f"seasons/{self.slug}/results/")["count"] >= len(self.tables))
        assert 0 < before < len(self.acknowledged), "the fault did not strike in mid-season"

    def until(self, condition):
        def or_somebody_failed():
            for client in self._clients:
                if client.done():
                    client.result()
            return condition()

        return wait_until(or_somebody_failed)

    def turn(self):
        """Wait until a table waits for people alone, and return a name and that person's view."""

        def at_rest():
            for name, table in filter(None, map(self._turn_at, self.tables)):
                if all(table["players"][seat] in PEOPLE for seat in table["view"]["to_act"]):
                    return name, table
            return None

        return self.until(at_rest)

    def move(self, name, table, choice=0, key=None):
        # A client passes for itself, so that each move in a person's name is one that it sent.
        if (name, table["id"]) not in self._settled_in:
            wish = {"type": "auto_pass", "when_forced": False}
            assert self.call(name, f"tables/{table['id']}/actions/", wish).status == 200
            self._settled_in.add((name, table["id"]))
        # Shedding the most cards keeps the hand short.
        moves = sorted(table["legal_moves"], key=lambda move: -len(move.get("cards", ())))
        move = moves[choice % len(moves)]
        body = {"version": table["version"], "move": move}
        reply = self.call(name, f"tables/{table['id']}/moves/", body, key or uuid4().hex)
        assert reply.status in (200, 409), reply.text
        if reply.status == 200:
            versions = table["version"], reply.json["version"]
            made = Acknowledged(table["id"], self.office.ids[name], move, *versions)
            self.acknowledged.append(made)
        return reply

    def get(self, path, name="organiser"):
        reply = self.call(name, path)
        assert reply.status == 200, reply.text
        return reply.json

    def call(self, name, path, body=None, key=None):
        """Asks the web processes in turn, until one answers with anything but 503."""
        headers = {"Authorization": f"Bearer {self.office.tokens[name]}"}
        headers |= {"Idempotency-Key": key} if key else {}
        give_up = time.monotonic() + 90
        while True:
            port = self.office.ports[next(self._turn) % len(self.office.ports)]
            try:
                reply = request(port, f"/api/v1/{path}", body, headers)
            except (OSError, HTTPException):
                reply = None
            if reply and reply.status != 503:
                return reply
            if key:
                self.repeated.append(reply and reply.status)
            assert time.monotonic() < give_up, f"no answer to {path}"
            time.sleep(0.1)

    def _people_at(self, table_id):
        return [name for name in self.tables[table_id] if name in PEOPLE]

    def _turn_at(self, table_id):
        for name in self._people_at(table_id):
            table = self.get(f"tables/{table_id}/", name)
            if table["legal_moves"]:
                return name, table
            if table["status"] == "finished":
                self._finished.add(table_id)
        return None

    def _play(self, table_id):
        pause = 0
        while self._people_at(table_id) and not self._over.wait(pause):
            pause = min(pause * 1.5 + 0.02, 0.5)
            with self._hands_on[table_id]:
                if table_id in self._finished:
                    return
                if len(self.acknowledged) < self._allowed and (turn := self._turn_at(table_id)):
                    self.move(*turn)
                    pause = 0.03
