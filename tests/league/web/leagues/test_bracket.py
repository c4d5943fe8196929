import re

import pytest
from django.core.cache import caches
from django.test import Client, override_settings

from league.members.models import Role
from league.seasons.domain import commands as c
from league.tv.models import TvLink
from tests.league.admin.desk import Organiser, Page, Visitor, rows
from tests.league.web.leagues.showroom import signed_in
from tests.office import NAMES, Office, work

pytestmark = pytest.mark.usefixtures("db", "time")

CHESS = {"game": "results-only", "pairing": "knockout"}
PAGE = "/seasons/spring/bracket/"


def cells(response):
    pictures = response.context["pictures"]
    return [cell for each in pictures for column in each.columns for cell in column.cells if cell]


def screens(office):
    TvLink.objects.create(season=office.season, secret="a" * 32)
    found = [Client().get(f"/tv/{'a' * 32}/")]
    while (number := found[-1].context["next_page"]) > 1:
        found.append(Client().get(f"/tv/{'a' * 32}/?page={number}"))
    return found


def test_an_open_match_leads_its_players_and_the_organiser_to_the_report_form():
    office = Office(4, **CHESS).start()
    ann, boss = signed_in(office.account("Ann")), signed_in(office.account("Boss", Role.ORGANISER))
    own, other, final = cells(ann.get(PAGE))
    assert (own.own, own.action, other.action, final.link) == (True, "Report", "", "")
    assert "<h1>Semi-finals, table 1</h1>" in ann.get(own.link).text
    assert [cell.action for cell in cells(boss.get("/seasons/spring/"))] == ["Report", "Report", ""]


def test_a_cached_column_is_what_drawing_it_afresh_gives_each_reader():
    offices = [Office(4, slug=slug, public=True, **CHESS).start() for slug in ("spring", "summer")]
    office = offices[0]
    accounts = office.account("Ann"), office.account("Bo"), office.account("Boss", Role.ORGANISER)
    readers = [Client(), *map(signed_in, accounts)]
    uncached = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}

    def drawn():
        pages = (each.get(url) for url in (PAGE, "/seasons/summer/bracket/") for each in readers)
        return [re.findall(r"<ol>.*?</ol>", page.text, re.S) for page in pages]

    def checked():
        with override_settings(CACHES=uncached):
            afresh = drawn()
        assert drawn() == drawn() == afresh
        return str(afresh)

    seen = {checked()}
    result = office.report("Ann Di", by="Ann")
    for command in (
        c.Dispute(result.id, "No", by=office.id("Di")),
        c.Correct(result.id, office.order("Di Ann"), "A slip"),
        c.Void(result.id, "A slip"),
    ):
        seen.add(checked())
        office.do(command)
    assert len({*seen, checked()}) == 5


def test_a_very_tall_column_is_drawn_but_not_kept_in_memory():
    Office([f"P{n}" for n in range(512)], public=True, **CHESS).start()
    cache = caches["template_fragments"]
    cache.clear()
    assert Client().get(PAGE).text.count('<div class="box') == 511
    assert sum(kept.count(b'<div class="box') for kept in cache._cache.values()) == 255


def test_a_match_that_was_played_online_leads_to_its_replay():
    Office(4, public=True, bots=NAMES, pairing="knockout", options={"hands": 1}).start()
    work()
    (final,) = cells(Client().get(PAGE))
    assert (final.action, Client().get(final.link).status_code) == ("Replay", 200)


def test_rounds_have_their_names_on_the_pages_and_in_the_api():
    office = Office(8, game="results-only", table_size=2, rounds=1, finals=4, public=True)
    assert "<h2>Semi-finals</h2>" in Client().get("/seasons/spring/fixtures/?round=2").text
    rounds = (
        signed_in(office.account("Ann")).get("/api/v1/seasons/spring/bracket/").json()["rounds"]
    )
    assert [(each["number"], each["name"]) for each in rounds] == [(2, "Semi-finals"), (3, "Final")]


def test_a_page_can_start_at_a_later_round():
    Office([f"P{n}" for n in range(32)], public=True, **CHESS)
    counts = [len(cells(Client().get(f"{PAGE}?from={n}"))) for n in (1, 3, 99)]
    assert counts == [31, 7, 1]


