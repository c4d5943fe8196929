from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from openpyxl import load_workbook

from league.members.models import Role
from league.members.players import rename
from league.seasons.domain import commands as c
from league.web.leagues.charts import rating_chart
from tests.league.web.leagues.showroom import a_closed_season, signed_in
from tests.office import Office, work

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def ladder(time):
    """On 1 March Ann leads; on the 2nd Cy passes everybody."""
    office = Office(3, game="results-only", pairing="ladder", public=True)
    office.report("Ann Bo Cy")
    time.advance(days=1)
    office.report("Cy Bo")
    office.report("Cy Ann")
    return office


def table(response):
    return [(row.player, row.points, gain) for row, gain in response.context["page"]]


def test_the_standings_show_movement_and_can_go_back_to_a_date(ladder):
    today = Client().get("/seasons/spring/")
    assert table(today) == [("Cy", 200, 2), ("Ann", 100, -1), ("Bo", 50, -1)]
    assert "since 1 Mar 2027" in today.text
    then = Client().get("/seasons/spring/?as_of=2027-03-01")
    assert table(then) == [("Ann", 100, 0), ("Bo", 50, 0), ("Cy", 0, 0)]
    assert "standings.csv?as_of=2027-03-01" in then.text


def test_the_standings_name_the_deciding_tie_break_and_advise_on_uneven_attendance(time):
    office = Office(4, game="results-only", pairing="ladder", public=True)
    for order in ("Ann Di", "Cy Bo Di", "Cy Bo Di"):
        office.report(order)
    html = Client().get("/seasons/spring/").text
    assert "<small>More wins than Bo: 1 to 0</small>" in html
    assert "<small>Fewer wins than Ann: 0 to 1</small>" in html
    assert "Attendance is uneven" not in html
    for name, role, advised in (("Ann", Role.PLAYER, False), ("Boss", Role.ORGANISER, True)):
        html = signed_in(office.account(name, role)).get("/seasons/spring/").text
        assert ("Attendance is uneven" in html) == advised


def test_a_long_table_is_paged_and_keeps_the_visitors_own_row_in_sight(time):
    office = Office([f"P{n:03}" for n in range(120)], game="results-only", pairing="ladder")
    client = signed_in(office.account("P119"))
    response = client.get("/seasons/spring/")
    assert (len(table(response)), response.text.count('class="mine"')) == (50, 1)
    assert table(client.get("/seasons/spring/?find=p077")) == [("P077", 0, 0)]
    assert len(client.get("/seasons/spring/cross-table/").context["lines"]) == 24


def test_downloads_hold_the_standings_and_keep_a_formula_as_text(ladder):
    rename(ladder.player("Cy"), "=1+1")
    csv = Client().get("/seasons/spring/standings.csv")
    assert csv["Content-Disposition"] == 'attachment; filename="spring-standings.csv"'
    assert csv.content.decode("utf-8-sig").splitlines()[1].startswith("1,'=1+1,3,2,200")
    sheet = load_workbook(BytesIO(Client().get("/seasons/spring/standings.xlsx").content)).active
    assert (sheet["B2"].value, sheet["B2"].data_type, sheet["E2"].value) == ("=1+1", "s", 200)
    assert len(Client().get("/seasons/spring/results.csv").content.splitlines()) == 1 + 7


def test_the_rank_chart_draws_first_place_on_top(ladder):
    chart = Client().get("/seasons/spring/charts/").context["ranks"]
    lines = {line.name: line for line in chart.lines}
    assert lines["Cy"].values == [3, 1]
    assert lines["Cy"].points[1][1] == lines["Ann"].points[0][1] < lines["Cy"].points[0][1]


@pytest.mark.parametrize("ratings", [[1500, 1500], [1499, 1501], [-40, 2987, 1500]])
def test_every_point_of_a_chart_lies_between_its_rules(ratings):
    chart = rating_chart([""] * len(ratings), {"Ann": ratings})
    assert 2 <= len(chart.y_ticks) <= 8
    assert all(chart.y_ticks[0].at <= y <= chart.y_ticks[-1].at for _, y in chart.lines[0].points)


def test_a_players_page_traces_every_point(ladder):
    ladder.do(c.Adjust(ladder.id("Cy"), -5, "Gloating"))
    page = Client().get(reverse("player", args=["spring", ladder.player("Cy").id]))
    assert [line.points for line in page.context["page"]] == [-5, 100, 100, 0]
    for result in ladder.season.results.all():
        assert reverse("match", args=[result.id]) in page.text
    assert [(m.opponent, m.ahead, m.behind) for m in page.context["rivals"]] == [
        ("Ann", 1, 1),
        ("Bo", 1, 1),
    ]


def test_a_players_page_calls_a_bye_a_bye(time):
    office = Office(3, game="results-only", pairing="swiss", table_size=2, rounds=2, public=True)
    office.start().report(" ".join(office.tables(1)[0]))
    (rested,) = office.state.round(1).byes
    page = Client().get(reverse("player", args=["spring", rested])).text
    assert "Round 1, bye" in page
    assert "Bonus" not in page


