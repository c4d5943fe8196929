"""Reading dates in their usual spellings, without guessing between day and month.

A date may have a weekday, a time and an offset, or be a spreadsheet's serial number. In a date with
full stops, such as 3.4.2026, the day comes first unless something says otherwise.
"""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal

from league.errors import Refusal
from league.sheets.cells import Typed, keyword
from league.words import quoted

DateOrder = Literal["dmy", "mdy"]

# Spelt out here because the standard library's names follow the server's locale.
_MONTHS = re.findall(
    r"\w+", "january february march april may june july august september october november december"
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(
    r"(?:t|,? (?:at )?)(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"|(?= ?[ap]\.?m))(?: ?(?P<half>[ap])\.?m\.?)?"
    r" ?(?P<utc>z|utc|gmt)?(?P<offset>[-+]\d\d(?::?\d\d)?)?$"
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ] ?(\d\d?)[-/. ] ?(\d\d?)|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_NAMED = tuple(
    re.compile(
        pattern.format(
            d=r"(?P<day>\d\d?)(?:st|nd|rd|th)?", m=r"(?P<month>[a-z]{3,9})", _=r"[-/., ]"
        )
    )
    for pattern in (
        r"{d}{_}*(?:of )?{m}{_}*(?P<year>\d\d\d\d|\d\d)",
        r"{m}{_}*{d}{_}+(?P<year>\d\d\d\d|\d\d)",
        r"(?P<year>\d\d\d\d){_}+{m}{_}+{d}",
    )
)
_SERIAL = re.compile(r"[2-7]\d{4}([.,]\d+)?")
_SERIAL_EPOCH = datetime.combine(date(1899, 12, 30), time())
_YEARS = range(1900, 2200)
_LONGEST = 60


class Dates:
    """Reads a column of dates. A clear one, such as 25/03/2026, shows how to read 03/04/2026."""

    def __init__(self, column: Iterable[str], order: DateOrder | None) -> None:
        if order not in (None, "dmy", "mdy"):
            raise Refusal(f"The date order must be dmy or mdy, not {quoted(str(order))}.")
        cells = set(column)
        numeric = [found for cell in cells if (found := _YEAR_LAST.fullmatch(_split(cell)[0]))]
        shown = {_evident_order(found) for found in numeric}
        # A spreadsheet that expects the month first turns 03/04 into the wrong date, and leaves
        # 25/03 as text (and likewise the other way round). So suspect a swap if the text dates are
        # just those that cannot be read both ways.
        self._swapped = bool(numeric) and None not in shown and not order and _all_swappable(cells)
        shown.discard(None)
        self._mixed = len(shown) > 1 and not order
        self._order = order or (shown.pop() if len(shown) == 1 else None)
        self._known: dict[str, datetime | date] = {}

    def read(self, cell: str, offset: str = "") -> datetime | date:
        """A time is naive unless it has an offset. A naive midnight is returned as a date."""
        moment = self._read(cell)
        if not offset:
            return moment
        if not isinstance(moment, datetime):
            moment = datetime.combine(moment, time())
        return moment if moment.tzinfo else moment.replace(tzinfo=_zone(offset))

    def _read(self, cell: str) -> datetime | date:
        if cell not in self._known:
            try:
                moment = self._parse(cell)
            except (ValueError, OverflowError):
                read_as = f" in the order {self._order}" if _YEAR_LAST.match(cell) else ""
                raise Refusal(
                    f"{quoted(cell)} is not a date{read_as if self._order else ''}. "
                    "Write it like 2026-03-25."
                ) from None
            midnight = moment.time() == time() and not moment.tzinfo
            self._known[cell] = moment.date() if midnight else moment
        return self._known[cell]

    def _parse(self, cell: str) -> datetime:
        day, clock = _split(cell)
        if _SERIAL.fullmatch(day) and not clock:
            return _SERIAL_EPOCH + timedelta(seconds=round(float(day.replace(",", ".")) * 86400))
        moment = datetime.combine(self._day(day, cell), _time(clock) if clock else time())
        if moment.year not in _YEARS:
            raise ValueError(cell)
        if self._swapped and isinstance(cell, Typed) and moment.day != moment.month:
            raise Refusal(
                f"The spreadsheet may have swapped the day and month of {moment.date()}, since it "
                "left other dates as text. Correct the date. If it is right already, set the date "
                f"order to {self._order}.",
                field="date_order",
            )
        return moment

    def _day(self, text: str, cell: str) -> date:
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*(int(part) for part in found.groups() if part))
        if found := _YEAR_LAST.fullmatch(text):
            first, second, year = int(found[1]), int(found[3]), _year(found[4])
            if self._order_of(found, cell) == "dmy":
                return date(year, second, first)
            return date(year, first, second)
        for pattern in _NAMED:
            if found := pattern.fullmatch(text):
                month = [name.startswith(found["month"]) for name in _MONTHS].index(True) + 1
                return date(_year(found["year"]), month, int(found["day"]))
        raise ValueError(text)

    def _order_of(self, found: re.Match[str], cell: str) -> DateOrder:
        first, second = int(found[1]), int(found[3])
        if self._order:
            return self._order
        if self._mixed:
            raise Refusal(
                f"{quoted(cell)} is in a file that has both day-first and month-first dates. "
                "Write them all one way. To list the odd ones, set the date order to dmy or mdy.",
                field="date_order",
            )
        # Countries that write dates with full stops put the day first.
        if found[2] == "." or first == second or min(first, second) not in range(1, 13):
            return "dmy"
        raise Refusal(
            f"The date {quoted(cell)} is ambiguous, and nothing in the file settles it. "
            "Set the date order to dmy if the day comes first, or to mdy if the month does.",
            field="date_order",
        )


def _zone(offset: str) -> tzinfo | None:
    if re.fullmatch(r"[-+](?:[01]\d|2[0-3]):[0-5]\d", offset):
        return time.fromisoformat(f"00:00{offset}").tzinfo
    raise Refusal(
        f"{quoted(offset)} is not an offset from UTC. Write it like +01:00, or leave it out."
    )


def _split(cell: str) -> tuple[str, re.Match[str] | None]:
    if len(cell) > _LONGEST:
        return "", None
    text = _WEEKDAY.sub("", re.sub("[\u2010-\u2014\u2212]", "-", keyword(cell)))
    clock = _TIME.search(text)
    return (text[: clock.start()] if clock else text), clock


def _evident_order(found: re.Match[str]) -> DateOrder | None:
    first, second = int(found[1]), int(found[3])
    if found[2] == "-" and len(found[4]) == 2:
        return None  # 26-03-04 may well start with its year.
    if second <= 12 < first <= 31:
        return "dmy"
    return "mdy" if first <= 12 < second <= 31 else None


def _all_swappable(cells: Iterable[str]) -> bool:
    days = [_YEAR_FIRST.match(cell) for cell in cells if isinstance(cell, Typed)]
    return all(int(day[3] or day[6]) <= 12 for day in days if day)


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 70 else 1900)


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(clock[0])
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    offset = clock["offset"] or ("Z" if clock["utc"] else "")
    return time.fromisoformat(
        f"{hour:02}:{clock['minute'] or '00'}:{clock['second'] or '00'}{offset}"
    )
