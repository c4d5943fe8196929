"""Both sides' scores in one cell, such as 3-1."""

import re
from fractions import Fraction
from functools import lru_cache

from league.errors import Refusal
from league.sheets.cells import Typed, keyword, says_nothing
from league.sheets.outcomes import WALKOVER, Remark, read_remark
from league.words import quoted

_NUMBER = r"(\d{1,9}(?:\.\d{1,2})?|\d{0,9}\.5)"
_PAIR = re.compile(rf"{_NUMBER} ?(?:[-:]|to) ?{_NUMBER}")
_SUFFIX = re.compile(rf" ?\(?(?:(?P<walkover>{WALKOVER})|a\.?e\.?t\.?|ot)\)?$")
# What a spreadsheet makes of 3-1 and 3:1 unless the cell is formatted as text.
_MADE_A_DATE = re.compile(
    r"\d\d?[- ][a-z]{3}|[a-z]{3}[- ]\d\d?|\d\d?:\d\d:\d\d|\d+([-/.])\d+\1\d+(t[\d:]+)?"
)


@lru_cache(maxsize=4096, typed=True)
def read_scoreline(cell: str) -> tuple[tuple[Fraction, ...], Remark]:
    """Two scores or none, and any remark. For `11-5, 11-8`, the scores are the games won: 2-0."""
    if says_nothing(cell):
        return (), ""
    if (remark := read_remark(cell)) not in ("", "doubtful"):
        return (), remark
    text = re.sub("[\u2010-\u2014\u2212]", "-", keyword(re.sub(" ?½|(?<!\\d)1/2", ".5", cell)))
    if re.fullmatch(r"\+ ?[/:-] ?-|- ?[/:-] ?\+", text):  # A forfeit, as chess writes it.
        return (Fraction(text[0] == "+"), Fraction(text[0] == "-")), "walkover"
    suffix = _SUFFIX.search(text)
    text = text[: suffix.start()] if suffix else text
    games = [(Fraction(one), Fraction(other)) for one, other in _PAIR.findall(text)]
    if _MADE_A_DATE.fullmatch(text):
        raise Refusal(
            f"The score {quoted(cell)} has been turned into a date or a time. Format the column "
            "as text, or give each side's score a column."
        )
    if isinstance(cell, Typed) or not games or _PAIR.sub("", text).strip(" ,;/"):
        raise Refusal(f"{quoted(cell)} is not two scores such as 3-1, or games such as 11-5, 11-8.")
    won = Fraction(sum(a > b for a, b in games)), Fraction(sum(a < b for a, b in games))
    return games[0] if len(games) == 1 else won, "walkover" if suffix and suffix["walkover"] else ""
