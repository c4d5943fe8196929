"""The time zone of the person who is reading the current page.

A page shows and reads every time in one zone, its reader's. The command line, the API and the
workers have no reader, so they use the zone of the season or league that they are working on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol
from zoneinfo import ZoneInfo

UTC = ZoneInfo("UTC")


class Reader(Protocol):
    home: Callable[[], str] | None
    """Returns the zone of the page's season or league, for use if the reader's own is unknown."""

    @property
    def zone(self) -> ZoneInfo:
        """The reader's zone. Once it has been read, it stays the same for the whole request."""


_reader: ContextVar[Reader | None] = ContextVar("reader", default=None)


def zone(otherwise: ZoneInfo = UTC) -> ZoneInfo:
    """The reader's zone or, outside a page, the one given."""
    return zone_if_any() or otherwise


def zone_if_any() -> ZoneInfo | None:
    reader = _reader.get()
    return reader.zone if reader else None


def visits(home: Callable[[], str]) -> None:
    """Note how to find the zone of the page's season or league. Only the first call counts."""
    if (reader := _reader.get()) and reader.home is None:
        reader.home = home


@contextmanager
def answering(reader: Reader | None) -> Iterator[None]:
    before = _reader.set(reader)
    try:
        yield
    finally:
        _reader.reset(before)
