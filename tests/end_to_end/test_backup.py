import gzip
import json
import sqlite3
import urllib.request

import pytest

from tests.end_to_end.main_job import create, play_and_check
from tests.installation import Installation, wait_until

ADMINISTRATOR = """
from league.members.models import Account
Account.objects.create_superuser("boss", password="stapler in jelly")
"""
BACK_UP_23_DAYS_AGO = """
from league import clock
from league.cli.main import cli
from league.instants import DAY
from league.web import pulse
then = clock.now() - 23 * DAY
clock.now = lambda: then
for command in (
    "season create spring --game corporate-shuffle --roster roster.csv --rounds 4 --timezone UTC",
    "season start spring",
):
    cli.main(command.split(), standalone_mode=False)
pulse.beat()
cli.main(["backup", "old.backup"], standalone_mode=False)
"""


@pytest.fixture
def other(tmp_path):
    (tmp_path / "other").mkdir()
    with Installation(tmp_path / "other") as installation:
        yield installation


def dump(installation):
    with sqlite3.connect(installation.home / "corner-office.sqlite3") as database:
        return list(database.iterdump())


@pytest.mark.services
def test_a_season_backed_up_in_mid_play_moves_to_postgresql_and_finishes(
    installation, other, postgres
):
    create(installation, 16, "--option", "hands=2")
    token = installation.run("token", "Player 3").stdout.strip()
    playing = installation.start("season", "play", "spring", "--stand-in")
    wait_until(lambda: any("result_recorded" in line for line in dump(installation)))
    installation.run("backup", file := other.folder / "office.backup")
    installation.stop(playing)

    other.env["DATABASE_URL"] = postgres.new_database()
    other.run("restore", file)
    here, there = (
        each.run("export", "spring").stdout.splitlines() for each in (installation, other)
    )
    assert set(there[:-1]) <= set(here)
    assert any("result_recorded" in line for line in there)
    assert (other.home / "secret-key").read_text() == (installation.home / "secret-key").read_text()
    signed = {"Authorization": f"Bearer {token}"}
    request = urllib.request.Request(f"{other.serve().url}/api/v1/me/turns/", headers=signed)
    with urllib.request.urlopen(request, timeout=30) as reply:
        assert "results" in json.load(reply)
    other.run("season", "play", "spring", "--stand-in")
    assert len(play_and_check(other)) == 16


@pytest.mark.services
def test_moving_to_postgresql_keeps_every_hash_account_and_standing(installation, other, postgres):
    create(installation, 4, "--option", "hands=1")
    installation.run("season", "play", "spring")
    installation.python(f"exec({ADMINISTRATOR!r}, {{}})")
    installation.run("backup", file := other.folder / "office.backup")
    other.env["DATABASE_URL"] = postgres.new_database()
    create(other, 5, slug="in-the-way")
    assert "--overwrite" in other.run("restore", file, ok=False).stderr
    other.run("restore", file, "--overwrite")

    # A backup is every row of every table, so equal backups are equal installations.
    other.run("backup", again := other.folder / "again.backup")
    here, there = (
        sorted(gzip.decompress(each.read_bytes()).splitlines()) for each in (file, again)
    )
    assert here == there
    assert all(any(word in line for line in there) for word in (b"pbkdf2", b"result_recorded"))
    assert other.json("standings", "spring") == installation.json("standings", "spring")


def test_a_restore_changes_nothing_unless_it_is_told_to_and_the_backup_is_sound(installation):
    create(installation, 4)
    installation.run("backup", "good")
    installation.run("season", "withdraw", "spring", "Player 1")
    before, good = dump(installation), (installation.folder / "good").read_bytes()
    text = gzip.decompress(good)
    assert "--overwrite" in installation.run("restore", "good", ok=False).stderr
    for content, cause in (
        (good[:-20], "cut short"),
        (gzip.compress(text.replace(b"round-robin", b"swiss")), "was changed"),
        (gzip.compress(text.replace(b'["log","0001', b'["log","9999')), "newer"),
    ):
        (installation.folder / "bad").write_bytes(content)
        assert cause in installation.run("restore", "bad", "--overwrite", ok=False).stderr
        assert dump(installation) == before
    installation.run("restore", "good", "--overwrite")
    assert not any(row["withdrawn"] for row in installation.json("standings", "spring"))
    assert sum("CREATE TRIGGER" in line for line in dump(installation)) == 3


def test_the_time_since_a_restored_backup_counts_as_a_pause(installation, other):
    (installation.folder / "roster.csv").write_text("name\nAnn\nBo\nCy\nDi\n")
    installation.python(BACK_UP_23_DAYS_AGO)
    other.run("restore", installation.folder / "old.backup")
    other.serve()

    def history():
        return other.run("season", "history", "spring", "--format", "csv").stdout

    wait_until(lambda: "Postponed round 2" in history() or "Opened round 2" in history())
    assert history().count("Made up for an outage") == 1
    rounds = other.json("season", "show", "spring")["rounds"]
    assert [each["opened"] for each in rounds] == [True, False, False, False]
    assert [table["status"] for table in rounds[0]["tables"]] == ["playing"]
    assert {row["played"] for row in other.json("standings", "spring")} == {0}
