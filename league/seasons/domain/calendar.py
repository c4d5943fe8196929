"""When the rounds of a season start."""

from collections.abc import Mapping
from datetime import timedelta
from zoneinfo import ZoneInfo

import msgspec

from league.typed.moments import later, parse_interval


class Calendar(msgspec.Struct, frozen=True):
    """Rounds start at regular intervals. Intervals can be skipped, and single rounds moved."""

    first: int
    skipped: int = 0
    moved: Mapping[int, int] = {}

    def start(self, number: int, every: str, zone: ZoneInfo) -> int:
        if number in self.moved:
            return self.moved[number]
        return later(self.first, every, zone, number - 1 + self.skipped)

    def intervals_to_skip(self, number: int, until: int, every: str, zone: ZoneInfo) -> int:
        """How many more intervals to skip, so that the round's regular start is after `until`."""

        def start(more: int) -> int:
            return later(self.first, every, zone, number - 1 + self.skipped + more)

        # An estimate first, since a long pause may span very many short intervals.
        length = parse_interval(every) // timedelta(milliseconds=1)
        more = max(0, (until - start(0)) // length - 1)
        while start(more) <= until:
            more += 1
        return more
