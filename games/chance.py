"""Shuffles that anybody can repeat once they know a hand's secret key."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from itertools import count
from struct import unpack
from typing import Protocol, TypeVar

T = TypeVar("T")

KEY_BYTES = 32
_WORDS = 2**32


class Chance(Protocol):
    """The only source of luck in a game. What comes of it goes into an event."""

    def shuffled(self, label: str, items: Iterable[T]) -> list[T]:
        """The items in a new order. Each shuffle within a hand needs a label of its own."""


class KeyedChance:
    """Fisher-Yates, fed by HMAC-SHA-256 of one key.

    Block n is HMAC(key, "<label>:<n>") from n = 0, read as eight big-endian 32-bit words. For i
    from the last position down to 1, the next word w below 2**32 - 2**32 % (i + 1) swaps positions
    i and w % (i + 1); larger words are skipped, so that no order is likelier than another.
    Recorded deals are checked against this for ever, so it must never change.
    """

    def __init__(self, key: bytes) -> None:
        self._key = key

    def shuffled(self, label: str, items: Iterable[T]) -> list[T]:
        order = list(items)
        words = self._words(label)
        for i in range(len(order) - 1, 0, -1):
            limit = _WORDS - _WORDS % (i + 1)
            while (word := next(words)) >= limit:
                pass
            j = word % (i + 1)
            order[i], order[j] = order[j], order[i]
        return order

    def _words(self, label: str) -> Iterator[int]:
        for block in count():
            yield from unpack(">8I", hmac.digest(self._key, f"{label}:{block}".encode(), "sha256"))


def commitment(key: bytes) -> str:
    """What a table publishes about a key before the hand is dealt."""
    return hashlib.sha256(key).hexdigest()
