"""What a plan leaves undone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

from league.pairing.request import Request, Round


@dataclass(frozen=True)
class Quality:
    repeats: int
    unmet_pairs: int
    most_meetings: int
    forced_repeats: int
    forced_unmet: int
    summary: str


def assess(request: Request, rounds: Sequence[Round]) -> Quality:
    met = Counter(pair for each in (*request.history, *rounds) for pair in each.meetings())
    field = set(request.players)
    unmet = comb(len(field), 2) - sum(a in field and b in field for a, b in met)
    repeats = met.total() - len(met)
    summary = f"{repeats} repeat meetings; {unmet} pairs never meet."
    return Quality(repeats, unmet, max(met.values(), default=0), 0, 0, summary)
