"""Starters that `league.pairing.find_starters` found: base rounds, and a group to develop them."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from league.pairing.designs import Design

CATALOGUE = Path(__file__).with_name("starters.jsonl")


@dataclass(frozen=True)
class Starter:
    players: int
    table_size: int
    rounds: int
    repeats: int
    """0 if no pair meets twice. Otherwise every pair meets."""
    seed: int
    """The attempt that finds it."""
    generators: list[list[int]]
    """Permutations of the players that map the design to itself."""
    base: Design

    @property
    def shape(self) -> tuple[int, int]:
        """The number of tables, and the seats at each."""
        return self.players // self.table_size, self.table_size

    @property
    def is_whist(self) -> bool:
        """Whether every pair meets once for each other seat at a table."""
        return self.rounds == self.players - 1

    def develop(self) -> Design:
        """The base rounds and all their images under the group."""
        design = list(self.base)
        for tables in design:
            for generator in self.generators:
                image = sorted(sorted(generator[player] for player in table) for table in tables)
                if image not in design:
                    design.append(image)
        return design


@cache
def starters() -> tuple[Starter, ...]:
    lines = CATALOGUE.read_text(encoding="utf-8").splitlines()
    return tuple(Starter(**json.loads(line)) for line in lines)
