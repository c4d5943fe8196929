"""Open tables and the weekly recap. The clock starts on Monday 1 March 2027 at 09:00 UTC."""

import pytest

from league import clock
from league.instants import MINUTE
from league.seasons import pick_up
from league.seasons.domain import commands as c
from league.tables import casual
from tests.league.notices.receivers import with_addresses
from tests.league.notices.waiting import wait
from tests.league.seasons.test_pick_up import dealt, gathered, ladder
from tests.league.tables.playing import Playing, colleague
from tests.office import Office, work


def test_an_open_table_is_announced_with_a_link_to_join(receiver, time, settings):
    settings.PUBLIC_URL = "https://cards.example.com"
    office = ladder()
    receiver.channel(office.league)
    game = gathered(office, time)
    work()
    (told,) = receiver.data("table.opened")
    assert told["title"] == f"{office.league}: join Ann for Corporate Shuffle"
    assert told["url"] == f"https://cards.example.com/tables/{game.id}/"
    assert (told["season"], told["players"], told["free_seats"]) == ("spring", ["Ann"], 3)


def test_a_table_that_has_begun_or_is_a_rematch_is_not_announced(receiver, time):
    office = ladder()
    receiver.channel(office.league)
    pick_up.rematch(dealt(office, time).finish().table, colleague("Ann"))
    work()
    assert receiver.data("table.opened") == []
    game = Playing.casual(time)
    work()
    casual.begin(game.id, game.ids("Ann"))
    work()
    assert [told["season"] for told in receiver.data("table.opened")] == [None]


def test_monday_brings_the_movers_the_results_and_what_is_next(mail, time):
    office = with_addresses(Office(3, game="results-only", pairing="ladder"))
    Office(4, slug="summer", starts="2027-03-17 12:30")
    office.report("Ann Bo Cy")
    wait(time, days=7)
    for _ in range(2):
        wait(time, days=1)
        office.report("Cy Bo Ann")
    assert len(mail.to("Cy", "week in review")) == 1
    wait(time, days=5)
    text = mail.to("Cy", "week in review")[1].get_content()
    rating = office.standings()["Cy"].rating
    assert "Spring: 2 matches. On top: Cy." in text
    assert f"Cy is up 2 to 1st, rated {rating} (+" in text
    assert "Ann is down" not in text
    assert "Spring: report a match at any time." in text
    assert "Summer: round 1 opens on Wed 17 Mar 2027, 12:30 UTC." in text
    assert text.count("1. Cy, 2. Bo, 3. Ann") == 2


def test_a_week_with_no_result_that_counts_has_no_recap(receiver, time):
    office = Office(3, game="results-only", pairing="ladder")
    receiver.channel(office.league)
    wait(time, days=8)
    office.do(c.Void(office.report("Ann Bo").id, "A slip"))
    wait(time, days=21)
    assert receiver.data("league.recap") == []


@pytest.mark.parametrize(
    ("minutes", "mondays"), [([-1], ["08"]), ([3], ["15"]), ([-1, 3], ["08", "15"])]
)
def test_a_match_dated_just_after_nine_on_monday_is_in_the_next_recap(
    receiver, time, minutes, mondays
):
    office = Office(3, game="results-only", pairing="ladder")
    receiver.channel(office.league)
    time.set("2027-03-08T08:58Z")
    for ahead in minutes:
        office.report("Ann Bo", played_at=clock.now() + ahead * MINUTE, another=True)
    wait(time, days=15)
    assert [told["until"][8:10] for told in receiver.data("league.recap")] == mondays


def test_a_channel_that_is_added_midweek_gets_the_recap_at_nine_in_the_leagues_zone(receiver, time):
    office = Office(3, game="results-only", pairing="ladder")
    office.league.timezone = "America/New_York"
    office.league.save()
    time.advance(days=8)
    result = office.report("Ann Bo")
    receiver.channel(office.league)
    wait(time, days=6, hours=3, minutes=59)
    assert receiver.data("league.recap") == []
    wait(time, minutes=1)
    (told,) = receiver.data("league.recap")
    assert told["until"] == "2027-03-15T09:00:00-04:00"
    assert told["seasons"][0]["results"] == [str(result.id)]
