"""What a game offers for a season's awards. It is optional."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from games.records import Record


class Feat(NamedTuple):
    """Something that a player does with a move. Whoever does it most in a season has the award."""

    award: str
    """The award's name, such as `Best bluffer`."""
    detail: str
    """What the winner did, with `{}` for how many times, which is 2 or more."""
    reads: tuple[type[Record], ...]
    doers: Callable[[Sequence[Any]], Iterable[int | None]]
    """For each of a finished match's events in `reads`, the seat that did the feat, or None."""
