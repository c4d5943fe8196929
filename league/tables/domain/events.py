"""The events of a table's stream that are not its game's. All but `PassingChosen` are public."""

from typing import Literal

import msgspec

from games.records import Codec, Json, Record


class Sitter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    player: str
    bot: str | None = None


class Timing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pace: Literal["live", "correspondence"]
    seconds: int
    """The time for each move. By correspondence, only the mover's working hours count."""


class Source(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The moment from which a practice table was forked. Its play up to there is copied in."""

    table: str
    version: int
    hash: str
    seat: int


Kind = Literal["season", "casual", "solo", "practice"]


class TableOpened(Record, frozen=True):
    league: str
    season: str | None
    game: str
    rules_version: int
    options: Json
    seats: tuple[Sitter, ...]
    commitments: tuple[str, ...]
    """The SHA-256 of each hand's key."""
    kind: Kind = "season"
    timing: Timing | None = None
    host: str | None = None
    """Who opened the table, or None if a round did.

    A casual table that has a `season` is a ladder's pick-up game, and is rated.
    """
    guest: bool = False
    """The host had not signed in."""
    coached: bool = False
    source: Source | None = None
    rematch_of: str | None = None


class KeyRevealed(Record, frozen=True):
    """The last event of a hand. Everything up to it is public."""

    hand: int
    key: str


class KeysRenewed(Record, frozen=True):
    """New commitments for the hands still to come, whose keys were not in the table's export."""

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


class DeadlineSet(Record, frozen=True):
    """When the season needs the result; None while the season is paused."""

    at: int | None


class SittingBooked(Record, frozen=True):
    at: int


class SittingAccepted(Record, frozen=True):
    """The booked time suits a person, whatever their working hours."""

    seat: int


class SittingCalledOff(Record, frozen=True):
    """The sitting was outside the working hours of these seats, who neither accepted nor came."""

    seats: tuple[int, ...]


class CheckedIn(Record, frozen=True):
    seat: int


class ClockStarted(Record, frozen=True):
    pass


class ClockStopped(Record, frozen=True):
    pass


class TimeLost(Record, frozen=True):
    """The server could take no move during these spans of time, so no clock counts them."""

    spans: tuple[tuple[int, int], ...]


class TimedOut(Record, frozen=True):
    """The seat's time ran out. A stand-in makes its next move."""

    seat: int


class SteppedAway(Record, frozen=True):
    """A stand-in keeps the seat until its holder returns."""

    seat: int


class CameBack(Record, frozen=True):
    seat: int


class PassingChosen(Record, frozen=True):
    """A person's choice of when to pass automatically. Only they see it until the hand is over."""

    seat: int
    when_forced: bool
    this_trick: bool


class PlayBegan(Record, frozen=True):
    """A casual table stops gathering players, and deals."""


class SitterAdded(Record, frozen=True):
    """A newcomer gets the next seat number. The game's own events for that follow."""

    sitter: Sitter


class SitterLeft(Record, frozen=True):
    """A stand-in finishes the hand, and then the seat is gone. The game's own events follow."""

    seat: int


class TableFinished(Record, frozen=True):
    places: tuple[int, ...]
    scores: tuple[int, ...]
    absent: tuple[int, ...]
    """The seats whose holders were absent, so that a stand-in made most of their moves."""


class TableAbandoned(Record, frozen=True):
    """Play stops for good. The unfinished hand is never shown."""


TableEvent = (
    TableOpened
    | KeyRevealed
    | KeysRenewed
    | StandInSeated
    | SeatTaken
    | DeadlineSet
    | SittingBooked
    | SittingAccepted
    | SittingCalledOff
    | CheckedIn
    | ClockStarted
    | ClockStopped
    | TimeLost
    | TimedOut
    | SteppedAway
    | CameBack
    | PassingChosen
    | PlayBegan
    | SitterAdded
    | SitterLeft
    | TableFinished
    | TableAbandoned
)
CODEC: Codec[TableEvent] = Codec(TableEvent.__args__)
TYPES = frozenset(CODEC.names)
