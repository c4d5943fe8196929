"""Notices about online tables. The clock starts on Monday 1 March 2027 at 09:00 UTC."""

from io import BytesIO

import msgspec
from django.db import transaction

from league import clock
from league.archive.export import export_season
from league.archive.importing import import_season
from league.instants import MINUTE
from league.notices.models import Notice
from league.tables import moves, sittings
from league.tables.models import Chair
from league.tables.queries import loading
from tests.league.notices.receivers import with_addresses
from tests.league.notices.waiting import wait
from tests.office import Office, work

HOUR = 60 * MINUTE


def open_table(**chosen):
    office = with_addresses(Office(rounds=1, options={"hands": 1}, **chosen)).start()
    return office, office.state.fixture(1, 1).id


def by_post(slug="spring"):
    """A correspondence table at which only Ann is a person, and so which waits for her."""
    bots = ["Bo", "Cy", "Di"]
    office, table = open_table(slug=slug, pace="correspondence", move_hours=40, bots=bots)
    # Or else the deal would decide whether the table passes for her, and calls her again.
    moves.choose_passing(table, [str(office.player("Ann").id)], when_forced=False)
    work()
    return table


def move(table_id):
    table = loading.load(table_id)
    seat = table.to_act[0]
    choice = table.game.legal_moves(table.match, seat)[0]
    moves.make_move(
        table_id, [table.seats[seat].player], table.version, msgspec.to_builtins(choice)
    )
    work()


def test_a_round_announces_its_sitting_and_a_moved_one_is_told_and_recalled_once(mail, time):
    office, table = open_table()
    work()
    assert "Table 1 (Tue 2 Mar 2027, 09:00 UTC)" in mail.to("Bo", "opened")[0].get_content()
    sittings.book(table, [str(office.player("Ann").id)], clock.now() + 2 * HOUR)
    wait(time, hours=1, minutes=44)
    assert "11:00 UTC" in mail.to("Bo", "has moved")[0].get_content()
    assert mail.to("Bo", "starts soon") == []
    wait(time, days=2)
    (letter,) = mail.to("Bo", "starts soon")
    assert "Mon 1 Mar 2027, 11:00 UTC" in letter.get_content()
    assert mail.to("Bo", "your turn") == []


def test_only_those_who_are_out_of_hours_are_asked_to_accept_a_sitting(mail, time):
    office, table = open_table()
    sittings.book(table, [str(office.player("Ann").id)], clock.now() + 10 * HOUR)
    work()
    ask = "outside your working hours"
    assert ask in mail.to("Bo", "has moved")[0].get_content()
    assert ask not in mail.to("Ann", "has moved")[0].get_content()


def test_a_channel_added_while_a_sitting_moves_is_reminded_of_it(receiver, time, monkeypatch):
    office, table = open_table()
    receiver.channel_just_before_the_next_append(office.league, monkeypatch)
    sittings.book(table, [str(office.player("Ann").id)], clock.now() + 2 * HOUR)
    work()
    wait(time, hours=1, minutes=45)
    assert receiver.types() == ["table.moved", "table.starting"]


def test_a_sitting_that_moves_back_is_told_again(receiver, time):
    office, table = open_table()
    receiver.channel(office.league)
    for hours in (2, 3, 2):
        sittings.book(table, [str(office.player("Ann").id)], clock.now() + hours * HOUR)
        work()
    wait(time, hours=4)
    assert receiver.types() == ["table.moved"] * 3 + ["table.starting"]


def test_turns_that_come_over_a_weekend_make_one_email_on_monday_morning(mail, time):
    time.set("2027-03-05T18:00Z")
    first = by_post()
    wait(time, days=1)
    second = by_post("summer")
    wait(time, days=1, hours=14, minutes=59)
    assert mail.to("Ann", "your turn") == []
    wait(time, hours=8)
    (letter,) = mail.to("Ann", "your turn")
    assert letter["Subject"] == "Office: it is your turn at 2 tables"
    assert all(str(table) in letter.get_content() for table in (first, second))


def test_somebody_who_answers_at_once_is_not_called_and_a_new_turn_calls_again(mail, time):
    table = by_post()
    wait(time, minutes=14)
    move(table)
    wait(time, minutes=15)
    assert mail.to("Ann", "your turn") == []
    wait(time, minutes=1)
    assert len(mail.to("Ann", "your turn")) == 1
    move(table)
    wait(time, hours=2)
    assert len(mail.to("Ann", "your turn")) == 2


def test_a_retry_waits_for_working_hours_too(mail, time):
    time.set("2027-03-01T16:30Z")
    by_post()
    mail.down()
    wait(time, hours=1)
    mail.up()
    wait(time, hours=15, minutes=29)
    assert mail.to("Ann", "your turn") == []
    wait(time, minutes=1)
    assert len(mail.to("Ann", "your turn")) == 1


def test_importing_a_season_that_is_under_way_writes_no_notice(mail):
    with transaction.atomic():
        office, _ = open_table(pace="correspondence")
        file = b"".join(export_season(office.season))
        assert Notice.objects.filter(kind="turn.waiting").exists()
        transaction.set_rollback(True)
    import_season(BytesIO(file))
    assert Chair.objects.filter(awaited=True).exists()
    assert not Notice.objects.exists()


def test_the_players_are_told_when_a_sitting_is_called_off(mail, time):
    office, table = open_table()
    office.league.players.filter(name="Bo").update(timezone="America/Los_Angeles")
    wait(time, days=1)
    sittings.check_in(table, {office.id("Ann")})
    wait(time, minutes=30)
    (letter,) = mail.to("Bo", "table 1 of round 1 needs a new time")
    assert f"/tables/{table}/" in letter.get_content()
    assert "before Mon 8 Mar 2027, 01:00 PST" in letter.get_content()
