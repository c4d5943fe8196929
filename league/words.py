"""Counts, lists, ordinals and quotations, for use in messages."""

from collections.abc import Sequence

_QUOTED_LENGTH = 60
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 12) -> str:
    """`Ann, Bo and Cy`. A long list ends with how many more there are."""
    if len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else _ENDINGS.get(number % 10, "th")
    return f"{number}{ending}"


def quoted(value: str) -> str:
    """Somebody's text, short enough and safe to print on a terminal."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in value[:_QUOTED_LENGTH])
    return f"'{text}…'" if len(value) > _QUOTED_LENGTH else f"'{text}'"
