"""Round robins against the best known, and how long they take: `python benchmarks/pairing.py`.

pairing_records.csv holds the records. `repeat-free` rows are the most rounds known in which no
pair meets twice: classical designs, and Miller, Valkov and Abel (2026) as cited by others.
`all-meet` rows are the fewest rounds known in which every pair meets, from
fpvandoorn/Dagstuhl-tables (public domain). The exit status says whether the targets were met.
"""

import argparse
import csv
import platform
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from league.pairing import Quality, Request, assess, round_robin


@dataclass(frozen=True)
class Run:
    players: int
    size: int
    rounds: int
    quality: Quality
    cpu: float
    wall: float


def run(players: int, size: int, rounds: int | None, seed: int) -> Run:
    request = Request(tuple(range(players)), size, rounds=rounds, seed=seed)
    cpu, wall = time.process_time(), time.perf_counter()
    plan = round_robin(request)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    return Run(players, size, len(plan), assess(request, plan), cpu, wall)


def records(question: str) -> list[tuple[int, int, int]]:
    with Path(__file__).with_name("pairing_records.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["question"] == question]
    return [(int(row["players"]), int(row["table_size"]), int(row["rounds"])) for row in rows]


def repeat_free(seed: int, runs: list[Run]) -> bool:
    print("No repeats, in the record number of rounds and in every shorter season")
    repeats = 0
    for players, size, record in records("repeat-free"):
        seasons = [run(players, size, rounds, seed) for rounds in range(1, record + 1)]
        runs += seasons
        found = sum(season.quality.repeats for season in seasons)
        print(f"  {players:2} at tables of {size}, {record:2} rounds: {found} repeats")
        repeats += found
    return repeats == 0


def all_meet(seed: int, runs: list[Run]) -> bool:
    print("Everybody meets everybody (* the size divides the field)")
    over: dict[bool, list[int]] = {True: [], False: []}
    unmet = 0
    for players, size, record in records("all-meet"):
        runs.append(result := run(players, size, None, seed))
        divides = players % size == 0
        over[divides].append(result.rounds - record)
        unmet += result.quality.unmet_pairs
        print(
            f"  {players:2} at tables of {size}{'*' if divides else ' '} record {record:2}, "
            f"planned {result.rounds:2} in {result.cpu:.2f} s"
        )
    for divides, gaps in over.items():
        tally = ", ".join(f"{gaps.count(gap)} at {gap:+}" for gap in sorted(set(gaps)))
        print(f"  The size {'divides' if divides else 'does not divide'} the field: {tally}")
    matched = sum(gap <= 0 for gap in over[True])
    return not unmet and matched >= 13 and max(over[True]) <= 1 and max(over[False]) <= 2


def speed(seed: int, runs: list[Run]) -> bool:
    print("The slowest plan")
    for size in range(3, 9):
        for players in (19, 47, 61, 64):
            runs += [run(players, size, rounds, seed) for rounds in (10, None)]
    large = [run(1000, size, 10, seed) for size in range(2, 9)]
    slowest("up to 20 players", (each for each in runs if each.players <= 20))
    medium = slowest("up to 64 players", runs)
    thousand = slowest("1,000 players, 10 rounds, tables of 2 to 8", large)
    repeats = sum(each.quality.repeats for each in large)
    print(f"  Repeats in the plans for 1,000 players: {repeats}")
    return medium <= 3 and thousand <= 20 and not repeats


def slowest(label: str, runs: Iterable[Run]) -> float:
    worst = max(runs, key=lambda each: each.cpu)
    print(
        f"  {label}: {worst.cpu:.2f} s of CPU, {worst.wall:.2f} s on the clock "
        f"({worst.players} at tables of {worst.size}, {worst.rounds} rounds)"
    )
    return worst.cpu


def main() -> None:
    parser = argparse.ArgumentParser(description="Round robins against the best known.")
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    print(f"Python {platform.python_version()} on {platform.machine()}, seed {seed}")
    runs: list[Run] = []
    missed = [part.__name__ for part in (repeat_free, all_meet, speed) if not part(seed, runs)]
    if missed:
        sys.exit(f"Targets missed: {', '.join(missed)}")
    print("Every target was met.")


if __name__ == "__main__":
    main()
