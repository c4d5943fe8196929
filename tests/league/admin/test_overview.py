"""The overview: one main action for each state of a season, and the season as a picture."""

import re

import pytest
from msgspec.structs import replace

from league.admin import picture
from league.members.profiles import change_details
from league.seasons.domain import commands as c
from tests.league.admin.desk import Organiser, rows
from tests.office import Office, work

pytestmark = pytest.mark.usefixtures("db", "time")


def in_person(players=4, **chosen):
    return Organiser(Office(players, **{"game": "results-only", "table_size": 2} | chosen))


def step(olga):
    """The headline and the main action, which is the only one, and leads to a page that works."""
    page = olga.tab()
    now = page.response.context["step"]
    assert page.html.count("primary") == 1
    assert now.headline in olga.get("/admin/").text or olga.office.state.closed
    olga.get(now.action.url)
    return now.headline, now.action.text


def boxes(page):
    """The status of each table in the picture, and where it leads."""
    found = re.findall(r'class="box (\w+)">\s*<p>\s*(?:<a href="([^"]+)")?', page.html)
    return [(status, url.rstrip("/").rpartition("/")[2]) for status, url in found]


def test_the_main_action_leads_from_an_empty_season_to_the_next(time):
    olga = in_person(0, pairing="round-robin", rounds=2)
    assert step(olga) == ("The season needs players", "Enter players")
    olga.do("Enter players", pasted="Ann\nBo")
    assert step(olga) == ("Ready when you are", "Start the season")
    olga.do("Change settings", starts="2027-03-02T12:00")
    assert step(olga) == ("Next: Round 1, on Tue 2 Mar 2027, 12:00 UTC", "Invite the players")
    olga.office.start()
    assert step(olga) == ("1 table waits for its result", "Enter the result: Round 1, table 1")
    olga.do("Pause")
    assert step(olga) == ("The season is paused", "Resume")
    olga.do("Resume")
    match = olga.office.report("Ann Bo", by="Ann").id
    assert step(olga) == ("1 result waits to be confirmed", "Confirm it now")
    olga.office.do(c.Dispute(match, "I won", olga.office.id("Bo")))
    assert step(olga) == ("1 result is disputed", "Settle the dispute")
    olga.do("Settle the dispute")
    for name in ("Ann", "Bo"):
        olga.office.account(name)
    assert step(olga) == ("Next: Round 2, on Tue 9 Mar 2027, 12:00 UTC", "Open it now")
    olga.do("Open it now")
    time.advance(days=30)
    assert step(olga) == ("1 table is overdue", "Enter the result: Round 2, table 1")
    olga.office.report("Ann Bo")
    assert step(olga) == ("Every table has a result", "Close the season")
    assert olga.tab().text.count("to name its champion") == 1
    olga.do("Close the season")
    assert step(olga) == ("Champion: Ann", "Plan the next season")


def test_a_tie_at_the_top_can_be_played_off_or_shared():
    olga = in_person(2)
    olga.office.start().report("Ann=Bo")
    assert step(olga) == ("There is a tie to settle", "Call a play-off")
    assert olga.tab().text.count("are level at the top") == 1


def test_online_tables_need_players_who_can_sign_in():
    olga = Organiser(Office(2).start())
    assert step(olga) == ("1 table is being played online", "Invite the players")
    for name in ("Ann", "Bo"):
        olga.office.account(name)
    assert step(olga)[1] == "Watch a table"


def test_a_ladder_asks_for_results():
    assert step(in_person(pairing="ladder")) == ("The ladder is open", "Enter a result")


def test_a_cup_whose_table_is_void_says_how_to_go_on():
    olga = in_person(pairing="knockout")
    office = olga.office.start()
    office.report(" ".join(office.tables(1)[0]))
    office.do(c.Void(office.state.fixture(1, 2).id, "Fire drill"))
    assert step(olga) == ("Next: Final", "Open it now")
    assert "is void, so it has no winner" in olga.tab().text


def test_what_is_for_an_audit_or_an_operator_is_not_on_the_overview():
    page = in_person().tab()
    assert {"Verify the log", "events", "Stored events"}.isdisjoint(page.offers)
    assert [each["name"] for each in page.response.context["sections"]] == [
        "Seasons",
        "Roster",
        "Leagues",
    ]


def test_the_picture_has_every_table_and_each_leads_to_what_it_needs():
    olga = in_person(6, finals=2)
    office = olga.office.start()
    first, second, third = (" ".join(table) for table in office.tables(1))
    office.report(first)
    office.report(second, by=second.split()[0])
    page = olga.tab()
    assert boxes(page) == [
        ("finished", "correct"),
        ("reported", "confirm"),
        ("playing", "report"),
        *[("scheduled", "")] * 12,
        ("unseated", ""),
    ]
    assert "Round 2 Mon 8 Mar to Mon 15 Mar" in page.text
    olga.do("Enter result", **rows("place", 2, 1))
    assert office.points()[third.split()[1]] == 100


