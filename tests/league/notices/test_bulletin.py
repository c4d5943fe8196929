"""What is sent when. The clock starts on Monday 1 March 2027 at 09:00 UTC."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from league import clock
from league.instants import MINUTE
from league.log import store
from league.log.envelope import OPERATOR
from league.members.models import Role
from league.members.players import rename
from league.notices import preferences
from league.notices.models import Delivery, Kind, Notice
from league.seasons import people
from league.seasons.domain import commands as c
from league.work.models import Job
from tests.league.notices.receivers import SITE, with_addresses
from tests.league.notices.waiting import wait
from tests.office import PAIRS, Office, work

DAY = 24 * 60 * MINUTE


def in_person(players=4, **chosen):
    return with_addresses(Office(players, **{"game": "results-only", "rounds": 1} | chosen))


def queries_on_notices(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return [query["sql"] for query in queries if "notices_" in query["sql"]]


def test_each_player_hears_of_their_own_table_in_their_own_time(mail, receiver):
    office = in_person(8)
    office.league.players.filter(name="Ann").update(timezone="Asia/Tokyo")
    receiver.channel(office.league)
    office.start()
    work()
    (letter,) = mail.to("Ann")
    own, other = sorted(office.tables(1), key=lambda table: "Ann" not in table)
    assert ", ".join(own) in letter.get_content()
    assert ", ".join(other) not in letter.get_content()
    assert "Mon 8 Mar 2027, 18:00 JST" in letter.get_content()
    (data,) = receiver.data("round.opened")
    assert [table["players"] for table in data["tables"]] == office.tables(1)
    assert data["url"] == f"{SITE}/seasons/spring/fixtures/"


def test_a_postponed_round_is_announced_a_quarter_of_an_hour_before_its_new_start(mail, time):
    office = in_person(starts="2027-03-01 12:00")
    office.do(c.Postpone(1, clock.now() + 5 * 60 * MINUTE))
    wait(time, hours=4, minutes=44)
    assert mail.letters == []
    wait(time, minutes=1)
    assert "14:00 UTC" in mail.to("Ann", "round 1 starts soon")[0].get_content()


def test_a_reminder_that_could_not_be_sent_in_time_is_dropped(mail, time):
    in_person(starts="2027-03-01 09:20")
    mail.down()
    wait(time, minutes=21)
    mail.up()
    wait(time, minutes=30)
    assert mail.subjects("Ann") == ["Spring: round 1 has opened"]
    assert Delivery.objects.filter(status="dropped").count() == 4


def test_only_tables_without_a_result_are_warned_and_not_at_the_weekend(mail, time):
    office = in_person(8).start()
    played, unplayed = office.tables(1)
    office.report(" ".join(played))
    wait(time, days=3, hours=23)
    assert mail.to(unplayed[0], "deadline") == []
    wait(time, hours=1)
    assert [len(mail.to(name, "deadline")) for name in played + unplayed] == [0] * 4 + [1] * 4


def test_a_warning_follows_a_deadline_that_moves(receiver, time):
    office = in_person(every="3d").start()
    receiver.channel(office.league)
    office.do(c.Postpone(1, clock.now() + 4 * DAY))
    wait(time, days=5)
    assert [data["deadline"] for data in receiver.data("deadline.near")] == [
        "2027-03-05T09:00:00+00:00"
    ]


def test_a_channel_added_in_mid_round_gets_the_warning(receiver, time):
    receiver.channel(in_person().start().league)
    wait(time, days=7)
    assert receiver.types() == ["deadline.near"]


def test_a_channel_added_while_the_round_opens_gets_the_warning(receiver, time, monkeypatch):
    office = in_person()
    receiver.channel_just_before_the_next_append(office.league, monkeypatch)
    office.start()
    work()
    wait(time, days=7)
    assert receiver.types() == ["round.opened", "deadline.near"]


def test_a_paused_season_warns_nobody(mail, time):
    in_person().start().do(c.Pause())
    wait(time, days=8)
    assert mail.to("Ann", "deadline") == []


def test_everybody_but_the_reporter_is_asked_to_confirm(mail):
    in_person().start().report("Bo Ann Cy Di", by="Ann")
    work()
    assert [len(mail.to(name, "confirming")) for name in ("Ann", "Bo", "Cy", "Di")] == [0, 1, 1, 1]
    assert "1. Bo, 2. Ann" in mail.to("Bo", "confirming")[0].get_content()


def test_nobody_is_asked_to_confirm_what_has_been_confirmed(mail):
    office = in_person().start()
    result = office.report("Bo Ann Cy Di", by="Ann")
    office.do(c.Confirm(result.id, office.id("Bo")))
    work()
    assert mail.to("Cy", "confirming") == []
    assert len(mail.to("Cy", "results of round 1")) == 1


def test_a_rounds_results_wait_for_its_last_table_and_are_told_once(receiver):
    office = in_person(8)
    receiver.channel(office.league)
    first, second = office.start().tables(1)
    result = office.report(" ".join(first))
    work()
    assert receiver.data("round.finished") == []
    office.report(" ".join(second))
    work()
    office.do(c.Correct(result.id, office.order(" ".join(first[::-1])), "x"))
    work()
    (data,) = receiver.data("round.finished")
    assert {row["player"] for row in data["standings"][:2]} == {first[0], second[0]}
    assert receiver.data("result.corrected")[0]["result"]["places"][0]["player"] == first[-1]


def test_late_results_show_the_standings_as_their_round_left_them(receiver, time):
    office = in_person(rounds=2)
    receiver.channel(office.league)
    office.start().report("Ann Bo Cy Di")
    time.advance(hours=1)
    office.open_round()
    office.report("Ann Bo Cy Di")
    work()
    assert [data["standings"][0]["played"] for data in receiver.data("round.finished")] == [1, 2]


@pytest.mark.parametrize(("sent_first", "told"), [(True, ["Ann", "Bo"]), (False, ["Bo"])])
def test_a_title_that_changes_hands_is_announced_again(mail, sent_first, told):
    office = in_person().start()
    result = office.report("Ann Bo Cy Di")
    office.do(c.Close())
    if sent_first:
        work()
    office.do(c.Correct(result.id, office.order("Bo Ann Cy Di"), "Swapped"))
    work()
    subjects = [letter["Subject"] for letter in mail.to("Di", "champion")]
    assert subjects == [f"Spring: {name} is the champion" for name in told]


def test_a_channel_gets_only_its_own_league_and_the_kinds_it_wants(receiver):
    office = in_person()
    receiver.channel(office.league, muted=["round.opened"])
    in_person(slug="other", league="other").start().report("Ann Bo Cy Di")
    office.start().report("Ann Bo Cy Di")
    work()
    assert [(post.json["type"], post.json["data"]["season"]) for post in receiver.accepted] == [
        ("round.finished", "spring")
    ]


def test_somebody_erased_while_mail_waits_is_neither_written_to_nor_named(mail, time):
    office = in_person(["Zebedee", "Bo", "Cy", "Di"]).start()
    mail.down()
    work()
    assert "zebedee" not in str([*Notice.objects.values(), *Delivery.objects.values()]).lower()
    people.erase(OPERATOR, office.player("Zebedee"))
    mail.up()
    wait(time, minutes=1)
    assert len(mail.letters) == 3
    assert not any(b"zebedee" in letter.raw.lower() for letter in mail.letters)


def test_a_refusal_of_mail_outlives_a_merge(mail):
    office = in_person()
    twin = in_person(["Annie", "Bo"], slug="old", table_size=2).player("Annie")
    preferences.choose(twin, [])
    people.merge(OPERATOR, twin, office.player("Ann"))
    office.start()
    work()
    assert (len(mail.to("Ann")), len(mail.to("Bo"))) == (0, 1)


def test_a_name_cannot_add_a_header(mail):
    name = "=?utf-8?q?x=0D=0ABcc:_eve@example.com?="
    office = in_person().start()
    office.report("Ann Bo Cy Di")
    rename(office.player("Ann"), name)
    office.do(c.Close())
    work()
    (letter,) = mail.to("Bo", "champion")
    assert "Bcc" not in letter
    assert letter["Subject"].isprintable()


def test_a_notice_is_rolled_back_with_its_event(mail):
    office = in_person()
    with transaction.atomic():
        office.start()
        assert Notice.objects.filter(kind=Kind.ROUND_OPENED).exists()
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


def test_rebuilding_writes_no_notice(mail):
    office = with_addresses(Office(rounds=1, options={"hands": 1})).play()
    assert queries_on_notices(lambda: [store.reproject(each) for each in store.streams()]) == []
    assert len(mail.to("Ann", "results of round 1")) == office.standings()["Ann"].played == 1


def test_with_nothing_configured_play_writes_nothing_and_moves_ask_nothing(db, time):
    office = Office(rounds=1, options={"hands": 1}).start()
    work()
    before, _ = store.head(office.season.id)
    queries = queries_on_notices(office.play_round)
    assert len(queries) == store.head(office.season.id)[0] - before
    assert not Notice.objects.exists()
    assert not Job.objects.filter(kind__in=["notice", "delivery"]).exists()


def test_a_large_import_costs_no_query_for_each_row(mail):
    office = in_person(pairing="ladder", rounds=None)
    file = "date,1st,2nd\n" + "2027-01-04,Ann,Bo\n" * 300
    assert queries_on_notices(lambda: office.take(file)) == []
    assert len(office.state.results) == 300


def test_in_doubles_the_notices_speak_of_sides(mail, time):
    office = in_person(side_size=2, teams=PAIRS).start()
    work()
    assert "Cy + Di" in mail.to("Ann")[0].get_content()
    office.report("Ann=Bo Cy=Di", by="Ann")
    wait(time, minutes=30)
    assert [len(mail.to(name, "needs confirming")) for name in ("Bo", "Cy")] == [0, 1]
    office.do(c.Close())
    wait(time, minutes=30)
    assert mail.to("Cy", "Ann and Bo are the champions")


def test_sign_up_is_announced_and_so_are_a_place_that_comes_free_and_too_few(mail, time):
    Office(3, slug="last-year").account("Cy")
    office = in_person(2, capacity=2, sign_up_until="2027-03-03")
    work()
    assert "You are in." in mail.to("Ann", "sign-up is open")[0].get_content()
    assert "Join by Wed 3 Mar 2027, 23:59" in mail.to("Cy", "sign-up is open")[0].get_content()
    for command in (c.SignUp(office.id("Cy")), *(c.Withdraw(office.id(n)) for n in ("Ann", "Bo"))):
        office.do(command)
    wait(time, days=3)
    assert [len(mail.to("Cy", news)) for news in ("you have a place", "too few")] == [1, 1]


def test_sign_up_notices_reach_no_viewer_and_nobody_who_unsubscribed(mail, time):
    earlier = Office(5, slug="last-year")
    for name, role in (("Cy", Role.PLAYER), ("Di", Role.VIEWER), ("Ed", Role.PLAYER)):
        earlier.account(name, role)
    preferences.choose(earlier.player("Cy"), [])
    office = in_person(2, capacity=2, sign_up_until="2027-03-03")
    for command in (c.SignUp(office.id("Cy")), *(c.Withdraw(office.id(n)) for n in ("Ann", "Bo"))):
        work()
        office.do(command)
    wait(time, days=3)
    assert office.state.field == [office.id("Cy")]
    assert [len(mail.to(name)) for name in ("Cy", "Di", "Ed")] == [0, 0, 1]


def test_somebody_who_is_waiting_already_is_not_asked_to_join(mail):
    Office(3, slug="last-year").account("Cy")
    office = in_person(2, capacity=2)
    office.do(c.SignUp(office.id("Cy")))
    work()
    assert "You are 1st on the waiting list." in mail.to("Cy", "sign-up is open")[0].get_content()


def test_the_champions_notice_announces_the_awards(mail):
    office = in_person(2, rounds=3)
    for _ in range(3):
        office.open_round()
        office.report("Ann Bo", another=True)
    office.do(c.Close())
    work()
    text = mail.to("Bo", "Ann is the champion")[0].get_content()
    assert "Awards\nLongest streak: Ann. Won 3 matches in a row." in text.replace("\r", "")


def test_the_champions_notice_names_each_divisions_winner_and_who_moves(mail):
    office = in_person(4, divisions=2).start()
    office.report("Ann Bo")
    office.report("Di Cy")
    office.do(c.Close())
    work()
    text = mail.to("Cy", "Ann is the champion")[0].get_content()
    assert "Division 2 goes to Di." in text
    assert "2. Bo: 0 (going down)" in text
