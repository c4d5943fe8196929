"""The server, or only its worker, is off. The clock starts on Monday 1 March 2027 at 09:00 UTC."""

from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.utils import timezone

from league import clock
from league.archive.verify import verify_database
from league.instants import DAY, MINUTE
from league.members.models import Account, Role
from league.seasons import scheduler
from league.seasons.domain import commands as c
from league.seasons.online import live_fixtures
from league.seasons.queries.attention import needs_attention
from league.tables.queries import loading
from league.typed.moments import iso
from league.web import pulse
from league.work import tasks, uptime
from league.work.models import Uptime
from tests.league.notices.receivers import MailServer, use_mail, with_addresses
from tests.league.notices.waiting import wait
from tests.office import Office, work

pytestmark = pytest.mark.usefixtures("db")


class Server:
    def __init__(self, time):
        self.time = time
        uptime.beat()

    def runs_until(self, moment):
        self.time.set(f"2027-{moment}Z")
        Uptime.objects.filter(pk=Uptime.objects.latest("pk").pk).update(until=clock.now())
        work()

    def is_off_until(self, moment):
        """Its worker starts before its first beat."""
        self.time.set(f"2027-{moment}Z")
        work()
        pulse.beat()
        work()

    def answers_until(self, moment):
        """Only the web process runs. Of all its beats, this makes the last."""
        self.time.set(f"2027-{moment}Z")
        if not (last := uptime.latest()).answered:
            Uptime.objects.filter(pk=last.pk).update(until=clock.now())
        pulse.beat()

    def gets_its_worker_back(self):
        """The messages that have waited come before the first sweep."""
        work()
        tasks.sweep()
        work()
        pulse.beat()
        work()


@pytest.fixture
def server(time):
    return Server(time)


def weekly(server, players=4, **chosen):
    """Round 1 has opened, on Tuesday 2 March at 12:30."""
    office = Office(players, **{"starts": "2027-03-02 12:30", "rounds": 4} | chosen)
    server.runs_until("03-02T12:30")
    return office


def shown(office, instant):
    return iso(instant, office.state.settings.zone)[5:16]


def times(office):
    """How many rounds have opened, the deadline of the last, and the starts of the rest."""
    state = office.state
    starts = [shown(office, state.starts_at(n)) for n in state.rounds_to_come]
    return len(state.opened), shown(office, state.opened[-1].deadline), starts


def tables(office):
    return [loading.load(each.id) for each in live_fixtures(office.state)]


@pytest.mark.parametrize("pace", ["live", "correspondence"])
def test_23_days_off_count_as_a_pause(server, time, settings, pace):
    with MailServer() as mail:
        use_mail(settings, mail)
        office = with_addresses(weekly(server, 8, pace=pace))
        office.account("Ann", Role.ORGANISER)
        wait(time, minutes=30)
        server.runs_until("03-02T13:30")
        before = len(mail.to("Bo"))
        server.is_off_until("03-25T13:30")
        for _ in range(20):
            server.runs_until(f"03-25T13:{31 + _}")
        (told,) = mail.to("Ann", "an outage has moved")
        assert len(mail.to("Bo")) - before <= 1
    assert times(office) == (1, "04-01T12:30", ["04-06T12:30", "04-13T12:30", "04-20T12:30"])
    assert not office.state.results
    assert [seat.is_person and not seat.time_outs for t in tables(office) for seat in t.seats] == [
        True
    ] * 8
    if pace == "live":
        assert all(table.sitting_at > clock.now() for table in tables(office))
    note = (
        "All or part of the server was down from Tue 2 Mar 2027, 13:30 UTC to "
        "Thu 25 Mar 2027, 13:30 UTC, and the "
        "season has had that time back. Round 1 runs until Thu 1 Apr 2027, 12:30 UTC. "
        "Round 2 opens on Tue 6 Apr 2027, 12:30 UTC."
    )
    assert note in map(str, needs_attention(office.season))
    assert "Round 2 opens on Tue 6 Apr" in told.get_content()
    version = office.state.version
    scheduler.advance(office.season.id)
    assert office.state.version == version
    verify_database().agreed()


