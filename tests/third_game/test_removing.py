"""A league goes on when one of its games is uninstalled, and finds all as it was on its return."""

import json
import re
from contextlib import contextmanager
from html import unescape
from io import BytesIO

import pytest
from django.test import Client

from games import registry
from games.errors import MissingGame
from league import clock
from league.archive.export import export_season
from league.archive.importing import import_season
from league.archive.rebuild import rebuild
from league.archive.verify import verify_database
from league.log import store
from league.log.chain import BadEvent
from league.members.models import Role
from league.notices import recap
from league.seasons import pick_up
from league.seasons.domain import commands as c
from league.seasons.queries.attention import needs_attention
from league.tables import casual
from league.tables.models import Table
from league.tables.queries import loading
from league.work import jobs
from league.work.models import Job
from tests.api.caller import Caller
from tests.league.archive.test_verify import check, first, rehash
from tests.league.seasons.test_pick_up import dealt
from tests.league.tables.playing import Playing
from tests.league.web.play.test_frames import overhear
from tests.office import Office, work
from tests.permissions.routes import every_route
from tests.permissions.world import undone
from tests.third_game.high_card import GAME

pytestmark = pytest.mark.usefixtures("db", "time", "installed")

WHY = "The game high-card is not installed."
BUILT_IN = registry.every_version()


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.setattr(registry, "every_version", lambda: (*BUILT_IN, GAME))
    yield
    loading.forget()


@contextmanager
def uninstalled():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "every_version", lambda: BUILT_IN)
        loading.forget()
        yield
    loading.forget()


def run_jobs():
    while due := list(Job.objects.filter(due__lte=clock.now())):
        for job in due:
            jobs.run(job.subject)
    assert set(Job.objects.values_list("error", flat=True)) <= {"", jobs.NO_GAME}


def high_card(players=4, **settings):
    return Office(players, game="high-card", **settings)


def crawl(client, *starts):
    """Every page that links lead to, leaving out those that differ only in their query."""
    found, waiting = {}, list(starts)
    while waiting:
        if (path := waiting.pop()) not in found:
            found[path] = page = client.get(path)
            if page.get("Content-Type", "").startswith("text/html"):
                links = re.findall(r'href="(/(?!static/)[^"?#]*)', page.text)
                waiting += map(unescape, links)
    return found


@pytest.mark.slow
def test_only_what_shows_the_games_cards_is_refused():
    cup = high_card(3, slug="cup", pairing="knockout", table_size=3).play()
    work()
    live = high_card(slug="live", rounds=2, pace="correspondence").start()
    high_card(slug="draft", pace="correspondence")
    high_card(slug="ladder", pairing="ladder").report("Ann Bo")
    Office(slug="other", rounds=1, options={"hands": 1}).start()
    work()
    account = live.account("Ann", Role.ORGANISER)
    casual.open_for_colleagues(live.player("Ann"), GAME)
    casual.open_for_colleagues(live.player("Bo"), GAME)
    (client := Client()).force_login(account)
    tables = [
        str(each) for each in Table.objects.filter(game=GAME.name).values_list("id", flat=True)
    ]
    values = {
        "seasons": ["cup", "live", "draft", "ladder"],
        "leagues": ["office"],
        "tables": tables,
        "results": tables,
        "players": [cup.id("Ann")],
    }
    api = [
        "/" + re.sub("<.*?>", value, route.pattern, count=1)
        for route in every_route()
        if route.pattern.startswith("api/v1/") and route.pattern.count("<") < 2
        for value in values.get(route.pattern.split("/")[2], [""])
    ]
    before = crawl(client, "/", "/admin/", *api)
    worked = [path for path, page in before.items() if page.status_code == 200]
    assert len(worked) > 150
    with uninstalled():
        after = crawl(client, *worked)
    refused = {path: page for path, page in after.items() if page.status_code >= 400}
    refused = {path: page for path, page in refused.items() if path in worked or path not in before}
    assert refused.pop("/rules/high-card/").status_code == 404
    assert {"/api/v1/seasons/cup/moves/", f"/api/v1/tables/{tables[0]}/stream/"} <= set(refused)
    needs_the_game = "|".join([*tables, "/(cup|live|draft|ladder)/(moves|hands)"])
    assert [path for path, page in refused.items() if WHY not in page.text] == []
    assert [path for path in refused if not re.search(needs_the_game, path)] == []
    for path in ("/api/v1/seasons/cup/standings/", "/api/v1/seasons/cup/bracket/"):
        assert after[path].json() == before[path].json()


def test_nobody_is_invited_to_play_a_game_that_is_missing(time):
    office = high_card(2, pairing="ladder", play="online")
    (client := Client()).force_login(office.account("Ann"))
    dealt(office, time).finish()
    work()
    table = pick_up.open_rated(office.season, office.player("Bo"))
    (notice,) = recap.if_missed(office.league)

    def invitations():
        pages = ("/", "/seasons/spring/", "/leagues/office/new-table/")
        text = "".join(client.get(page).text for page in pages)
        upcoming = recap.message(notice, None).data["next"]
        return text.count("Open a rated table"), text.count(f'{table}/">Join'), upcoming

    assert invitations() == (3, 2, ["Spring: open a table at any time."])
    with uninstalled():
        assert invitations() == (0, 0, [])
        assert WHY in client.get("/seasons/spring/").text


