"""Deciding which rows of a results table make up one match."""

import re
from datetime import date, datetime
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from league.sheets.limits import MAX_FIELD, MIN_FIELD
from league.sheets.outcomes import Remark
from league.sheets.places import SheetFinish
from league.sheets.problems import Problems
from league.typed.names import name_key

Kind = Literal["match", "bye", "bonus", "entered", "withdrew"]
CountsAs = Literal["", "league", "final", "play-off", "qualifier", "unfinished"]
"""The stage of the season in which a match was played, as a season's own file gives it.

`unfinished` is a round of finals that is still in play.
"""


class Seat(Struct):
    """One player in a row.

    `rank` comes from a column that says who won (see `winners.py`). `last` is set for a "Loser".
    """

    finish: SheetFinish
    rank: int = 0
    side: str = ""
    last: bool = False


class Entry(Struct):
    """What one row says. `setting` is its round and table; a row with a problem is not `sound`."""

    row: int
    label: str
    setting: tuple[str, str]
    played: datetime | date | None = None
    unread_date: str = ""
    """The text of a date that could not be read.

    It still separates one day's rows from another's, so that one bad date causes no other errors.
    """
    seats: list[Seat] = []
    keyed: list[SheetFinish] = []
    """The finishes from which the match's key is made: those that release 0.1.0 would read."""
    sound: bool = True
    kind: Kind = "match"
    counts_as: CountsAs = ""
    remark: Remark = ""
    winner: str = ""
    """The winner of its match, if the row names one."""
    partner: str = ""

    @property
    def round_and_table(self) -> str:
        parts = zip(("round", "table"), self.setting, strict=True)
        return ", ".join(f"{word} {label_key(value)}" for word, value in parts if value)


def label_key(label: str) -> str:
    """Equal for labels that differ only as saving a file changes them: 7, 07, 7.0 and 7e+00."""
    key = name_key(label)
    if re.fullmatch(r"\d{1,15}([.,]0+)?|\d([.,]\d{1,15})?e\+\d\d?", key):
        return f"{float(key.replace(',', '.')):.15g}"
    return key.removesuffix("t00:00:00")


def rows_of_each_match(
    entries: list[Entry], side_size: int, problems: Problems
) -> list[list[Entry]]:
    """Groups the rows by match, in a table that has a row for each player."""
    byes = [[entry] for entry in entries if entry.kind == "bye" and not entry.counts_as]
    entries = [entry for entry in entries if entry.kind != "bye" or entry.counts_as]
    if any(entry.label for entry in entries):
        matches = _by_occasion(_by_label(entries, problems))
    else:
        matches = _by_date(entries, side_size, problems)
    return sorted(matches + byes, key=lambda match: match[0].row) if byes else matches


def _by_label(entries: list[Entry], problems: Problems) -> list[list[Entry]]:
    written = [(entry.label, entry.played, entry.setting) for entry in entries if entry.label]
    keys = {label: label_key(label) for label in {label for label, _, _ in written}}
    # If no label is repeated, the file labels only each match's first row, as merged cells do.
    # Otherwise a blank label is a mistake, and the row could belong to the match above or below.
    carried_down = len(set(written)) == len(written)
    matches: dict[str, list[Entry]] = {}
    key = ""
    for entry in entries:
        if entry.label:
            key = keys[entry.label]
        elif not (carried_down and key):
            problems.add(entry.row, "The row does not say which match it is in.")
            continue
        matches.setdefault(key, []).append(entry)
    return list(matches.values())


def _by_occasion(matches: list[list[Entry]]) -> list[list[Entry]]:
    """Splits the rows of each label, if labels start again on each date or in each round.

    A mistyped date looks the same. So the rows are split only if those of some label cannot be one
    match: each part has a winner, or a player appears twice.
    """
    split = [_occasions(entries) for entries in matches]
    if not any(len(parts) > 1 and _are_several(parts) for parts in split):
        return matches
    return sorted((part for parts in split for part in parts), key=lambda part: part[0].row)


def _occasions(entries: list[Entry]) -> list[list[Entry]]:
    parts: dict[tuple[object, ...], list[Entry]] = {}
    occasion: tuple[object, ...] = (None, "", "")
    for entry in entries:
        own = (
            entry.played or entry.unread_date,
            *(each and label_key(each) for each in entry.setting),
        )
        occasion = tuple(new or above for new, above in zip(own, occasion, strict=True))
        parts.setdefault(occasion, []).append(entry)
    whole = all(len(part) >= MIN_FIELD for part in parts.values())
    return list(parts.values()) if whole else [entries]


def _are_several(parts: list[list[Entry]]) -> bool:
    seats = [[entry.seats[0] for entry in part] for part in parts]
    names = [name_key(seat.finish.name) for part in seats for seat in part]
    won = all(any(1 in (seat.finish.place, seat.rank) for seat in part) for part in seats)
    return won or len(set(names)) < len(names)


def _by_date(entries: list[Entry], side_size: int, problems: Problems) -> list[list[Entry]]:
    days: dict[datetime | date | None, list[Entry]] = {}
    for entry in entries:
        days.setdefault(entry.played, []).append(entry)
    matches = []
    for day in days.values():
        if found := _matches_of_one_date(day, side_size):
            matches += found
        elif all(entry.sound for entry in day):
            problems.add(
                day[0].row,
                f"The {len(day)} rows with this date could be one match or several. "
                "Add a column headed 'match' that tells them apart.",
            )
    return matches


def _matches_of_one_date(day: list[Entry], side_size: int) -> list[list[Entry]]:
    """The matches in one date's rows, or none if the rows do not show where each one ends."""
    seats = [entry.seats[0] for entry in day]
    places = [seat.finish.place or MAX_FIELD + 1 for seat in seats]
    rows_a_side = side_size if all(seat.side for seat in seats) else 1
    winners = places.count(1) or sum(seat.rank == 1 for seat in seats)
    if winners == 1 or len(day) < 2 * MIN_FIELD * rows_a_side:
        return [day]
    starts = [0] + [i for i, (above, place) in enumerate(pairwise(places), 1) if place < above]
    spans = list(pairwise([*starts, len(day)]))
    # Each match's places count up from 1. Three firsts together are ambiguous: they may be a drawn
    # match and then the winner of the next.
    if all(places[start:end].count(1) in (1, 2) for start, end in spans):
        return [day[start:end] for start, end in spans]
    return []
