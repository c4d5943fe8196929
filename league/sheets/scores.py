"""Reading scores, whose points and commas mean different things in different countries."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from league.errors import Refusal
from league.sheets.cells import Typed, keyword
from league.words import quoted

# The quick path, for nearly every score. It leaves out 1.250, whose point could mark thousands.
_PLAIN = re.compile(r"-?\d{1,15}(\.(?!\d{3}$)\d{1,20})?")
_SIGNED = re.compile(r"\((?P<bracketed>.+)\)|(?P<trailing>.+)-|(?P<sign>[-+]?) ?(?P<plain>.+)")
_CURRENCY = re.compile(
    r" ?((?:us|[acr])?\$|[€£¥₹₽₩₺₪]|usd|eur|gbp|chf|aud|cad|nzd|sek|dkk|nok|kr\.?|zł) ?"
)
_HALF = re.compile(r"(\d{0,9}) ?½")
_LONGEST = 30
_LARGEST = 10**15


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+"
    return re.compile(rf"(?=.?\d)({whole})?(?:[{decimal}](\d+))?(e[-+]?\d{{1,2}})?")


_BY_DECIMAL_MARK = {".": _pattern(".", ","), ",": _pattern(",", ".")}


class Scores:
    """Reads a column of scores. A clear one, such as 12,5, shows how to read 1,250."""

    def __init__(self, column: Iterable[str], delimiter: str | None) -> None:
        self._texts = {cell for cell in column if not isinstance(cell, Typed)}
        self._delimiter = delimiter
        self._currency = ""

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks that the column shows beyond doubt."""
        readings = map(_readings, self._texts)
        marks = {mark for reading in readings if len(reading) == 1 for mark in reading}
        # Where the comma is the decimal mark, spreadsheets do not separate cells with it.
        return marks or ({"."} if self._delimiter == "," else set())

    def read(self, cell: str) -> Fraction:
        if _PLAIN.fullmatch(cell):
            return Fraction(cell)
        if sign := _CURRENCY.search(keyword(cell)):
            self._currency = self._currency or sign[1]
            if sign[1] != self._currency:
                raise Refusal(f"The score {quoted(cell)} is in another currency than those above.")
        readings = _readings(cell)
        if isinstance(cell, Typed):
            readings.pop(",", None)
        values = set(readings.values())
        if len(values) > 1 and len(self._marks) == 1:
            values = {readings[mark] for mark in self._marks}
        if len(values) > 1:
            raise Refusal(
                f"The score {quoted(cell)} could have a decimal mark or a thousands separator. "
                "Leave out the separator, or add a 0 after the decimals."
            )
        if not values:
            raise Refusal(f"The score {quoted(cell)} is not a number.")
        score = values.pop()
        if abs(score) >= _LARGEST:
            raise Refusal(f"The score {quoted(cell)} has more than 15 digits.")
        return score


def _readings(cell: str) -> dict[str, Fraction]:
    """The cell's value for each decimal mark, point or comma, with which it is a valid number."""
    if half := _HALF.fullmatch(cell):
        return dict.fromkeys(_BY_DECIMAL_MARK, int(half[1] or 0) + Fraction(1, 2))
    text = re.sub("[\u2212\u2013]", "-", keyword(cell)).replace("\u2019", "'")
    if _CURRENCY.search(text):
        text = _CURRENCY.sub("", text, count=1)
        text = "0" if text == "-" else text  # As a spreadsheet's accounting format shows it.
    signed = _SIGNED.fullmatch(re.sub(r" ?(pts?|points?)$", "", text))
    if not signed or len(text) > _LONGEST:
        return {}
    sign = signed["sign"] if signed["plain"] else "-"
    digits = signed["plain"] or signed["bracketed"] or signed["trailing"]
    readings = {}
    for mark, pattern in _BY_DECIMAL_MARK.items():
        if found := pattern.fullmatch(digits):
            whole = re.sub(r"\D", "", found[1] or "0")
            readings[mark] = Fraction(f"{sign}{whole}.{found[2] or 0}{found[3] or ''}")
    return readings
