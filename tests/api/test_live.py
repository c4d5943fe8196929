"""Scripts and bots against a real server."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.http_season import Http, Problem, administrator_token, play_season
from tests.installation import ROOT, Installation, wait_until


@pytest.fixture(scope="module")
def admin(tmp_path_factory, migrated_home):
    with Installation(tmp_path_factory.mktemp("live")) as installation:
        shutil.copytree(migrated_home, installation.home)
        token = administrator_token(installation)
        server = installation.serve()
        admin = Http(server.url, token)
        admin.post("leagues/", {"slug": "office", "timezone": "UTC"})
        yield admin
        assert "Traceback" not in server.log.read_text()


def register(admin, name):
    return Http(admin.url, admin.post("me/bots/", {"name": name})["token"])


def start_match(admin, slug, names, **settings):
    bots = [{"name": name, "bot": "steady"} for name in ("Hal", "Kit", "Max")]
    roster = [*names, *bots][:4]
    new = {"slug": slug, "game": "corporate-shuffle", "roster": roster, "rounds": 1}
    admin.post("seasons/", new | {"options": {"hands": 1}} | settings)
    admin.post(f"seasons/{slug}/actions/", {"type": "start"})
    return admin.get(f"seasons/{slug}/rounds/")["results"][0]["tables"][0]["id"]


def streamed(caller, table, **headers):
    with caller.open(f"tables/{table}/stream/", Accept="text/event-stream", **headers) as stream:
        yield from (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))


def test_a_script_creates_plays_and_corrects_a_season_by_http_alone(admin):
    played = play_season(admin.url, admin.token, rounds=1)
    assert played.moves > 0
    assert [row["played"] for row in played.standings] == [1] * 4
    order = [row["player"] for row in played.standings]
    assert order == [row["player"] for row in reversed(played.before)]
    assert played.champions == order[:1]


def test_the_bot_in_the_manual_plays_a_whole_match(admin, tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    (tmp_path / "bot.py").write_text(source)
    command = [sys.executable, "-IS", tmp_path / "bot.py", admin.url, register(admin, "Doc").token]
    with subprocess.Popen(command) as bot:
        try:
            table = start_match(admin, "manual", ["Doc"])
            events = list(streamed(admin, table))
            assert bot.poll() is None
        finally:
            bot.kill()
    assert [event["version"] for event in events] == list(range(1, len(events) + 1))
    assert events[-1]["type"] == "table_finished"
    assert {event["actor"] for event in events} == {"system", "bot", "person"}
    assert "timed_out" not in [event["type"] for event in events]
    resumed = streamed(admin, table, **{"Last-Event-ID": str(len(events) - 2)})
    assert [event["version"] for event in resumed] == [len(events) - 1, len(events)]


def test_a_silent_bot_is_timed_out_and_a_stand_in_finishes_for_it(admin):
    silent = register(admin, "Mute")
    table = start_match(admin, "silent", ["Mute"], move_seconds=1)
    silent.post(f"tables/{table}/actions/", {"type": "check_in"})
    assert "timed_out" in [event["type"] for event in streamed(admin, table)]
    places = admin.get(f"results/{table}/")["places"]
    assert [each["player"] for each in places if each["status"] == "forfeit"] == ["Mute"]


def test_a_long_poll_comes_back_empty_or_as_soon_as_there_is_a_turn(admin):
    waiter = register(admin, "Waiter")
    assert waiter.get("me/turns/?wait=1")["results"] == []
    with waiter.open("me/turns/?wait=60") as held:
        table = start_match(admin, "polled", ["Waiter"])
        assert [turn["table"] for turn in json.load(held)["results"]] == [table]


def test_a_stream_ends_when_its_token_is_revoked(admin):
    bot = admin.post("me/bots/", {"name": "Gone"})
    table = start_match(admin, "revoked", ["Gone"])
    events = streamed(Http(admin.url, bot["token"]), table)
    next(events)
    admin.post(f"me/bots/{bot['id']}/token/", {})
    admin.post("seasons/revoked/actions/", {"type": "stand_ins", "table": table})
    assert "stand_in_seated" not in [event["type"] for event in events]
    wait_until(lambda: admin.get(f"tables/{table}/")["status"] == "finished")


def test_of_racing_repeats_only_one_is_carried_out(admin):
    def create(_):
        try:
            with admin.open("me/tokens/", {"label": "raced"}, **{"Idempotency-Key": "k"}) as reply:
                return reply.status
        except Problem as problem:
            return problem.status

    with ThreadPoolExecutor(8) as pool:
        assert {201} <= set(pool.map(create, range(8))) <= {201, 409}
    assert [row["label"] for row in admin.get("me/tokens/")["results"]].count("raced") == 1


@pytest.mark.browser
def test_the_browser_of_the_document_works_offline_under_the_csp(admin, chromium):
    complaints, addresses = [], []
    with chromium.new_page() as page:
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("request", lambda request: addresses.append(request.url))
        page.goto(f"{admin.url}/api/v1/docs/")
        page.click("#operations-games-list_games .opblock-summary-control")
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        assert "pass-the-buck" in page.locator(".live-responses-table").inner_text()
    assert complaints == []
    assert [each for each in addresses if not each.startswith((admin.url, "data:"))] == []