@pytest.mark.parametrize("pace", ["live", "correspondence"])
def test_23_days_without_a_worker_count_as_a_pause(server, pace):
    office = weekly(server, 8, pace=pace)
    tasks.sweep()
    server.answers_until("03-12T12:30")
    office.do(c.SitOut(office.id("Bo"), 3))
    server.answers_until("03-25T12:30")
    server.gets_its_worker_back()
    assert times(office) == (1, "04-01T12:30", ["04-06T12:30", "04-13T12:30", "04-20T12:30"])
    assert not office.state.results
    assert all(seat.is_person and not seat.time_outs for t in tables(office) for seat in t.seats)
    assert [shown(office, at) for at in office.state.outages[0]] == ["03-02T12:30", "03-25T12:30"]
    verify_database().agreed()


def test_jobs_that_run_while_beat_is_stopped_do_not_end_the_outage(server):
    office = weekly(server, play="in-person")
    tasks.sweep()
    for day in range(3, 26):
        server.answers_until(f"03-{day:02}T12:30")
        tasks.run_job(str(uuid4()))
        pulse.beat()
    server.gets_its_worker_back()
    assert times(office)[:2] == (1, "04-01T12:30")
    assert len(office.state.outages) == 1


def test_a_worker_too_busy_to_sweep_is_no_outage(server):
    office = weekly(server, play="in-person")
    server.runs_until("03-09T12:00")
    tasks.sweep()
    for minute in range(4, 60, 4):
        server.answers_until(f"03-09T12:{minute:02}")
        tasks.run_job(str(office.season.id))
    assert (uptime.outages(0), uptime.latest().until) == ([], clock.now())
    assert times(office)[:2] == (2, "03-16T12:30")


def test_a_worker_that_was_never_started_is_an_outage(time, settings):
    settings.REDIS_URL = "redis://127.0.0.1"
    server = Server(time)
    settings.REDIS_URL = ""
    time.advance(minutes=30)
    office = Office(4, starts="2027-03-02 12:30", rounds=4)
    server.answers_until("03-25T12:30")
    server.gets_its_worker_back()
    assert (office.state.opened, shown(office, office.state.starts_at(1))) == ((), "03-30T12:30")


def test_a_round_opened_by_hand_without_a_worker_gets_its_whole_week(server):
    office = weekly(server)
    tasks.sweep()
    server.answers_until("03-09T12:30")
    office.open_round()
    server.answers_until("03-25T12:30")
    server.gets_its_worker_back()
    assert times(office)[:2] == (2, "04-01T12:30")
    assert all(result.round != 2 for result in office.state.results.values())


def test_a_report_made_without_a_worker_gets_the_usual_time_once_it_is_back(server):
    office = weekly(server, play="in-person")
    tasks.sweep()
    server.answers_until("03-20T12:30")
    result = office.report("Ann Bo Cy Di", by="Ann")
    server.answers_until("03-25T12:30")
    server.gets_its_worker_back()
    assert shown(office, office.state.result(result.id).confirms_at) == "03-27T12:30"


def test_a_command_given_before_the_scheduler_has_looked_costs_nobody_their_match(server, time):
    office = weekly(server)
    time.advance(days=23)
    office.do(c.SitOut(office.id("Bo"), 2))
    uptime.beat()
    office.do(c.SitOut(office.id("Cy"), 3))
    assert all(seat.is_person for seat in tables(office)[0].seats)