def test_the_tv_shows_every_open_match_of_a_large_cup_in_parts_and_links_to_nothing():
    office = Office([f"P{n}" for n in range(50)], **CHESS).start()
    shown = screens(office)
    ids = [cell.match.id for s in shown for cell in s.context["picture"].columns[0].cells if cell]
    assert ids == [str(each.id) for each in office.state.fixtures(1)]
    assert (len(shown), any("<a " in screen.text for screen in shown)) == (4, False)


def test_the_tv_adds_the_bracket_to_the_standings_once_the_finals_are_seated():
    office = Office(4, game="results-only", finals=2).start()
    office.report("Ann Bo Cy Di")
    work()
    assert ["picture" in screen.context for screen in screens(office)] == [True, False]


def test_a_cups_standings_and_a_players_page_say_how_far_each_got_and_show_no_points():
    office = Office(4, public=True, **CHESS).start()
    for order in ("Ann Di", "Cy Bo", "Cy Ann"):
        office.report(order)
    standings = Client().get("/seasons/spring/")
    rows = [(each.row.player, each.row.reached, each.gain) for each in standings.context["page"]]
    assert rows[:3] == [("Cy", "Winner", 0), ("Ann", "Runner-up", 0), ("Bo", "Semi-finals", 0)]
    player = Client().get(f"/seasons/spring/players/{office.id('Cy')}/")
    assert "<dd>Winner</dd>" in player.text
    assert "Points" not in standings.text + player.text


def test_an_online_table_goes_by_its_name_in_the_cup():
    office = Office(4, pairing="knockout").start()
    ann = signed_in(office.account("Ann"))
    assert "· Final." in ann.get(f"/tables/{office.state.fixture(1, 1).id}/").text
    assert "· Final</b>" in ann.get("/").text


def test_the_match_for_third_place_is_not_called_the_final():
    office = Office(4, public=True, third_place=True, **CHESS).start()
    for order in ("Ann Di", "Bo Cy", "Cy Di"):
        office.report(order)
    assert "Third place · " in Client().get("/seasons/spring/results/").text
    assert ">Third place</a>" in Client().get(f"/seasons/spring/players/{office.id('Cy')}/").text


@pytest.mark.parametrize("way_in", ["page", "desk"])
def test_a_form_for_a_final_whose_players_have_changed_says_so_and_starts_afresh(way_in):
    office = Office(4, **CHESS).start()
    semi_final, _ = office.report("Ann Di"), office.report("Bo Cy")
    final = office.state.fixture(2, 1).id
    if way_in == "page":
        visitor = Visitor(office.account("Bo"))
        form = visitor.get(f"/seasons/spring/report/?table={final}")
    else:
        visitor = Organiser(office)
        form = visitor.form("Enter the result: Final")
    office.do(c.Correct(semi_final.id, office.order("Di Ann"), "Read upside down"))
    places = {form.field(name): place for name, place in rows("place", "1", "2").items()}
    answer = Page(visitor.client.post(form.response.wsgi_request.get_full_path(), places))
    assert "so nothing was recorded. They are now Di and Bo." in answer.text
    assert [value for name, value in answer.values.items() if name.startswith("1-")] == ["", ""]
    assert final not in office.state.results


def test_somebody_who_was_corrected_out_of_the_final_is_told_who_is_in_it():
    office = Office(4, **CHESS).start()
    semi_final, _ = office.report("Ann Di"), office.report("Bo Cy")
    office.do(c.Correct(semi_final.id, office.order("Di Ann"), "Read upside down"))
    form = f"/seasons/spring/report/?table={office.state.fixture(2, 1).id}"
    assert "they are Di and Bo" in signed_in(office.account("Ann")).post(form).text


def test_a_table_of_a_deleted_season_is_not_called_a_friendly():
    office = Office(4, pairing="knockout").start()
    ann, table = signed_in(office.account("Ann")), office.state.fixture(1, 1).id
    office.do(c.DeleteSeason())
    assert "<h1>A table of a deleted season</h1>" in ann.get(f"/matches/{table}/").text
