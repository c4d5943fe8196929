"""The lines of an export that are not events. Each is an object whose `line` names its shape."""

from datetime import time
from typing import Annotated
from uuid import UUID

import msgspec

FORMAT = 1


class Line(msgspec.Struct, frozen=True, tag_field="line", tag=str.lower):
    pass


class Export(Line, frozen=True):
    """The first line."""

    format: int
    league_id: UUID
    league_slug: str
    league_name: str
    timezone: str
    public: bool
    season_id: UUID
    season_slug: str
    season_name: str
    require_approval: bool = False


class Player(Line, frozen=True):
    """Accounts are not exported, so a profile's address, zone and hours are copied in here."""

    id: UUID
    name: str
    email: Annotated[str, msgspec.Meta(max_length=254)]
    timezone: str
    site: Annotated[str, msgspec.Meta(max_length=100)]
    bot: Annotated[str, msgspec.Meta(max_length=40)]
    merged_into: UUID | None
    erased: bool
    work_starts: time = time(9)
    work_ends: time = time(17)
    roster_name: Annotated[str, msgspec.Meta(max_length=100)] = ""
    removed: bool = False


class Note(Line, frozen=True):
    id: UUID
    text: str
    to_check: bool = False


class Heads(Line, frozen=True):
    """The last line: each stream's last version and hash, so that a lost tail shows."""

    heads: dict[UUID, tuple[int, str]]


AnyLine = Export | Player | Note | Heads
