"""What a notice says, before any channel gives it a shape."""

from collections.abc import Sequence
from typing import NamedTuple

from games.records import Json


class Message(NamedTuple):
    title: str
    lines: Sequence[str]
    """The most important first, since chat cuts a long message short."""
    link: str
    data: Json
    """The same for programs."""
    audience: Sequence[str] = ()
    """The players whom it concerns."""
