"""The main job, as the README gives it, for any way of installing and any database."""

import json
import urllib.request


def get(url):
    with urllib.request.urlopen(url, timeout=30) as reply:
        return reply.read().decode()


def create(installation, players, *options, slug="spring", game="corporate-shuffle"):
    roster = "name\n" + "".join(f"Player {number}\n" for number in range(players))
    (installation.folder / "roster.csv").write_text(roster)
    installation.run(
        "season", "create", slug, "--game", game, "--roster", "roster.csv", "--public", *options
    )


def play_and_check(installation, slug="spring"):
    """Returns the standings."""
    installation.run("season", "play", slug)
    rounds = installation.json("season", "show", slug)["rounds"]
    tables = [table for each in rounds for table in each["tables"]]
    assert {table["status"] for table in tables} == {"finished"}
    standings = installation.json("standings", slug)
    assert {row["played"] for row in standings} == {len(rounds)}
    assert "is revealed" in installation.run("replay", tables[-1]["id"], "--hand", 1).stdout
    installation.run("verify")
    installation.run("rebuild")
    assert installation.json("standings", slug) == standings
    return standings


def check_pages(server, standings, slug="spring"):
    assert json.loads(get(f"{server.url}/api/v1/seasons/{slug}/standings/")) == standings
    assert "</html>" in get(f"{server.url}/")
    for path in ("web/site.css", "admin/css/base.css"):
        assert "color" in get(f"{server.url}/static/{path}")
