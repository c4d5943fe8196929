"""`serve` alone, with SQLite and the in-memory broker; and proof that the checks can fail."""

import signal
import sqlite3
from contextlib import closing

import pytest

from tests.faults.orders import Orders
from tests.faults.promises import broken, gather
from tests.faults.season import Office, Season

pytestmark = pytest.mark.faults


def test_serve_is_killed_under_a_bots_move_and_after_a_persons(installation):
    orders, office = Orders(installation), Office(installation)
    server = installation.serve()
    office.ports = [server.port]
    with Season(office) as season:
        season.play(5)
        for function, when in (("play", "before"), ("make_move", "after")):
            season.repeated.clear()
            orders.trap(function, when)
            season.allow(15)
            assert orders.caught(function) == server.pid
            installation.stop(server, signal.SIGKILL)
            orders.release()
            server = installation.serve(port=server.port)
        assert None in season.repeated
        season.finish()
    evidence = gather(season)
    assert broken(evidence) == []
    each_promise_can_be_broken(season, evidence)


def each_promise_can_be_broken(season, evidence):
    def last(kind):
        return [event for event in evidence.events if event["type"] == kind][-1]

    moves, events = evidence.acknowledged, evidence.events
    for changes, promise in (
        ({"acknowledged": [*moves, moves[0]]}, "no_move_is_lost_or_doubled"),
        ({"acknowledged": moves[1:]}, "no_move_is_lost_or_doubled"),
        ({"acknowledged": [moves[0]._replace(move={}), *moves[1:]]}, "no_move_is_lost_or_doubled"),
        ({"events": [*events, last("round_opened")]}, "every_round_opened_once"),
        ({"events": [e for e in events if e != last("result_recorded")]}, "the_season_finished"),
    ):
        assert broken(evidence._replace(**changes)) == [promise]

    path = season.office.installation.home / "corner-office.sqlite3"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE tables_table SET version = version + 1")
    worse = [evidence.standings[0] | {"points": -1}, *evidence.standings[1:]]
    assert broken(gather(season)._replace(standings=worse)) == [
        "verify_passes",
        "the_standings_equal_a_rebuilds",
    ]
