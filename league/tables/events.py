"""The events of a table's stream that are not its game's. All of them are public."""

import msgspec

from games.records import Codec, Json, Record


class Sitter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    player: str
    bot: str | None = None


class TableOpened(Record, frozen=True):
    league: str
    season: str | None
    game: str
    rules_version: int
    options: Json
    seats: tuple[Sitter, ...]
    commitments: tuple[str, ...]
    """The SHA-256 of each hand's key."""


class KeyRevealed(Record, frozen=True):
    """The last event of a hand. Everything up to it is public."""

    hand: int
    key: str


class KeysRenewed(Record, frozen=True):
    """New commitments for the hands still to come, whose keys an export left behind."""

    commitments: tuple[str, ...]


class StandInSeated(Record, frozen=True):
    """A bot plays a person's seat from here on."""

    seat: int
    blameless: bool
    """The person was not the cause, so the stand-in's moves do not count towards a forfeit."""


class SeatTaken(Record, frozen=True):
    """Somebody else takes over a seat and its cards."""

    seat: int
    sitter: Sitter


class TableFinished(Record, frozen=True):
    places: tuple[int, ...]
    scores: tuple[int, ...]
    absent: tuple[int, ...]
    """The seats that a stand-in mostly played, through their holder's absence."""


class TableAbandoned(Record, frozen=True):
    """Play stops for good. The unfinished hand is never shown."""


TableEvent = (
    TableOpened
    | KeyRevealed
    | KeysRenewed
    | StandInSeated
    | SeatTaken
    | TableFinished
    | TableAbandoned
)
CODEC: Codec[TableEvent] = Codec(TableEvent.__args__)
TYPES = frozenset(CODEC.names)
