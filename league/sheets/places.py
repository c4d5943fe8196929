"""Reading places, and working out the finishing order of a match."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from league.errors import Refusal
from league.scoring import competition_places
from league.sheets.cells import keyword
from league.sheets.limits import MAX_FIELD
from league.sheets.problems import Problems
from league.words import quoted

Status = Literal["", "DNF", "DSQ", "NC", "forfeit", "excused"]

_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("dnf", "didnotfinish", "ret", "retired"), "DNF"),
    **dict.fromkeys(("dsq", "dq", "disqualified"), "DSQ"),
    **dict.fromkeys(("nc", "notclassified"), "NC"),
    **dict.fromkeys(("forfeit", "forfeited", "noshow"), "forfeit"),
    "excused": "excused",
}
_ORDINALS = re.findall(r"\w+", "first second third fourth fifth sixth seventh eighth ninth tenth")
PLACE_WORDS = {word: place for place, word in enumerate(_ORDINALS, 1)} | {
    "winner": 1,
    "runnerup": 2,
    "loser": 2,
}
_PLACE = re.compile(
    r"(?:[=#pt]-?|joint|tied)? ?(\d{1,3}(?:[.,]\d{1,20})?(?:e[-+]?\d\d?)?)"
    r"(?:st|nd|rd|th)?(?: place)? ?=?"
)


class SheetFinish(Struct, frozen=True):
    """One player's result. `place` is None exactly when there is a `status`."""

    name: str
    place: int | None
    status: Status
    score: Fraction | None
    row: int
    substitute: str = ""
    """Who played in their place."""
    stand_in_place: int | None = None
    """The place of the stand-in that finished an online match for this absent player."""
    side: int | None = None
    """A number that partners share, if the file says who partnered whom."""


@lru_cache(maxsize=256)
def read_status(cell: str) -> Status:
    return _STATUSES.get(re.sub("(?<=[a-z])-|[. ]", "", keyword(cell)), "")


@lru_cache(maxsize=256)
def read_place(cell: str) -> int:
    text = keyword(cell)
    if word := PLACE_WORDS.get(re.sub("[- ]", "", text)):
        return word
    if found := _PLACE.fullmatch(text):
        place = Fraction(found[1].replace(",", "."))
        if place.denominator == 1 and 1 <= place <= MAX_FIELD:
            return int(place)
    raise Refusal(
        f"{quoted(cell)} is not a place. Write a number from 1 to {MAX_FIELD}, "
        "DNF, DSQ, NC, forfeit or excused."
    )


def settle_places(finishes: Sequence[SheetFinish], problems: Problems) -> tuple[SheetFinish, ...]:
    """The finishes with places such as 1, 2, 2, 4, taken from the scores if no place is given."""
    by_score = not any(finish.place for finish in finishes)
    places = competition_places([_merit(finish, by_score) for finish in finishes])
    level = Counter(places)
    for finish, place in zip(finishes, places, strict=True):
        if place is None and not finish.status:
            scored = finish.score is None and any(each.score is not None for each in finishes)
            lacking = "place or score" if by_score or scored else "place"
            problems.add(finish.row, f"{quoted(finish.name)} has no {lacking}.")
        # Ties and disqualifications explain some gaps. Any other is a slip or a missing row.
        elif place and finish.place and finish.place > place + level[place] - 1 + level[None]:
            problems.add(
                finish.row,
                f"{quoted(finish.name)} has place {finish.place}, but the match lists "
                f"{place - 1} ahead. Correct the place, or add the missing player.",
            )
    return tuple(
        replace(f, stand_in_place=place) if f.status else replace(f, place=place)
        for f, place in zip(finishes, places, strict=True)
    )


def _merit(finish: SheetFinish, by_score: bool) -> Fraction | int | None:
    if finish.status:
        return None if by_score else finish.stand_in_place
    return (None if finish.score is None else -finish.score) if by_score else finish.place
