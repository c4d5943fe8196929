"""A whole season through HTTP alone, with nothing but the standard library."""

import json
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

ADMINISTRATOR = """
from league.members.models import Account
from league.members.tokens import issue_token
print(issue_token(Account.objects.create_superuser("administrator")).secret)
"""


def administrator_token(installation):
    """Stands for setting up an installation in a browser and making a token on its page."""
    return installation.python(ADMINISTRATOR)


class Problem(Exception):
    def __init__(self, details):
        super().__init__(details)
        self.status = details["status"]


class Http:
    def __init__(self, url, token):
        self.url, self.token = url, token

    def open(self, path, body=None, method=None, **headers):
        headers |= {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        try:
            return urlopen(
                Request(f"{self.url}/api/v1/{path}", data, headers, method=method), timeout=90
            )
        except HTTPError as error:
            raise Problem(json.load(error)) from None

    def get(self, path):
        with self.open(path) as response:
            return json.load(response)

    def post(self, path, body):
        with self.open(path, body, **{"Idempotency-Key": str(uuid4())}) as response:
            return json.load(response)


class Played(NamedTuple):
    moves: int
    """How many the script made."""
    before: list
    """The standings before the correction."""
    corrected: dict
    standings: list
    champions: list


def play_season(url, token, *, email="ada@example.com", rounds=2, on_step=lambda step: None):
    """Make the league `office` if need be, and in it the season `by-http`, of Ada and three bots.

    `token` is an administrator's. The script plays Ada's seat, reverses the first result and closes
    the season. `on_step` hears `created`, then `opened N` and `played N` for each round, then
    `corrected` and `closed`.
    """
    organiser = Http(url, token)
    if "office" not in [league["slug"] for league in organiser.get("leagues/")["results"]]:
        organiser.post("leagues/", {"slug": "office", "timezone": "UTC"})
    ada = Http(url, organiser.post("me/bots/", {"name": "Ada"})["token"])
    bots = [{"name": name, "bot": "steady"} for name in ("Hal", "Kit", "Max")]
    roster = [{"name": "Ada", "email": email}, *bots]
    new = {"slug": "by-http", "game": "corporate-shuffle", "roster": roster, "rounds": rounds}
    organiser.post("seasons/", new | {"options": {"hands": 1}})
    on_step("created")

    season, moves = "seasons/by-http/", 0
    for number in range(1, rounds + 1):
        organiser.post(f"{season}actions/", {"type": "start" if number == 1 else "open_round"})
        on_step(f"opened {number}")
        (table,) = ada.get(f"{season}rounds/?number={number}")["results"][0]["tables"]
        moves += play_table(ada, table["id"])
        on_step(f"played {number}")

    before = ada.get(f"{season}standings/")
    result = organiser.get(f"{season}results/")["results"][0]
    upside_down = [
        {"player": each["player"], "place": place}
        for place, each in enumerate(reversed(result["places"]), start=1)
    ]
    correction = {"places": upside_down, "reason": "The order was read from the bottom."}
    corrected = organiser.post(f"results/{result['id']}/correct/", correction)
    on_step("corrected")
    champions = organiser.post(f"{season}actions/", {"type": "close"})["champions"]
    on_step("closed")
    return Played(moves, before, corrected, ada.get(f"{season}standings/"), champions)


def play_table(player, table_id):
    """Make the first legal move until the match ends, woken by the stream. Returns how many."""
    path, moves = f"tables/{table_id}/", 0
    table = player.get(path)
    with player.open(f"{path}stream/?after={table['version']}") as stream:
        versions = (int(line[3:]) for line in stream if line.startswith(b"id:"))
        while table["status"] == "playing":
            if table["legal_moves"]:
                move = {"version": table["version"], "move": table["legal_moves"][0]}
                try:
                    table, moves = player.post(f"{path}moves/", move), moves + 1
                    continue
                except Problem as problem:
                    if problem.status != 409:
                        raise
            else:
                next(version for version in versions if version > table["version"])
            table = player.get(path)
    return moves
