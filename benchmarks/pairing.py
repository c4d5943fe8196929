"""Plans against the best known, and how long they take: `python benchmarks/pairing.py`.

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
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from league.pairing import Quality, Request, assess, round_robin, swiss

SWISS_SEASONS = 3


@dataclass(frozen=True)
class Run:
    players: int
    size: int
    rounds: int
    quality: Quality
    cpu: float
    wall: float


def run(players: int, size: int, rounds: int | None, seed: int, **options: Any) -> Run:
    request = Request(tuple(range(players)), size, rounds=rounds, seed=seed, **options)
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


def evenness(seed: int) -> bool:
    print("Even plans at tables of 4: rounds, and the most meetings of a pair")
    plans, missed = [], 0
    for smallest, players in product((1, 4), range(12, 31)):
        shortest = run(players, 4, None, seed, min_table=smallest)
        plans.append(even := run(players, 4, None, seed, min_table=smallest, even=True))
        most = even.quality.most_meetings
        met = most <= 3 and even.rounds <= shortest.rounds + 2 and not even.quality.unmet_pairs
        missed += not met
        print(
            f"  {players} players, {'4 or more' if smallest == 4 else 'at most 4'} to a table: "
            f"shortest {shortest.rounds:2}, {shortest.quality.most_meetings}; "
            f"even {even.rounds:2}, {most} in {even.cpu:.2f} s{'' if met else ' (missed)'}"
        )
    slowest("the slowest", plans)
    return not missed


def swiss_seasons(seed: int) -> bool:
    """Each season is as long as a round robin of its field can be without a repeat."""
    print(f"Swiss seasons with random results, {SWISS_SEASONS} of each field")
    pairs = [(players, 2, players - 1 + players % 2) for players in range(4, 21)]
    tables = [record for record in records("repeat-free") if record[0] <= 30]
    repeating, cpu = 0, 0.0
    for players, size, rounds in pairs + tables:
        seasons = [_swiss(players, size, rounds, seed + each) for each in range(SWISS_SEASONS)]
        failed = sum(repeats > 0 for repeats, _ in seasons)
        print(f"  {players:2} at tables of {size}, {rounds:2} rounds: {failed} with a repeat")
        repeating += failed
        cpu = max(cpu, *(seconds for _, seconds in seasons))
    print(f"  The slowest round: {cpu:.2f} s of CPU")
    return not repeating


def _swiss(players: int, size: int, rounds: int, seed: int) -> tuple[int, float]:
    """A season's repeats, and the CPU time of its slowest round."""
    chance, cpu = Random(seed), 0.0
    scores = dict.fromkeys(range(players), Fraction(0))
    request = Request(tuple(scores), size, seed=seed)
    for later in reversed(range(rounds)):
        start = time.process_time()
        (seated,) = swiss(replace(request, points=scores, later_rounds=later))
        cpu = max(cpu, time.process_time() - start)
        for table in seated.tables:
            for beaten, player in enumerate(chance.sample(table, len(table))):
                scores[player] += Fraction(beaten, len(table) - 1)
        for player in seated.byes:
            scores[player] += 1
        request = replace(request, history=(*request.history, seated))
    return assess(request, []).repeats, cpu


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
    parser = argparse.ArgumentParser(description="Plans against the best known.")
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    print(f"Python {platform.python_version()} on {platform.machine()}, seed {seed}")
    runs: list[Run] = []
    missed = [part.__name__ for part in (repeat_free, all_meet, speed) if not part(seed, runs)]
    missed += [part.__name__ for part in (evenness, swiss_seasons) if not part(seed)]
    if missed:
        sys.exit(f"Targets missed: {', '.join(missed)}")
    print("Every target was met.")


if __name__ == "__main__":
    main()
