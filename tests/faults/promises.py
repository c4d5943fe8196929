"""What must be true of a season after any fault."""

import json
from collections import Counter
from typing import NamedTuple

from tests.faults.season import ROUNDS, TABLES

# One process runs all the commands, since starting takes longer than any of them.
_COMMANDS = """
import contextlib, io, json
from league.cli.main import main

def run(*arguments):
    output = io.TextIOWrapper(io.BytesIO(), write_through=True)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        with contextlib.suppress(SystemExit):
            main(list(arguments))
    return output.buffer.getvalue().decode()

verified, export = run("verify"), run("export", SLUG)
print(json.dumps([verified, export, run("rebuild"), run("standings", SLUG, "--format", "json")]))
"""


class Evidence(NamedTuple):
    acknowledged: list
    people: set
    events: list
    rounds: list
    verified: str
    standings: list
    rebuilt: list


def gather(season):
    rounds = season.get(f"seasons/{season.slug}/rounds/")["results"]
    standings = season.get(f"seasons/{season.slug}/standings/")
    printed = season.office.installation.python(f"exec({_COMMANDS!r}, dict(SLUG={season.slug!r}))")
    verified, export, rebuilding, rebuilt = json.loads(printed)
    assert rebuilding.startswith("Rebuilt"), rebuilding
    events = [line for line in map(json.loads, export.splitlines()) if "line" not in line]
    people = set(season.office.ids.values())
    return Evidence(
        season.acknowledged, people, events, rounds, verified, standings, json.loads(rebuilt)
    )


def no_move_is_lost_or_doubled(evidence):
    """The log's moves by people are exactly those acknowledged, each where its answer put it."""
    logged = sorted(
        (each for each in evidence.events if each["move"] and _who(each) in evidence.people),
        key=lambda event: (event["stream"], event["version"]),
    )
    told = sorted(evidence.acknowledged, key=lambda move: (move.table, move.answered))
    return len(logged) == len(told) and all(
        (event["stream"], _who(event), event["move"]) == (move.table, move.player, move.move)
        and move.seen < event["version"] <= move.answered
        for event, move in zip(logged, told, strict=True)
    )


def every_round_opened_once(evidence):
    rounds = [event["data"]["round"] for event in _of(evidence, "round_opened")]
    tables = Counter(event["stream"] for event in _of(evidence, "table_opened"))
    return rounds == list(range(1, ROUNDS + 1)) and tables == Counter(_tables(evidence))


def the_season_finished(evidence):
    results = Counter(event["data"]["match"] for event in _of(evidence, "result_recorded"))
    statuses = [table["status"] for each in evidence.rounds for table in each["tables"]]
    return statuses == ["finished"] * ROUNDS * TABLES and results == Counter(_tables(evidence))


def verify_passes(evidence):
    return evidence.verified.startswith("Verified")


def the_standings_equal_a_rebuilds(evidence):
    played = {row["played"] for row in evidence.standings}
    return played == {ROUNDS} and evidence.standings == evidence.rebuilt


PROMISES = (
    no_move_is_lost_or_doubled,
    every_round_opened_once,
    the_season_finished,
    verify_passes,
    the_standings_equal_a_rebuilds,
)


def broken(evidence):
    return [promise.__name__ for promise in PROMISES if not promise(evidence)]


def _who(event):
    return event["actor"].partition(":")[2]


def _of(evidence, kind):
    return [event for event in evidence.events if event["type"] == kind]


def _tables(evidence):
    return [table["id"] for each in evidence.rounds for table in each["tables"]]
