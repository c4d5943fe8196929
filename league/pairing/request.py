"""What is asked for, what comes back, and the limits of a request."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations

from league.errors import Refusal
from league.pairing.sizes import TableRule

MAX_PLAYERS = 2_000
MAX_TABLE_SIZE = 30
MAX_ROUNDS = 500
MAX_CYCLES = 20
MAX_MEETINGS = 200_000

APART = (
    "No seating was found that parts every pair kept apart: there are too few tables for them, "
    "in some round or at some site."
)


@dataclass(frozen=True)
class Round:
    """One round's tables, each in seat order, and the players for whom there was no seat."""

    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()

    def meetings(self) -> Iterator[tuple[int, int]]:
        """Each pair that shares a table, the lower number first."""
        for table in self.tables:
            yield from combinations(sorted(table), 2)


@dataclass(frozen=True)
class Request:
    """A field to be seated. Making one that is impossible or too large raises `Refusal`."""

    players: tuple[int, ...]
    """Who is in the field now; for `swiss` and `knockout`, the best standing first."""
    table_size: int
    min_table: int = 1
    max_table: int | None = None
    rounds: int | None = None
    """How many further rounds to seat; `None` for as many as it takes to finish the cycles."""
    cycles: int = 1
    history: tuple[Round, ...] = ()
    """The rounds already opened, which may name players who have left."""
    absent: Mapping[int, frozenset[int]] = field(default_factory=dict)
    """Who sits out which of the further rounds, counted from 0."""
    apart: frozenset[frozenset[int]] = frozenset()
    """Pairs that never share a table."""
    strict: bool = True
    """If false, a pair who cannot be parted share a table, and the request is not refused."""
    sites: Mapping[int, str] = field(default_factory=dict)
    """No table mixes two sites. A player without a site may sit anywhere."""
    seed: int = 0
    previous: tuple[Round, ...] = ()
    """The old plan for the further rounds, kept as far as that costs nothing."""
    even: bool = False
    """For `round_robin`: spend up to two more rounds on having pairs meet equally often."""
    points: Mapping[int, Fraction] | None = None
    """For `swiss`: with each player's points, it pairs by them and not by gaps in rank."""
    later_rounds: int = 0
    """For `swiss` with `points`: how many rounds will follow, in which to avoid repeats too."""

    @property
    def rule(self) -> TableRule:
        return TableRule(self.table_size, self.min_table, self.max_table)

    def __post_init__(self) -> None:
        check_field(len(self.players))
        if len(set(self.players)) < len(self.players):
            raise Refusal("A player is in the field twice.")
        check_tables(self.table_size, self.min_table, self.max_table)
        if self.rounds is not None:
            _check_range("The number of rounds", self.rounds, 0 if self.history else 1, MAX_ROUNDS)
        _check_range("The number of cycles", self.cycles, 1, MAX_CYCLES)
        _check_range("The number of rounds already opened", len(self.history), 0, MAX_ROUNDS)
        if any(len(pair) != 2 for pair in self.apart):
            raise Refusal("It takes two different players to keep a pair apart.")
        _check_range("The number of later rounds", self.later_rounds, 0, MAX_ROUNDS - 1)
        if self.points is not None and (missing := set(self.players) - set(self.points)):
            raise Refusal(f"Player {min(missing)} has no points.")
        for index in self.absent:
            _check_range("The round of an absence, counted from 0,", index, 0, MAX_ROUNDS - 1)


def check_field(players: int) -> None:
    _check_range("The number of players", players, 2, MAX_PLAYERS)


def check_tables(table_size: int, min_table: int, max_table: int | None) -> None:
    _check_range("The table size", table_size, 2, MAX_TABLE_SIZE)
    if table_size < min_table:
        raise Refusal(f"The game needs tables of at least {min_table}, not {table_size}.")
    if max_table is not None and table_size > max_table:
        raise Refusal(f"The game allows tables of at most {max_table}, not {table_size}.")


def _check_range(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"{what} must be from {least:,} to {most:,}, not {value:,}.")