def test_a_game_without_a_sharp_bot_does_not_take_it_from_the_others():
    (client := Client()).force_login(high_card().account("Ann"))
    for page in ("/", "/leagues/office/new-table/"):
        assert '<option value="sharp">Sharp (not in High Card)</option>' in client.get(page).text
    asked = {"game": "pass-the-buck", "seats": 4, "length": "full", "move_seconds": 60}
    opened = client.post("/leagues/office/new-table/", asked | {"bot": "sharp"}, follow=True)
    assert "The bots are sharp." in opened.text


def test_a_table_waits_for_its_game_and_nobody_is_timed_out_meanwhile(time):
    game = Playing.in_season(time, game="high-card", options={}, pace="correspondence", every="30d")
    game.play_until(game.mover)
    caller, version = Caller(game.office.account(game.mover())), game.table.version
    move = {"version": version, "move": game.legal(game.mover())[0]}
    with uninstalled():
        assert caller.fault("POST", f"tables/{game.id}/moves/", move) == (422, "game-missing")
        assert caller.rows("me/turns/") == []
        assert WHY in str(needs_attention(game.office.season))
        for _ in range(2 * jobs.MAX_ATTEMPTS):
            time.advance(hours=6)
            run_jobs()
        assert rebuild().left_out
        assert (game.table.version, jobs.backlog()) == (version, (0, 0))
    game.wait(minutes=1)
    assert [event.type for event in game.events()[version:]] == ["time_lost"]
    assert [row["table"] for row in caller.rows("me/turns/")] == [str(game.id)]
    assert game.finish().table.absent == ()


def test_a_tab_left_open_on_such_a_table_does_not_stop_the_browsers_other_tables(monkeypatch):
    offices = high_card(public=True).start(), Office(slug="other", public=True).start()
    topics = [f"table:{office.state.fixture(1, 1).id}" for office in offices]
    with uninstalled():
        stale, sound = overhear(monkeypatch, Client(), topics)
    assert (stale["gone"], "seats" in sound["parts"]) == (True, True)


def test_a_round_waits_for_its_game_while_other_seasons_go_on(time):
    bots = {"bots": ["Ann", "Bo", "Cy", "Di"], "rounds": 1, "starts": "2027-03-02 10:00"}
    waits, other = high_card(**bots), Office(slug="other", options={"hands": 1}, **bots)
    with uninstalled():
        time.advance(days=2)
        run_jobs()
        assert (len(waits.state.opened), len(other.state.counted())) == (0, 1)
        for command in (c.OpenRound(), c.CallStandIns(), c.ChangeSettings({"rounds": 2})):
            with pytest.raises(MissingGame, match=WHY):
                waits.do(command)
    time.advance(minutes=1)
    work()
    assert len(waits.state.counted()) == 1


def test_a_repeating_season_gets_its_successor_once_the_game_is_back(time):
    office = high_card(rounds=1, play="in-person", repeat=True).start()
    with uninstalled():
        office.report("Ann Bo Cy Di")
        run_jobs()
        assert (office.state.closed, office.state.next_season) == (True, None)
    time.advance(minutes=1)
    work()
    assert office.state.next_season


def test_a_season_can_be_given_up_without_its_game():
    office = high_card(rounds=1).start()
    with uninstalled():
        office.do(c.DeleteSeason())
        run_jobs()
        assert not Job.objects.exists()
    assert Table.objects.get().status == "abandoned"
    assert verify_database().agreed().unchecked == []


def test_a_table_whose_rows_are_lost_is_listed_again_without_its_game():
    high_card(rounds=1).play()
    rows = list(Table.objects.values())
    Table.objects.all().delete()
    with uninstalled():
        rebuild()
    assert list(Table.objects.values()) == rows


@pytest.mark.parametrize(
    ("kind", "change", "forged", "problem"),
    [
        ("card_played", {"card": 99}, False, "hash does not match"),
        ("key_revealed", {"key": "00"}, True, "not the one that the table committed to"),
        ("table_finished", {"places": [4, 4, 4, 4]}, True, "does not end as this result says"),
    ],
)
def test_what_needs_no_rules_is_still_checked(kind, change, forged, problem):
    lines = [json.loads(line) for line in export_season(high_card(rounds=1).play().season)]
    with uninstalled():
        audit = check(lines)
        assert (audit.moves, len(audit.unchecked)) == (0, 1)
        first(lines, kind)["data"] |= change
        if forged:
            rehash(lines)
        with pytest.raises(BadEvent, match=problem):
            check(lines)


def test_an_export_is_not_taken_in_unchecked():
    with undone():
        export = b"".join(export_season(high_card(rounds=1).play().season))
    with uninstalled(), pytest.raises(MissingGame, match=WHY):
        import_season(BytesIO(export))
    assert store.streams() == []
