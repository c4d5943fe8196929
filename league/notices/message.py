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
    """The same facts as data, for webhooks."""
    audience: Sequence[str] = ()
    """The players whom it concerns."""
