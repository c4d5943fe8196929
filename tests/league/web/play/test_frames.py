"""What the stream sends: all that a page needs, and nothing that its visitor may not see."""

import asyncio
import json
from random import Random

import msgspec
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.test import Client, RequestFactory
from django.urls import reverse

from games import registry
from league.members.models import Account, League, Role
from league.tables import moves, watcher
from league.tables.models import Table
from league.web.play import drawing, lines, stage
from league.web.play.scene import Scene
from tests.api.test_streams import demote, do_nothing, hand_over, sign_out, undo_claim
from tests.league.tables.playing import BUCK, SHUFFLE, Playing
from tests.league.web.play.test_pages import act, live, signed_in
from tests.office import Office, work
from tests.third_game.high_card import GAME as HIGH_CARD

pytestmark = pytest.mark.django_db


def scene_for(account, table):
    request = RequestFactory().get("/")
    request.user, request.session = account, {}
    return Scene(request, table if isinstance(table, stage.Stage) else stage.Stage(table))


def one_move(game):
    version = game.table.version
    return game.skip_to(lambda table: table.version > version).table


@pytest.mark.parametrize("name", [SHUFFLE, BUCK])
def test_no_frame_changes_with_hidden_cards_or_with_who_was_drawn_before(time, name):
    game = Playing.in_season(time, people=3, game=name).check_in("Ann", "Bo", "Cy")
    accounts = {each: game.office.account(each) for each in ("Ann", "Bo", "Watcher")}
    for step in range(12):
        since, table = game.table.version, one_move(game)
        if table.status != "playing":
            break
        shared, cues = stage.Stage(table), []
        for account in accounts.values():
            scene = scene_for(account, shared)
            sent = drawing.frame(scene, since)
            redrawn = table.game.redraw(table.match, scene.seat, Random(step))
            alone = scene_for(account, msgspec.structs.replace(table, match=redrawn))
            assert drawing.frame(alone, since) == sent
            cues.append([each["cue"] for each in sent["news"]])
        assert cues[0] == cues[1] == cues[2]
    assert step > 3


@pytest.mark.parametrize("name", [SHUFFLE, BUCK])
def test_a_page_that_is_sent_only_what_changes_ends_up_as_a_fresh_one(time, name):
    options = {"hands": 2} if name == SHUFFLE else {"top_level": 3}
    game = Playing.in_season(time, game=name, options=options)
    ann, page, since, told = game.office.account("Ann"), {}, 0, []
    while True:
        table = game.table
        sent = drawing.frame(scene_for(ann, table), since, page)
        page |= sent["parts"]
        told += [each["version"] for each in sent["news"]]
        assert page == drawing.frame(scene_for(ann, table), since)["parts"]
        if table.status != "playing":
            break
        since = table.version
        game.skip_to(lambda now, at=since: now.version > at + 15 or now.status != "playing")
    assert told == [each.version for each in game.events() if stage.is_news(each)]


def test_the_end_of_a_hand_gives_its_order_and_points(time):
    game = Playing.in_season(time, options={"hands": 3}).skip_hands(2)
    table, names = game.table, stage.Stage(game.table).names
    card = stage.Stage(table).scorecard
    assert "Hand 2 is over" in card
    for row, seat, gained in zip(
        card.split("<tr>")[2:], table.match.finishes[1], (3, 2, 1, 0), strict=True
    ):
        assert f"<b>{names[seat]}</b>" in row
        assert f'+{gained}</td><td class="number"><b>{table.match.points[seat]}</b>' in row


def overhear(monkeypatch, client, topics, meanwhile=None):
    """The messages of a real stream: its first for each topic, and one more after `meanwhile`."""

    async def in_the_tests_thread(read, *args):
        return await sync_to_async(read)(*args)

    async def listen():
        messages = aiter(response.streaming_content)
        heard = [await anext(messages) for _ in topics]
        if meanwhile:
            table = await sync_to_async(meanwhile)()
            watcher._watcher.announce(table.id, table.version)
            heard.append(await asyncio.wait_for(anext(messages, b"data: null"), 60))
        await messages.aclose()
        return [json.loads(each[6:]) for each in heard]

    monkeypatch.setattr(watcher, "query", in_the_tests_thread)
    monkeypatch.setattr(watcher, "_versions", lambda tables: [])
    response = client.get(reverse("stream"), {"follow": topics})
    return async_to_sync(listen)()


def take_off_the_league(office, account, browser):
    account.players.update(account=None)
    account.memberships.all().delete()


def close_the_account(office, account, browser):
    Account.objects.filter(id=account.id).update(is_active=False)


