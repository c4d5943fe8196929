"""Headings that come in sets: Home and Away, Player A and Player B, Score 1 and Score 2."""

import re
from collections.abc import Sequence
from functools import cache

from league.sheets.headings import Columns, plain_heading
from league.sheets.limits import MAX_FIELD

# Each set has a pattern for the word that marks its first side, one for its second, and so on.
_SETS = (
    ("1|a|one", "2|b|two", "3|c", "4|d", *map(str, range(5, MAX_FIELD + 1))),
    ("home|host|heim", "away|visitors?|visiting|guest|gast"),
    ("white", "black"),
    ("red", "blue|yellow"),
    ("left", "right"),
    ("challenger", "defender|challenged|opponent"),
    ("player|name|team", "opponent|opp|against|versus|vs"),
)
_WHO = "(?:players?|team|side|pair|name|spieler|p|t)"
_SCORE = "(?:scores?|goals|points|pts|games|sets|frames|legs|tore)"
_PARTNER = r"(?:(?:player|p)?[12ab]|partner|attack(?:er)?|offen[cs]e|defen(?:[cs]e|der)|front|back)"
_SCORELINE = ("ft", "fulltime", "finalscore", "score", "result", "ergebnis", "res")
_FOOTBALL = {"fthg": "homegoals", "ftag": "awaygoals", "hg": "homegoals", "ag": "awaygoals"}


def opponent_columns(cells: list[str]) -> Columns:
    """The fields `side 1`, `score 1` and so on, or `scoreline` for scores such as 3-1."""
    headings = [_FOOTBALL.get(each, each) for each in map(plain_heading, cells)]
    for at in range(1, len(headings)):
        # A "Partner" column belongs to the player just before it, however the two are numbered.
        if re.fullmatch(r"partner[12ab]?", headings[at]) and not re.search(
            _SCORE, headings[at - 1]
        ):
            headings[at] = headings[at - 1] + "partner"
    found = (_sides(headings, marks) for marks in _SETS)
    columns = max(found, key=len)
    if not columns or "score 1" in columns:
        return columns
    # Each side may have a column headed just "Score".
    bare = [at for at, heading in enumerate(headings) if re.fullmatch(_SCORE, heading)]
    if "score 2" in columns:
        return columns | ({"score 1": bare} if len(bare) == 1 else {})
    if len(bare) == len(columns) and len({headings[at] for at in bare}) == 1:
        return columns | {f"score {n}": [at] for n, at in enumerate(bare, 1)}
    line = next((headings.index(each) for each in _SCORELINE if each in headings), None)
    return columns if line is None else columns | {"scoreline": [line]}


def _sides(headings: list[str], marks: Sequence[str]) -> Columns:
    columns: Columns = {}
    for number, mark in enumerate(marks, 1):
        players, score = (
            [at for at, heading in enumerate(headings) if pattern.fullmatch(heading)]
            for pattern in _patterns(mark)
        )
        if not players:
            break
        columns[f"side {number}"] = players
        if score:
            columns[f"score {number}"] = score[:1]
    if "side 2" not in columns:
        return {}
    # With "Player", "Team" and "Opponent", both of the first two match side 1. "Team" is not a
    # partner, so side 1 keeps only as many columns as side 2 has.
    return columns | {"side 1": columns["side 1"][: len(columns["side 2"])]}


@cache
def _patterns(mark: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Two patterns: for the headings of a side's players, and for the heading of its score."""
    side = f"{_WHO}(?:{mark})"
    # "Home" alone names a side, but "1" or "A" alone does not. "A1" and "A2" are partners.
    side += f"|(?:{mark})(?=[12]$)(?<=[ab])" if mark[0].isdigit() else f"|(?:{mark}){_WHO}?"
    return (
        re.compile(f"(?:{side})(?:name|{_PARTNER})?"),
        re.compile(f"(?:{side}|{mark})s?{_SCORE}|{_SCORE}(?:{side}|{mark})"),
    )
