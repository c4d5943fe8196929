"""How long a move waits for SQLite's one lock while a large command runs in another process."""

import time
from collections.abc import Iterator
from random import Random
from typing import Any
from uuid import uuid4

from benchmarks import stage
from benchmarks.measuring import Finding, Rig
from league.tables.moves import make_move
from tests.installation import Installation, wait_until

AIM_SECONDS = 1
PAUSE_SECONDS = 0.02
TABLES = 200
"""Enough for a quarter of an hour."""
LADDER = "--game results-only --pairing ladder --roster 300.csv"
WRITES = {
    "a dry run of 20,000 results": "results import small 20000.csv --dry-run",
    "an import of 20,000 results": "results import small 20000.csv",
    "an import of 99,000 results": "results import large 99000.csv",
    "a merge in that league": "player merge P299 P1 --league large",
    "an erasure in that league": "player erase P2 --league large --yes",
    "the planning of 2,000 players": f"season create big --game {stage.GAME} --roster 2000.csv "
    "--league big --rounds 10",
    "the opening of their 500 tables": "season open big",
    "the pausing of those tables": "season pause big",
    "a notice of absence there": "season sit-out big P5 --round 2",
    "an erasure there, which seats the later rounds again": "player erase P7 --league big --yes",
    "`rebuild` of all that": "rebuild",
}


def long_writes(rig: Rig) -> Iterator[Finding]:
    here = _on_sqlite(rig.installation)
    for count in (300, 2000):
        names = "".join(f"P{number}\n" for number in range(count))
        (here.folder / f"{count}.csv").write_text(f"name\n{names}")
    for slug, count in (("small", 20_000), ("large", 99_000)):
        (here.folder / f"{count}.csv").write_text(_results(count))
        here.run("season", "create", slug, "--league", slug, *LADDER.split())
    yield from _while_playing(here, WRITES)
    here.run("export", "large", "--output", "large.jsonl")
    with Installation(here.folder) as there:
        there.env["CORNER_OFFICE_HOME"] = str(here.folder / "elsewhere")
        exported = {"an import of the 99,000 as an exported season": "import large.jsonl"}
        yield from _while_playing(_on_sqlite(there), exported)


def keep_moving() -> None:
    """Runs in a process of its own, and prints how many seconds each move took.

    Its tables are opened first, or a wait for the lock could fall between two matches, untimed.
    """
    for table in stage.open_tables(TABLES):
        for turn in stage.turns(table.id, 10_000):
            start = time.perf_counter()
            make_move(table.id, [turn.player], turn.version, turn.move, str(uuid4()))
            print(time.perf_counter() - start, flush=True)
            time.sleep(PAUSE_SECONDS)


def _while_playing(installation: Any, writes: dict[str, str]) -> Iterator[Finding]:
    code = f"from {__name__} import keep_moving; keep_moving()"
    installation.run("season", "list")
    mover = installation.start("shell", "--no-imports", "-v0", "-c", code)

    def moves_so_far() -> list[float]:
        """It waits for one more, since a move that is being held up has yet to be printed."""
        seen = mover.log.read_text().count("\n")
        wait_until(lambda: mover.log.read_text().count("\n") > seen)
        return [float(line) for line in mover.log.read_text().split("\n")[:-1]]

    for work, command in writes.items():
        before, start = len(moves_so_far()), time.perf_counter()
        installation.run(*command.split())
        seconds, waits = time.perf_counter() - start, moves_so_far()[before:]
        yield Finding(
            f"The longest move on SQLite during {work}",
            f"{max(waits):.2f} s, of {len(waits):,} moves in {seconds:.0f} s",
            "",
            f"{AIM_SECONDS} s",
            max(waits) <= AIM_SECONDS,
        )
    installation.stop(mover)


def _on_sqlite(installation: Any) -> Any:
    for server in ("DATABASE_URL", "REDIS_URL"):
        installation.env.pop(server, None)
    return installation


def _results(count: int) -> str:
    """Each has a label, which is a further row to store."""
    rng = Random(0)
    rows = (
        f"g{n},2025-{n % 12 + 1:02}-{n % 28 + 1:02},P{first},P{second}\n"
        for n in range(count)
        for first, second in [rng.sample(range(290), 2)]
    )
    return "match,date,1st,2nd\n" + "".join(rows)
