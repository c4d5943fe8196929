"""Seeded choices that are the same on every machine and every version of Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Uses only `Random.random`, since `shuffle` and `choice` may change between Pythons."""

    def __init__(self, seed: int) -> None:
        # Random ignores a seed's sign.
        self.fraction = Random(2 * abs(seed) + (seed < 0)).random

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