def test_a_night_off_moves_nothing_unless_it_swallows_a_deadline(server):
    office = weekly(server, starts="2027-03-02 00:00", play="in-person")
    office.do(c.Postpone(1, office.state.opened[0].deadline + DAY // 3))
    server.runs_until("03-05T17:00")
    version = office.state.version
    server.is_off_until("03-08T09:00")
    assert office.state.version == version
    server.runs_until("03-08T17:00")
    server.is_off_until("03-09T21:00")
    assert shown(office, office.state.deadline(1)) == "03-11T00:30"
    assert times(office) == (2, "03-16T21:00", ["03-16T00:00", "03-23T00:00"])


def test_a_sitting_that_fell_in_a_brief_outage_is_booked_again(server):
    office = weekly(server)
    booked = tables(office)[0].sitting_at
    server.runs_until(shown(office, booked - 30 * MINUTE))
    server.is_off_until(shown(office, booked + 60 * MINUTE))
    assert tables(office)[0].sitting_at > clock.now()
    assert times(office)[:2] == (1, "03-09T12:30")


def test_a_server_that_is_never_on_at_the_hour_still_gets_through_the_season(server):
    office = weekly(server, play="in-person")
    opened = []
    for saturday in ("03-06", "03-13", "03-20", "03-27", "04-03"):
        server.is_off_until(f"{saturday}T10:00")
        server.runs_until(f"{saturday}T12:00")
        opened.append(len(office.state.opened))
    assert opened == [1, 1, 2, 3, 4]


def test_a_report_can_still_be_disputed_for_as_long_as_it_could(server):
    office = weekly(server, play="in-person")
    result = office.report("Ann Bo Cy Di", by="Ann")
    left = result.confirms_at - clock.now()
    server.is_off_until("03-25T12:30")
    assert office.state.result(result.id).confirms_at == clock.now() + left
    server.runs_until(shown(office, clock.now() + left))
    assert office.state.result(result.id).status == "counted"


@pytest.mark.parametrize(
    ("until", "closes"), [(None, "03-30T12:30"), ("2027-03-08 12:00", "03-29T12:00")]
)
def test_sign_up_slips_with_round_one(server, until, closes):
    office = Office(2, starts="2027-03-09 12:30", capacity=8, sign_up_until=until)
    server.is_off_until("03-24T09:00")
    state = office.state
    assert state.takes_sign_ups(clock.now())
    assert shown(office, state.starts_at(1)) == "03-30T12:30"
    assert shown(office, state.sign_up_closes) == closes


def test_a_repeating_season_cancels_no_table_for_time_that_the_server_was_off(server):
    office = weekly(server, game="results-only", rounds=1, repeat=True)
    server.runs_until("03-10T12:30")
    server.is_off_until("04-02T12:30")
    server.runs_until("04-08T12:29")
    assert not office.state.results
    server.runs_until("04-08T12:30")
    assert office.state.closed


def test_a_pause_during_the_outage_gives_no_time_back_twice(server, time):
    office = weekly(server)
    time.advance(days=10)
    office.do(c.Pause())
    server.is_off_until("03-25T12:30")
    office.do(c.Resume())
    work()
    assert times(office)[:2] == (1, "04-01T12:30")


@pytest.mark.parametrize("once_served", [False, True])
def test_a_season_run_from_the_command_line_waits_for_no_server(time, once_served):
    if once_served:
        uptime.beat()
    time.advance(hours=1)
    office = Office(4, play="in-person", starts="2027-03-02 12:30", rounds=4)
    for moment in ("03-02", "03-09"):
        time.set(f"2027-{moment}T12:30Z")
        work()
    assert times(office) == (2, "03-16T12:30", ["03-16T12:30", "03-23T12:30"])


@pytest.mark.parametrize(
    ("days", "signed_in", "expected"),
    [(23, True, (1, "04-01T12:30")), (4, True, (1, "03-09T12:30")), (8, False, (2, "03-17T12:30"))],
    ids=["off", "merely quiet", "never served"],
)
def test_an_outage_before_the_upgrade_from_the_first_release_is_made_up_for(
    server, time, days, signed_in, expected
):
    office = weekly(server, play="in-person")
    Uptime.objects.all().delete()
    office.account("Ann")
    Account.objects.update(last_login=timezone.now() if signed_in else None)
    time.advance(days=days)
    migration = import_module("league.work.migrations.0003_outage_before_upgrade")
    migration.note_last_sign_of_life(apps, None)
    work()
    pulse.beat()
    work()
    assert times(office)[:2] == expected
