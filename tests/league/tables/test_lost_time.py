from datetime import datetime
from importlib import import_module

import pytest
from django.apps import apps

from league import clock
from league.archive.verify import verify_database
from league.instants import to_instant
from league.log.chain import BadEvent
from league.tables.domain.events import TimeLost
from league.tables.jobs import wake_clocks
from league.tables.queries import visibility
from league.tables.transaction import intervene
from league.work import uptime
from tests.league.tables.playing import BUCK, Playing
from tests.office import work


def on_the_clock(time, **settings):
    uptime.beat()
    game = Playing.in_season(time, people=1, game=BUCK, **settings).check_in("Ann")
    assert game.mover() == "Ann"
    return game


def serve(game, seconds):
    for _ in range(seconds):
        game.time.advance(seconds=1)
        uptime.beat()
        work()


def come_back_up():
    assert uptime.beat()
    wake_clocks()
    work()


def due(game):
    (shown,) = visibility.see_table(game.table, None).clocks
    return to_instant(datetime.fromisoformat(shown.runs_out_at))


@pytest.mark.parametrize("down", [21, 600], ids=["back in time", "back long after"])
def test_a_move_keeps_the_time_that_it_had_when_the_server_went_down(time, down):
    game = on_the_clock(time)
    serve(game, 5)
    game.wait(seconds=down)  # The worker runs on.
    come_back_up()
    assert due(game) - clock.now() == 25_000
    serve(game, 24)
    assert (game.events("timed_out"), len(game.events("time_lost"))) == ([], 1)
    serve(game, 1)
    assert len(game.events("timed_out")) == 1
    assert due(game) - clock.now() == 30_000
    verify_database()


@pytest.mark.parametrize("down", [21, 60, 320, 3600])
def test_a_move_gets_back_the_time_that_the_upgrade_from_the_first_release_took(time, down):
    game = Playing.in_season(time, people=1, game=BUCK).check_in("Ann")
    game.move("Ann")
    time.advance(seconds=down)
    migration = import_module("league.work.migrations.0003_outage_before_upgrade")
    migration.note_last_sign_of_life(apps, None)
    work()
    come_back_up()
    assert game.events("timed_out") == []
    assert due(game) - clock.now() == 30_000


def test_short_stalls_add_up_though_nothing_woke_the_table(time):
    game = on_the_clock(time)
    for _ in range(3):
        time.advance(seconds=4)
        uptime.beat()
    serve(game, 29)
    assert game.events("timed_out") == []
    serve(game, 1)
    assert game.events("timed_out")


def test_an_outage_after_the_time_ran_out_saves_nobody(time):
    game = on_the_clock(time)
    for _ in range(30):
        time.advance(seconds=1)
        uptime.beat()
    time.advance(seconds=20)
    come_back_up()
    assert len(game.events("timed_out")) == 1


def test_the_limit_on_a_whole_turn_gets_the_time_back_too(time):
    game = on_the_clock(time, options={"turn_seconds": 10})
    game.play_until(lambda: game.table.match.delegator == game.seat("Ann"))
    game.wait(seconds=21)
    come_back_up()
    assert (game.events("timed_out"), due(game) - clock.now()) == ([], 10_000)


def test_by_correspondence_only_working_time_is_lost_and_a_blip_is_not_mentioned(time):
    time.set("2027-03-01T16:00Z")
    game = on_the_clock(time, pace="correspondence", move_hours=4)
    game.wait(seconds=21)
    come_back_up()
    assert game.events("time_lost") == []
    time.set("2027-03-02T10:00Z")
    come_back_up()
    assert due(game) - clock.now() == 4 * 3_600_000


def test_verify_refuses_lost_time_where_no_clock_ran(time):
    game = Playing.in_season(time)
    intervene(game.id, lambda table: [TimeLost(((1, 2),))])
    with pytest.raises(BadEvent, match="accounts for it"):
        verify_database()