def test_a_closed_season_names_its_champion_and_joins_the_roll_of_honour(ladder):
    ladder.do(c.Close())
    assert "The corner office goes to <b>Cy</b>" in Client().get("/seasons/spring/").text
    assert '<b class="name">Cy</b>' in Client().get("/leagues/office/").text


def test_the_history_is_paged_newest_first(ladder):
    for _ in range(50):
        ladder.report("Bo Ann")
    pages = [Client().get(f"/seasons/spring/history/?page={n}").context["changes"] for n in (1, 2)]
    versions = [change.version for page in pages for change in page]
    assert len(pages[0]) == 50
    assert versions == list(range(versions[0], 0, -1))


def test_fixtures_are_in_the_viewers_time_zone_with_their_own_table_first(time):
    office = Office(8, starts="2027-03-08 12:30", timezone="Europe/London", rounds=2, public=True)
    name = office.tables(1)[1][0]
    client = signed_in(office.account(name))
    office.league.players.filter(name=name).update(timezone="Asia/Tokyo")
    for path in ("/seasons/spring/fixtures/", "/"):
        assert '+00:00">Mon 8 Mar 2027, 21:30 JST' in client.get(path).text
    assert [each.number for each in client.get("/seasons/spring/fixtures/").context["page"]] == [
        2,
        1,
    ]
    assert ">Mon 8 Mar 2027, 12:30 GMT" in Client().get("/seasons/spring/fixtures/").text
    assert "21:30 JST" in client.get("/seasons/spring/seating/1/").text


def test_past_standings_show_who_had_withdrawn_then(ladder, time):
    for command in (c.Withdraw(ladder.id("Bo")), c.Withdraw(ladder.id("Ann"))):
        time.advance(days=1)
        ladder.do(command)
    time.advance(days=1)
    ladder.report("Bo Cy")
    pages = [Client().get(f"/seasons/spring/?as_of=2027-03-0{day}") for day in (2, 3, 4, 5)]
    gone = [{row.player for row, _ in page.context["page"] if row.withdrawn} for page in pages]
    assert gone == [set(), {"Bo"}, {"Ann", "Bo"}, {"Ann"}]


def test_ranks_in_reach_appear_once_they_say_something_and_never_for_a_past_day(time):
    office = Office(3, game="results-only", rounds=3, points="10,1", public=True)
    office.start().report("Ann Bo Cy")
    assert "In reach" not in Client().get("/seasons/spring/").text
    office.open_round()
    office.report("Ann Bo Cy", another=True)
    html = Client().get("/seasons/spring/").text
    assert "will lie after round 3." in html
    assert (html.count("In reach: only 1st"), html.count("In reach: 2nd to 3rd")) == (1, 2)
    assert "In reach" not in Client().get("/seasons/spring/?as_of=2027-03-01").text


def test_a_closed_season_shows_its_awards_and_its_final_by_name(time):
    a_closed_season(public=True)
    html = Client().get("/seasons/autumn/").text
    for words in (
        "Best comeback",
        "Up 3 places since Round 2",
        ">Final · 1 Mar 2027",
        "Final: 1st",
    ):
        assert words in html


def test_a_place_that_only_the_order_of_entry_gives_says_so(time):
    office = Office(6, game="results-only", table_size=3, divisions=2, seeding="roster").start()
    for order in ("Ann Bo=Cy", "Di=Ed Flo"):
        office.report(order)
    assert {name: (row.going, row.tiebreak) for name, row in office.standings().items()} == {
        "Ann": (None, None),
        "Bo": (None, None),
        "Cy": ("down", "Level with Bo, but entered later"),
        "Di": ("up", "Level with Ed, but entered earlier"),
        "Ed": (None, None),
        "Flo": (None, None),
    }


def test_three_champions_are_listed_as_one_would_say_it(time):
    office = Office(3, game="results-only", table_size=3, public=True).start()
    office.report("Ann=Bo=Cy")
    office.do(c.Close())
    for page in ("/seasons/spring/", "/leagues/office/"):
        assert ">Ann, Bo and Cy</b>" in Client().get(page).text


def test_a_run_of_wins_in_the_league_is_not_shown_once_a_final_may_have_ended_it(time):
    office = Office(2, game="results-only", rounds=3, finals=2, public=True)
    for _ in range(3):
        office.open_round()
        office.report("Ann Bo", another=True)
    assert "3 in a row" in Client().get("/seasons/spring/").text
    work()
    office.open_round()
    office.report("Bo Ann", another=True)
    assert "3 in a row" not in Client().get("/seasons/spring/").text


@pytest.mark.parametrize(("labels", "shown"), [("abcd", "ad"), ("abcde", "ace"), ("ab", "ab")])
def test_a_chart_has_a_middle_label_only_where_there_is_room(labels, shown):
    chart = rating_chart(list(labels), {"Ann": range(len(labels))})
    assert "".join(tick.label for tick in chart.x_ticks) == shown