def test_the_picture_follows_a_correction_and_a_new_name():
    olga = in_person(2, pairing="round-robin", rounds=1)
    olga.office.start()
    match = olga.office.report("Ann Bo").id

    def winner():
        return re.search(r'seat through">.*?title="(\w+)"', olga.tab().html, re.S)[1]

    assert winner() == "Ann"
    olga.office.do(c.Correct(match, olga.office.order("Bo Ann"), "A slip"))
    assert winner() == "Bo"
    olga.office.league.players.filter(name="Bo").update(name="Bob")
    assert winner() == "Bob"


def test_a_cups_picture_is_its_bracket():
    olga = in_person(pairing="knockout")
    olga.office.start()
    for _ in range(3):
        olga.do("Enter result", **rows("place", 1, 2))
        work()
    assert boxes(olga.tab()) == [("finished", "correct")] * 3


def test_a_large_picture_keeps_the_tables_that_wait_and_says_that_it_is_cut(monkeypatch):
    monkeypatch.setattr(picture, "MOST_TABLES", 2)
    monkeypatch.setattr(picture, "MOST_IN_ALL", 4)
    olga = in_person(6)
    olga.office.start().report(" ".join(olga.office.tables(1)[0]))
    page = olga.tab()
    assert boxes(page) == [("playing", "report")] * 2 + [("scheduled", "")] * 2
    assert "part of a large season" in page.text


def test_sign_up_leads_to_divisions_and_a_season_that_repeats_to_the_next():
    olga = in_person(capacity=4, divisions=2, repeat=True)
    assert step(olga) == ("Sign-up is open: 4 players in", "Start the season")
    olga.do("Change settings", starts="2027-03-02T12:00")
    assert step(olga) == ("Sign-up is open: 4 players in", "Invite people")
    Office(["Yan", "Zed"], slug="bench")
    olga.office.do(c.SignUp(olga.office.id("Zed")))
    assert "Who is in Ann, Bo, Cy, Di The waiting list Zed" in olga.tab().text
    olga.do("Start the season")
    assert re.findall(r"Division (\d) Table", olga.tab().text) == ["1", "2"]
    for table in olga.office.tables(1):
        olga.office.report(" ".join(table))
    work()
    assert step(olga)[1] == "Go to Spring, season 2"


def test_a_warning_about_working_hours_leads_to_the_settings_that_end_it():
    olga = Organiser(Office(4))
    for name, zone in (("Ann", "Asia/Kolkata"), ("Bo", "America/New_York")):
        change_details(olga.office.account(name), timezone=zone)
    said = olga.do("Change settings", move_seconds=40)
    assert "no common working hour" in said
    assert "(set " not in said + olga.tab().text + olga.get("/admin/").text
    *_, url = (url for text, url in olga.tab().links if text.startswith("Play by correspondence"))
    assert "Filled in for you: “A new round every”, “Pace”" in olga.get(url).text
    assert "no common working hour" not in olga.send(olga.get(url)).text
    settings = olga.office.state.settings
    assert (settings.pace, settings.options["hands"]) == ("correspondence", 1)


def test_a_season_that_closes_by_itself_asks_for_no_play_off_and_no_closing():
    olga = in_person(2, repeat=True)
    olga.office.start()
    receipt = olga.office.do(c.Report(olga.office.order("Ann=Bo")))
    assert receipt.warnings == ["Ann and Bo are level at the top, and share the title."]
    assert step(olga) == ("Every table has a result", "See the standings")
    assert "to name its champion" not in olga.tab().text


def test_the_picture_says_who_has_given_notice():
    olga = in_person()
    olga.office.do(c.SitOut(olga.office.id("Ann"), 2))
    assert olga.tab().text.count("Away: Ann") == 1


def test_the_entrants_and_their_file_have_their_divisions():
    olga = in_person(divisions=2, seeding="roster")
    assert "Cy Division 2" in olga.tab("entrants").text
    url = next(url for _, url in olga.tab("entrants").links if url.endswith(".csv"))
    lines = olga.client.get(url).getvalue().decode().split()
    assert [line.rpartition(",")[2] for line in lines] == ["division", "1", "1", "2", "2"]


def test_a_penalty_is_confirmed_and_remembered_in_words_and_not_by_a_sign():
    olga = in_person()
    said = olga.do("Bonus or penalty", player="Ann", kind="penalty", points="2.5", reason="Late")
    assert said.startswith("Gave Ann a penalty of 2.5 points.")
    assert "Gave Ann a penalty of 2.5 points" in olga.tab("history").text


def test_an_organiser_whom_a_player_has_beaten_to_a_result_is_told_what_it_is():
    olga = in_person(2)
    olga.office.start()
    form = olga.form("Enter the result: Round 1, table 1")
    olga.office.report("Bo Ann", by="Bo")
    olga.send(form, **rows("place", "1", "2"))
    assert "already has a result, which is reported: 1. Bo  2. Ann" in olga.said[0]


def test_the_desks_results_give_points_and_explain_equal_scores():
    olga = in_person(2)
    olga.office.start()
    placings = [replace(each, score="7") for each in olga.office.order("Ann Bo")]
    olga.office.do(c.Report(placings))
    text = olga.tab("results").text
    assert ("100 pts" in text, "Ann and Bo both scored 7" in text) == (True, True)
