"""The repeats that a season must have, however all its rounds are seated, opened ones too."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from math import comb

from league.pairing.bounds import most_progress
from league.pairing.field import Field
from league.pairing.request import Request, Round


class Hindsight:
    """Bounds for a season whose rounds keep their table sizes and players, leavers included."""

    def __init__(self, request: Request, rounds: Sequence[Round]) -> None:
        season = (*request.history, *rounds)
        present = [list(chain(each.byes, *each.tables)) for each in season]
        leavers = sorted(set(chain(*present)).difference(request.players))
        afresh = replace(request, history=(), rounds=None)
        self._field = field = Field(afresh, (*request.players, *leavers))
        self._shapes = [
            ([len(table) for table in field.tables(each)], field.numbered(players))
            for each, players in zip(season, present, strict=True)
        ]
        staying = set(range(len(request.players)))
        self._owed = [
            len(staying) - 1 - len(barred & staying) if player in staying else 0
            for player, barred in enumerate(field.barred)
        ]
        """For each player, how many of today's field they are meant to meet."""
        meetings = (field.numbered(pair) for each in season for pair in each.meetings())
        # If a barred pair has met, the bars were not always in force, so ignore them all.
        barring = not any(b in field.barred[a] for a, b in meetings)
        self._partners = [field.size - 1 - (len(each) if barring else 0) for each in field.barred]

    def forced_repeats(self) -> int:
        meetings = sum(comb(seats, 2) for sizes, _ in self._shapes for seats in sizes)
        return meetings - most_progress(self._field, self._partners, 1, self._shapes)

    def forced_unmet(self) -> int:
        return sum(self._owed) // 2 - most_progress(self._field, self._owed, 1, self._shapes)

    def forced_most_meetings(self) -> int:
        """A bound on the most meetings of a pair: the mean for all pairs, or one player's pairs."""
        company = [0] * self._field.size
        for sizes, present in self._shapes:
            if sum(sizes) == len(present):
                for player in present:
                    company[player] += min(sizes) - 1
        seats = sum(each * (each - 1) for sizes, _ in self._shapes for each in sizes)
        shares = [*zip(company, self._partners, strict=True), (seats, sum(self._partners))]
        return max(-(-meetings // max(1, pairs)) for meetings, pairs in shares)
