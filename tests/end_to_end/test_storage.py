"""A disk with no room, and a database file that is damaged."""

import json
import resource
import signal
import sqlite3
import urllib.request
from contextlib import closing

import pytest

from league.cli.output import destination
from league.config.outages import DAMAGED, UNREADABLE, UNUSABLE
from league.errors import Refusal
from tests.installation import wait_until
from tests.league.web.accounts.visitor import Visitor

PAGE = 4096


def create(installation, *options):
    roster = installation.folder / "roster.csv"
    roster.write_text("name\nAnn\nBo\nCy\nDi\n")
    installation.run(
        "season", "create", "spring", "--game", "corporate-shuffle", "--roster", roster, *options
    )
    return installation.home / "corner-office.sqlite3"


def seasons(installation):
    return [season["slug"] for season in installation.json("season", "list")]


def health(server):
    with urllib.request.urlopen(f"{server.url}/healthz", timeout=30) as answer:
        return json.load(answer)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_server_that_cannot_write_says_why_and_recovers_by_itself(installation):
    server = installation.serve()
    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (PAGE, usual[1]))
    wait_until(lambda: health(server)["status"] == "degraded")
    assert health(server)["cause"] == UNUSABLE
    assert UNUSABLE in server.log.read_text()
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
    wait_until(lambda: health(server)["status"] == "ok")
    assert "Traceback" not in server.log.read_text()


def test_a_backup_is_whole_even_where_nothing_can_be_written_beside_the_database(installation):
    path, server = installation.home / "corner-office.sqlite3", installation.serve()
    with closing(sqlite3.connect(path)) as reader:
        # This keeps the season in the write-ahead log.
        reader.execute("BEGIN").execute("SELECT * FROM django_migrations").fetchall()
        create(installation)
        installation.stop(server, signal.SIGKILL)
        # Permissions would not stop a test that runs as root.
        lock = installation.home / "setup.lock"
        lock.unlink()
        lock.mkdir()
        installation.run("season", "list", ok=False)
        installation.run("backup", "office.backup")
    lock.rmdir()
    assert not list(installation.folder.glob(".corner-office-*"))
    path.unlink()
    installation.run("restore", "office.backup")
    assert seasons(installation) == ["spring"]


def events_page(path):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'log_event'"
        return (database.execute(query).fetchone()[0] - 1) * PAGE


@pytest.mark.parametrize("where", ["header", "schema", "events", "tail"])
def test_a_damaged_file_gets_one_line_and_is_set_aside_by_a_restore(installation, where):
    path = create(installation)
    installation.run("backup", "office.backup")
    sound, at = path.read_bytes(), events_page(path) if where == "events" else 0
    damaged = sound[: 9 * PAGE] if where == "tail" else sound[:at] + b"x" * 99 + sound[at + 99 :]
    if where == "schema":
        damaged = sound.replace(b'CREATE TABLE "log_event"', b'CRE\xff\xfe\xfd TABLE "log_event"')
    path.write_bytes(damaged)
    for command in ("standings spring", "verify", "backup again.backup"):
        (line,) = installation.run(*command.split(), ok=False).stderr.splitlines()
        assert line.endswith(DAMAGED)

    installation.run("restore", "roster.csv", "--overwrite", ok=False)
    assert (path.read_bytes(), list(installation.home.glob("damaged-*"))) == (damaged, [])

    said = installation.run("restore", "office.backup", "--overwrite").stderr
    (aside,) = installation.home.glob(f"damaged-*/{path.name}")
    assert (str(aside) in said, aside.read_bytes()) == (True, damaged)
    assert seasons(installation) == ["spring"]


def test_a_garbled_event_gets_one_line(installation):
    path = create(installation)
    path.write_bytes(path.read_bytes().replace(b'"settings"', b'xxxttings"'))
    (line,) = installation.run("standings", "spring", ok=False).stderr.splitlines()
    assert "`corner-office verify` says which" in line
    assert "version 1 (season_created)" in installation.run("verify", ok=False).stderr


@pytest.mark.parametrize(
    ("garbled", "status", "remedy"),
    [(b'xxxttings"', 500, UNREADABLE), (b'"se\xff\xfeings"', 503, DAMAGED)],
    ids=["not JSON", "not UTF-8"],
)
def test_a_server_that_meets_damage_logs_one_line_and_is_degraded(
    installation, garbled, status, remedy
):
    path = create(installation, "--public")
    path.write_bytes(path.read_bytes().replace(b'"settings"', garbled))
    server = installation.serve()
    for page in ("/seasons/spring/", "/api/v1/seasons/spring/"):
        assert Visitor(server.url).open(page).status_code == status
    assert (health(server)["status"], health(server)["cause"]) == ("degraded", remedy)
    log = server.log.read_text()
    assert log.count(f"/seasons/<slug:slug>/: {remedy}\n") == 2
    assert "Traceback" not in log


def test_a_backup_that_could_not_be_restored_does_not_replace_a_good_one(installation):
    path, backup = create(installation), installation.folder / "office.backup"
    installation.run("backup", backup)
    good = backup.read_bytes()
    path.write_bytes(path.read_bytes().replace(b'"settings"', b'"sittings"'))
    (line,) = installation.run("backup", backup, ok=False).stderr.splitlines()
    assert "No backup was made" in line
    assert "version 1 (season_created)" in line
    assert backup.read_bytes() == good


def write_past_a_limit(file):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (PAGE, usual[1]))
    try:
        file.write(bytes(100 * PAGE))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_a_file_with_no_room_is_named_and_the_old_one_stays(tmp_path):
    (file := tmp_path / "office.backup").write_text("yesterday")
    with pytest.raises(Refusal, match=f"no room for {file}"), destination(file) as draft:
        write_past_a_limit(draft)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["yesterday"]