@pytest.mark.parametrize(
    ("role", "meanwhile", "shown"),
    [
        (Role.PLAYER, do_nothing, "cards"),
        (Role.PLAYER, undo_claim, "the end"),
        (Role.PLAYER, take_off_the_league, "a refusal"),
        (Role.ORGANISER, undo_claim, "no cards"),
        (Role.PLAYER, demote, "no cards"),
        (Role.PLAYER, sign_out, "the end"),
        (Role.PLAYER, hand_over, "the end"),
        (Role.PLAYER, close_the_account, "the end"),
    ],
)
def test_a_stream_shows_cards_only_while_its_reader_has_the_seat(
    time, monkeypatch, role, meanwhile, shown
):
    game = Playing.in_season(time)
    account = game.office.account("Ann", role)
    browser = signed_in(account)

    def change():
        meanwhile(game.office, account, browser)
        return game.skip_to(lambda table: table.match.phase == "tricks").table

    first, then = overhear(monkeypatch, browser, [f"table:{game.id}"], change)
    assert "data-card" in first["parts"]["dock"]
    if then is None or "gone" in then:
        assert shown == ("a refusal" if then else "the end")
    else:
        assert shown == ("cards" if "data-card" in then["parts"]["dock"] else "no cards")


def test_a_hidden_table_and_a_missing_one_are_refused_alike(time, monkeypatch):
    game = Playing.in_season(time)
    topics = [f"table:{game.id}", f"table:{game.office.league.id}", "table:x"]
    heard = overhear(monkeypatch, Client(), topics)
    assert heard == [{"topic": topic, "gone": True} for topic in topics]
    League.objects.update(public=True)
    assert "data-card" not in str(overhear(monkeypatch, Client(), topics[:1])[0]["parts"]["dock"])


@pytest.mark.parametrize("topics", [[], ["chair:1"], [f"table:{n}" for n in range(51)]])
def test_a_stream_refuses_no_topic_an_unknown_one_and_too_many(topics):
    assert Client().get(reverse("stream"), {"follow": topics}).status_code == 400


def test_a_browser_that_reads_nothing_is_dropped():
    request = RequestFactory().get("/")
    request.user, request.session = Account(), Client().session
    line = lines.Line(request)
    for _ in range(3 * lines.BACKLOG):
        line.send("table:1", {})
    assert (line.ended, line.outbox.qsize()) == (True, lines.BACKLOG + 1)


def test_passing_as_the_table_passes_is_no_error_but_any_other_late_move_is(time):
    game = Playing.in_season(time, people=4).check_in("Ann", "Bo", "Cy", "Di")
    game.skip_to(lambda table: table.match.trick)
    name, seen = game.mover(), game.table.version
    moves.choose_passing(game.id, game.ids(name), this_trick=True)
    game.skip_to(lambda table: not table.match.trick)
    client, version = signed_in(game.office.account(name)), game.table.version
    assert act(client, game.id, "move", version=seen, move='{"type": "pass"}').status_code == 200
    assert act(client, game.id, "passing", version=seen, this_trick="true").status_code == 200
    assert act(client, game.id, "move", version=seen, move='{"type": "ready"}').status_code == 409
    assert game.table.version == version


def test_reactions_are_few_paced_for_the_seated_and_out_of_the_log(time):
    game = Playing.in_season(time)
    ann, version = signed_in(game.office.account("Ann")), game.table.version
    assert "The reactions are" in act(ann, game.id, "react", reaction="<b>").text
    assert act(ann, game.id, "react", reaction="nice").status_code == 200
    assert "Leave 2 seconds" in act(ann, game.id, "react", reaction="ouch").text
    time.advance(seconds=2)
    assert act(ann, game.id, "react", reaction="ouch").status_code == 200
    watching = signed_in(game.office.account("Watcher"))
    assert "no seat" in act(watching, game.id, "react", reaction="nice").text
    assert game.table.version == version


def test_templates_written_for_the_first_release_still_draw(time, monkeypatch, settings, tmp_path):
    own = tmp_path / "games" / HIGH_CARD.name
    own.mkdir(parents=True)
    for part, text in {
        "table": "{% for person in people %}{% include 'play/_who.html' %}{% endfor %}"
        "T{{ view.cards.0|length }} {{ names.0 }} {{ scene.seat }} {{ request.user.is_active }}",
        "hand": "H{{ scene.offers|length }}",
        "notes": "N{{ table.game.title }}",
        "view": "V{{ view.cards.1|length }} {{ names.0 }}",
    }.items():
        (own / f"{part}.html").write_text(text)
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]
    monkeypatch.setattr(registry, "every_version", lambda: (HIGH_CARD,))
    ann = signed_in(Office(4, game="results-only").account("Ann"))
    ann.post(reverse("play-now"), {"game": HIGH_CARD.name})
    work()
    game = Playing(Table.objects.get().id, time)
    page = live(ann, game.id)
    assert [each for each in ("T2 Ann 0 True", "H2", "NHigh Card") if each not in page] == []
    # Its hand has no cards to pick up, so each move keeps its own button.
    assert "Play: card " in page
    game.finish()
    assert "V2 Ann" in ann.get(reverse("replay", args=[game.id, 1])).text
