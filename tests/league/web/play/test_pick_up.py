"""Pick-up games, rematches and finished matches, on the pages."""

import re

import pytest
from django.urls import reverse

from games.registry import find_game
from league.members.house import HOUSE_BOTS, HOUSE_NAMES
from league.seasons.domain import commands as c
from league.tables import casual
from league.tables.models import Table
from league.tables.queries.loading import load
from league.web.play.agenda import LISTED
from league.web.play.faces import face_of
from tests.league.review.hands import open_table, play_hand
from tests.league.seasons.test_pick_up import dealt, gathered, ladder
from tests.league.tables.playing import SHUFFLE, Playing, colleague
from tests.league.web.play.test_pages import signed_in
from tests.office import work

pytestmark = pytest.mark.django_db


def client_of(office, name):
    colleague(name)
    return signed_in(office.account(name))


def test_a_rated_table_opens_once_and_waits_for_a_second_person(time):
    office = ladder()
    ann, bo = client_of(office, "Ann"), client_of(office, "Bo")
    address = reverse("rated-table", args=["spring"])
    for page in ("/", "/seasons/spring/", "/leagues/office/new-table/"):
        assert f'action="{address}"' in ann.get(page).text
    table = ann.post(address).url
    assert ann.post(address).url == table
    lobby = ann.get(table).text
    assert "Rated, for Spring" in lobby
    assert "at least two people" in lobby
    assert "Deal the cards" not in lobby
    for page in ("/", "/seasons/spring/"):
        assert f'href="{table}">Join' in bo.get(page).text
    bo.post(f"{table}join/")
    assert "Deal the cards" in ann.get(table).text


def test_a_ladder_lists_its_waiting_tables_however_many_others_are_open(time):
    office = ladder()
    dealt(office, time, "Di", "Ed")
    waiting = gathered(office, time, "Ann")
    time.advance(minutes=1)
    for number in range(LISTED):
        casual.open_for_colleagues(colleague(f"Host {number}"), find_game(SHUFFLE))
    for name, words in (("Ann", "Go to the table"), ("Bo", "Join")):
        page = client_of(office, name).get("/seasons/spring/").text
        assert re.findall(r'href="/tables/([^/]+)/">([^<]+)', page) == [(str(waiting.id), words)]


def _ways_on(client, table):
    """The buttons under a result. The primary one has a star."""
    row = client.get(reverse("table", args=[table])).text.split('data-part="result"')[1]
    found = re.findall(r"<(?:a|button)\b([^>]*)>([^<]+)", row.split("</section>")[0])
    return [words + "*" * ("primary" in attributes) for attributes, words in found]


def test_the_buttons_under_a_rated_result_suit_who_is_looking(time):
    office = ladder()
    game = dealt(office, time).finish()
    assert _ways_on(client_of(office, "Ann"), game.id) == ["Rematch*", "See the result", "Replay"]
    assert _ways_on(client_of(office, "Cy"), game.id) == ["See the result*", "Replay"]


def test_after_a_rounds_match_the_result_comes_before_a_rematch(time):
    office, match = open_table(options={"hands": 1})
    play_hand(match)
    ways = _ways_on(client_of(office, "Ann"), match)
    assert ways == ["See the result*", "Rematch, unrated", "Replay"]


def test_a_casual_game_offers_its_players_a_rematch_and_an_onlooker_the_bots(time):
    office, ann = ladder(), colleague("Ann")
    table = casual.open_for_colleagues(ann, find_game(SHUFFLE), {"hands": 1})
    casual.begin(table, {str(ann.id)})
    Playing(table, time).finish()
    assert _ways_on(client_of(office, "Ann"), table) == ["Rematch*", "Replay"]
    assert _ways_on(client_of(office, "Cy"), table) == ["Play the bots*", "Replay"]


def test_a_game_against_bots_is_offered_again_at_its_strength_unless_it_was_coached(time):
    ann, asked = client_of(ladder(), "Ann"), {"game": SHUFFLE, "bot": "random"}
    for again in ({"game": SHUFFLE}, asked):
        page = ann.post(reverse("play-now"), asked).url
        game = Playing(Table.objects.get(status="playing").id, time).finish()
        assert _ways_on(ann, game.id) == ["Play the bots again*", "Replay"]
        fields = re.findall(r'"hidden" name="(game|bot)" value="(.*?)"', ann.get(page).text)
        assert dict(fields) == again


def test_a_finished_game_stays_on_the_home_page_and_offers_its_players_a_rematch(time):
    office = ladder()
    ann, cy = client_of(office, "Ann"), client_of(office, "Cy")
    game = dealt(office, time).finish()
    table = reverse("table", args=[game.id])
    for page in ("/", reverse("finished-games")):
        assert f'href="{table}"' in ann.get(page).text
        assert " of 4</span>" in ann.get(page).text
        assert table not in cy.get(page).text
    assert ">Rematch<" in ann.get(table).text
    assert ">Rematch<" not in cy.get(table).text
    assert "rematch" in ann.post(reverse("rematch", args=[game.id]), follow=True).text
    assert "Spring · Rated · Rematch" in client_of(office, "Bo").get("/").text
    for page in (reverse("match", args=[game.id]), reverse("replay", args=[game.id, 1])):
        assert "Faxbot" in cy.get(page).text


def test_a_void_game_says_so_on_the_home_page_and_at_its_table(time):
    office = ladder()
    ann, game = client_of(office, "Ann"), dealt(office, time).finish()
    work()
    office.do(c.Void(game.id, "A slip"))
    assert '<span class="badge">void</span>' in ann.get("/").text
    table = ann.get(reverse("table", args=[game.id])).text
    assert "counts for nothing" in table
    assert ">Place</th>" not in table


def test_the_match_page_of_an_unfinished_pick_up_game_does_not_call_it_a_friendly(time):
    office = ladder()
    game = gathered(office, time)
    assert "friendly" not in client_of(office, "Bo").get(f"/matches/{game.id}/").text.lower()


def test_play_now_takes_a_strength(time):
    ann = client_of(ladder(), "Ann")
    page = ann.post(reverse("play-now"), {"game": SHUFFLE, "bot": "random"}, follow=True)
    assert "The bots are random." in page.text
    assert load(Table.objects.get().id).seats[1].bot == "random"
    assert ann.post(reverse("play-now"), {"game": SHUFFLE, "bot": "brutal"}).status_code == 400


def test_no_two_house_bots_share_a_face():
    assert len({face_of(HOUSE_NAMES[bot]) for bot in HOUSE_BOTS}) == len(HOUSE_BOTS)


def test_games_with_bots_do_not_crowd_a_table_with_colleagues_off_the_home_page(time):
    office = ladder()
    ann, game = client_of(office, "Ann"), dealt(office, time)
    for _ in range(7):
        time.advance(minutes=1)
        ann.post(reverse("play-now"), {"game": SHUFFLE})
    assert f"/tables/{game.id}/" in ann.get("/").text
