"""A season of a million events: playing it, its pages, and the commands that read all of it."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import psutil

from benchmarks import stage
from benchmarks.measuring import Finding, Rig, Stopwatch, p95
from benchmarks.over_http import Client
from league.work.broker import workers_listening

BOTS = 1000
REQUESTS = 200
COMMANDS = ["verify", "rebuild", "export big --output big.jsonl", "backup big.backup"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The largest resident size that any of the processes was seen to have."""
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s, {self.megabytes:.0f} MB"


def big_season(rig: Rig) -> Iterator[Finding]:
    """A tenth of the bots play first, in a database of their own, to compare the commands."""
    installation = rig.installation
    _play(rig, BOTS // 10)
    small = [_cost(installation, command) for command in COMMANDS]
    played = _play(rig, BOTS)
    large = [_cost(installation, command) for command in COMMANDS]
    events = re.findall(r"[\d,]+ events", large[0].output)[0]
    yield Finding(
        f"{BOTS:,} `steady` bots, 10 rounds, two workers",
        f"{events} in {played}",
        "",
        "180 s, 300 MB",
        played.seconds <= 180 and played.megabytes < 300,
    )
    yield from _pages(installation)
    for command, tenth, whole in zip(COMMANDS, small, large, strict=True):
        yield Finding(
            f"`{command.split()[0]}` of that season",
            str(whole),
            f"a tenth of it: {tenth}",
            "10× the time, the same memory",
            whole.seconds <= 11 * tenth.seconds and whole.megabytes <= 1.1 * tenth.megabytes,
        )


def _play(rig: Rig, bots: int) -> Cost:
    installation = rig.installation
    installation.env["DATABASE_URL"] = rig.postgres.new_database()
    roster = "name,bot\n" + "".join(f"Bot {number},steady\n" for number in range(bots))
    (installation.folder / "bots.csv").write_text(roster)
    options = f"--game {stage.GAME} --roster bots.csv --rounds 10 --option hands=4 --public"
    installation.run("season", "create", "big", *options.split())
    helpers = [installation.start("worker", "--concurrency", 1) for _ in range(2)]
    helpers.append(installation.start("beat"))
    while not workers_listening():
        time.sleep(0.5)
    cost = _cost(installation, "season play big", helpers)
    for helper in helpers:
        installation.stop(helper)
    return cost


def _cost(installation: Any, command: str, helpers: Sequence[Any] = ()) -> Cost:
    start, peak = time.perf_counter(), 0
    process = installation.start(*command.split())
    watched = [psutil.Process(each.pid) for each in (process, *helpers)]
    watched += [child for each in watched for child in each.children(recursive=True)]
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, *(each.memory_info().rss for each in watched))
        time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(process.log.read_text())
    return Cost(time.perf_counter() - start, peak / 1e6, process.log.read_text())


def _pages(installation: Any) -> Iterator[Finding]:
    """From a new web process. Each replay step is of a table that it has not seen before."""
    rounds, rng = installation.json("season", "show", "big")["rounds"], Random(0)
    tables = rng.sample([table["id"] for each in rounds for table in each["tables"]], REQUESTS)
    paths = {
        "The standings page": [f"/seasons/big/?page={n % 10 + 1}" for n in range(REQUESTS)],
        "A replay step": [f"/matches/{table}/hands/3/moment/" for table in tables],
    }
    client = Client(installation.serve())
    for work, each in paths.items():
        watch = Stopwatch()
        for path in each:
            with watch.timing():
                client.get(path).read()
        delay, first = p95(watch.laps), 1000 * watch.laps[0]
        ours = f"95% in {delay:.0f} ms; the first in {first:,.0f} ms"
        yield Finding(f"{work} of that season", ours, "", "100 ms", delay <= 100)
