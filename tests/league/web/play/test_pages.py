import html
import json
import re
from random import Random

import msgspec
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games import registry
from games.playout import play_out
from games.table_protocol import manners_of
from league.members.models import Account, Player, Role
from league.tables import casual
from league.tables.models import Table
from league.tables.queries import loading
from league.web.play import scene
from tests.league.tables.playing import BUCK, SHUFFLE, Playing, colleague
from tests.office import Office, work
from tests.third_game.high_card import GAME as HIGH_CARD

pytestmark = pytest.mark.django_db


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


def act(client, table, action, **fields):
    return client.post(reverse("table-act", args=[table, action]), fields, headers={"X-Live": "1"})


def live(client, table):
    return client.get(reverse("table-live", args=[table])).text


def offers(page):
    return json.loads(html.unescape(re.search(r'data-offers="(.*?)"', page)[1]))


@pytest.fixture
def game(time):
    return Playing.in_season(time)


@pytest.fixture
def ann(game):
    return signed_in(game.office.account("Ann"))


@pytest.mark.parametrize("name", [SHUFFLE, BUCK])
def test_every_legal_move_is_offered_and_no_two_by_the_same_taps(name):
    game = registry.find_game(name)
    manners, names = manners_of(game), ["Ann", "Bo", "Cy", "Di"]
    for seed in range(3):
        bots = [game.bot("random")] * 4
        for step in play_out(game, 4, game.parse_options(manners.first_options), bots, seed):
            for seat in game.to_act(step.state):
                view, moves = game.view(step.state, seat), game.legal_moves(step.state, seat)
                made = list(manners.offers(view, moves, names))
                assert {offer.move for offer in made} == set(moves)
                assert len({(offer.cards, offer.taps) for offer in made}) == len(made)
                assert manners.prompt(view, moves, names)
                assert manners.coach(view, moves, names)


@pytest.mark.parametrize("name", [SHUFFLE, BUCK])
def test_a_page_does_not_change_with_the_cards_that_its_visitor_cannot_see(time, monkeypatch, name):
    game = Playing.in_season(time, game=name)
    game.skip_to(lambda table: table.version > 25)
    visitors = {game.seat("Ann"): "Ann", None: "Watcher"}
    for seat, visitor in visitors.items():
        client, table = signed_in(game.office.account(visitor)), game.table
        before = live(client, game.id)
        redrawn = table.game.redraw(table.match, seat, Random(1))
        assert redrawn != table.match
        with monkeypatch.context() as patch:
            other = msgspec.structs.replace(table, match=redrawn)
            patch.setattr("league.tables.queries.access.load", lambda table_id, other=other: other)
            assert live(client, game.id) == before
        assert ("data-card" in before) == (seat is not None)


def test_a_move_sent_twice_is_played_once(game, ann):
    fields = {"version": game.table.version, "move": '{"type": "ready"}'}
    assert [act(ann, game.id, "move", **fields).status_code for _ in "12"] == [200, 200]
    assert game.seat_of("Ann").own_moves == 1


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("move", {"version": "x", "move": "{}"}, "Bad version"),
        ("move", {"version": 1, "move": "[" * 5000}, "Bad move"),
        ("move", {"version": 1, "move": "[" * 299}, "Bad move"),
        ("move", {"version": 1, "move": '{"type": "<b>"}'}, "not a move"),
        ("move", {"version": 1, "move": '{"type": "ready"}'}, "moved on"),
        ("book", {"at": "soon"}, "not a date"),
        ("join", {}, "Only a casual"),
        ("leave", {}, "cannot be left"),
    ],
)
def test_a_refusal_is_shown_with_its_cause(game, ann, action, fields, cause):
    before = game.table.version
    response = act(ann, game.id, action, **fields)
    assert response.status_code in (409, 422)
    assert cause in response.text
    assert game.table.version == before


def test_a_sitting_is_moved_in_the_players_own_time_zone(game, ann):
    Player.objects.filter(name="Ann").update(timezone="Asia/Tokyo")
    assert "3 Mar 2027, 18:00 JST" in act(ann, game.id, "book", at="2027-03-03T18:00").text
    assert "3 Mar 2027, 09:00 UTC" in live(signed_in(game.office.account("Bo")), game.id)


def test_outsiders_get_404_and_a_viewer_cannot_act(game):
    outsider = signed_in(Account.objects.create_user("zed"))
    for client in (outsider, Client()):
        for page in ("table", "table-live", "table-stream"):
            assert client.get(reverse(page, args=[game.id])).status_code == 404
        assert act(client, game.id, "check-in").status_code == 404
        assert client.post(reverse("practice", args=[game.id])).status_code == 404
    viewer = signed_in(game.office.account("Ann", Role.VIEWER))
    assert "You are observing" in live(viewer, game.id)
    assert act(viewer, game.id, "check-in").status_code == 422


