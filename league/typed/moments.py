"""Moments and intervals, as people type them and read them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from league.errors import Refusal
from league.instants import to_datetime, to_instant

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_SHORT = re.compile(r"([0-9]{1,8}) ?([smhdw])")
_IN_WORDS = re.compile(r"([0-9]{1,8}|an?|one) ?(sec|second|min|minute|hr|hour|day|week)s?")
_O_CLOCK = re.compile(r"([0-9]{1,2})(?:[:.]([0-9]{2})(?::00)?)?(am|pm)?")
_LUNCH = time(12, 30)
_LONGEST = timedelta(days=366)
_YEARS = range(1900, 2200)


def parse_interval(text: str) -> timedelta:
    count, unit = _count_and_unit(text)
    return timedelta(**{_UNITS[unit]: count})


def clean_interval(text: str) -> str:
    """The interval as settings store it: `1 week` becomes `7d`, and a short form is unchanged."""
    count, unit = _count_and_unit(text)
    if _SHORT.fullmatch(text.strip().lower()):
        return text
    return f"{count * 7}d" if unit == "w" else f"{count}{unit}"


def interval_in_words(text: str) -> str:
    count, unit = _count_and_unit(text)
    if unit == "d" and count % 7 == 0:
        count, unit = count // 7, "w"
    return f"{count} {_UNITS[unit].removesuffix('s' if count == 1 else '')}"


def _count_and_unit(text: str) -> tuple[int, str]:
    typed = " ".join(text.lower().split())
    if match := _SHORT.fullmatch(typed) or _IN_WORDS.fullmatch(typed):
        count, unit = int(match[1]) if match[1].isdecimal() else 1, match[2][0]
        if timedelta() < timedelta(**{_UNITS[unit]: count}) <= _LONGEST:
            return count, unit
    raise Refusal(
        f"{text!r} is not an interval from 1 second to 366 days. "
        "Write it as 1 week, 3 days or 90 minutes, or as 7d, 12h or 45s."
    )


def later(instant: int, interval: str, zone: ZoneInfo, times: int = 1) -> int:
    """Days and weeks keep the time on the wall clock; shorter units are time that has passed."""
    by_the_wall = _count_and_unit(interval)[1] in ("d", "w")
    moment = to_datetime(instant, zone if by_the_wall else UTC)
    return to_instant(moment + times * parse_interval(interval)) if times else instant


def parse_moment(text: str, zone: ZoneInfo, now: int, day_at: time = time.min) -> int:
    """An ISO 8601 date or time, in `zone` unless it has an offset. A date means `day_at`."""
    text = text.strip()
    if text.lower() == "now":
        return now
    for kind in (date, datetime):
        try:
            return instant_of(kind.fromisoformat(text), zone, day_at)
        except ValueError:
            continue
    raise Refusal(f"{text!r} is not a date or time. Write it as 2027-03-01 or 2027-03-01 12:30.")


def parse_time_of_day(text: str) -> time:
    """Such as `12:30`, `1pm` or `lunch`. A bare `1` could be either of two times."""
    typed = "".join(text.lower().split())
    if typed in ("lunch", "lunchtime"):
        return _LUNCH
    if found := _O_CLOCK.fullmatch(typed):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12 and minute < 60:
            return time(hour % 12 + (12 if half == "pm" else 0), minute)
        if not half and found[2] and hour < 24 and minute < 60:
            return time(hour, minute)
    raise Refusal(f"{text!r} is not a time of day. Write it as 12:30, 4pm or lunch.")


def parse_as_of(text: str | None, zone: ZoneInfo, now: int) -> int | None:
    """A date means the end of that day."""
    return parse_moment(text, zone, now, time.max) if text else None


def instant_of(moment: date, zone: ZoneInfo, day_at: time = time.min) -> int:
    if moment.year not in _YEARS:
        raise Refusal(f"The year {moment.year} is outside {_YEARS[0]} to {_YEARS[-1]}.")
    if not isinstance(moment, datetime):
        return to_instant(datetime.combine(moment, day_at, zone))
    if moment.tzinfo:
        return to_instant(moment)
    instant = to_instant(moment.replace(tzinfo=zone))
    if to_datetime(instant, zone).utcoffset() != zone.utcoffset(moment):
        raise Refusal(f"{moment:%Y-%m-%d %H:%M} does not exist in {zone}: the clocks skip it.")
    return instant


def iso(instant: int | None, zone: ZoneInfo) -> str | None:
    if instant is None:
        return None
    return to_datetime(instant, zone).isoformat(timespec="seconds")


def readable(instant: int, zone: ZoneInfo) -> str:
    moment = to_datetime(instant, zone)
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M %Z}"