def test_names_stay_text(game, ann):
    Player.objects.filter(name="Bo").update(name='<img src="x">')
    for page in (live(ann, game.id), ann.get(reverse("home")).text):
        assert "&lt;img src=&quot;x" in page
        assert '<img src="x"' not in page


def test_a_guest_plays_bots_only_where_a_league_is_public(time):
    guest = Client()
    Office(4)
    assert guest.post(reverse("play-now"), {"game": SHUFFLE}).status_code == 400
    Office(4, slug="open", league="open", public=True)
    assert guest.post(reverse("play-now"), {"game": "snap"}).status_code == 400
    assert "Induction" in guest.post(reverse("play-now"), {"game": SHUFFLE}, follow=True).text
    table = Table.objects.get().id
    assert str(table) in guest.get(reverse("home")).text
    assert "data-card" not in live(Client(), table)


def test_a_table_for_colleagues_is_opened_advertised_and_joined(time):
    office = Office(4)
    ann, bo = (signed_in(office.account(name)) for name in ("Ann", "Bo"))
    form = {"game": BUCK, "seats": 6, "length": "short", "move_seconds": 0}
    address = reverse("new-table", args=["office"])
    assert "seats 3 to 5" in ann.post(address, form).text
    table = ann.post(address, form | {"seats": 3}).url.split("/")[2]
    assert "With Ann" in bo.get(reverse("home")).text
    assert "Take a seat" in live(bo, table)
    assert "Deal the cards" in act(bo, table, "join").text
    assert "data-card" in act(bo, table, "begin").text


def test_a_game_with_no_templates_is_played_with_plain_cards(time, monkeypatch):
    games = (*registry.every_version(), HIGH_CARD)
    monkeypatch.setattr(registry, "every_version", lambda: games)
    ann = signed_in(Office(4).account("Ann"))
    ann.post(reverse("play-now"), {"game": HIGH_CARD.name})
    table = Table.objects.get().id
    work()
    while loading.load(table).status == "playing":
        offer = offers(live(ann, table))[0]
        assert (offer["taps"], offer["cards"]) == ([["Play", ""]], [str(offer["move"]["card"])])
        act(ann, table, "move", version=loading.load(table).version, move=json.dumps(offer["move"]))
        work()
    assert "corner office" in live(ann, table)


def test_queries_grow_with_neither_the_tables_nor_the_match(time):
    game = Playing.in_season(time, options={"hands": 3})
    ann = signed_in(game.office.account("Ann"))

    def visit():
        ann.get(reverse("home"))
        live(ann, game.id)

    def queries_at_anns_turn(after):
        """Warm, and always at her turn, so that neither a cache nor the shuffle sways the count."""
        game.skip_to(lambda table: table.version > after and game.seat("Ann") in table.to_act)
        visit()
        with CaptureQueriesContext(connection) as made:
            visit()
        return len(made)

    def open_one(name):
        casual.open_for_colleagues(colleague(name), registry.find_game(BUCK))

    open_one("Bo")
    game.check_in("Ann", "Bo")
    before = queries_at_anns_turn(after=0)
    for name in ("Ann", "Ann", "Zed", "Yan"):
        open_one(name)
    assert queries_at_anns_turn(after=scene.MINUTES) == before


def test_the_list_of_tables_reads_a_booked_table_once(game, ann):
    assert "Sitting:" in ann.get(reverse("agenda")).text
    with CaptureQueriesContext(connection) as made:
        ann.get(reverse("agenda"))
    reads = [query["sql"] for query in made if "FROM log_event" in query["sql"]]
    assert sum(game.id.hex in read for read in reads) == 1


def test_every_link_of_a_finished_solo_table_and_of_its_practice_leads_somewhere(time):
    ann = signed_in(Office(4).account("Ann"))
    ann.post(reverse("play-now"), {"game": BUCK})
    solo = Playing(Table.objects.get().id, time).finish()
    ann.post(reverse("practice", args=[solo.id]), {"at": 20, "seat": 1})
    practice = Playing(Table.objects.get(kind="practice").id, time).finish()
    links = re.findall(r'href="(.*?)"', live(ann, solo.id) + live(ann, practice.id))
    pages = [ann.get(link) for link in links]
    assert {page.status_code for page in pages} == {200}
    assert not any("failed its audit" in page.text for page in pages)
