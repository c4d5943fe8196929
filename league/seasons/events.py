"""The events of a season's stream. Players, matches and reasons are named by opaque ids."""

from typing import Literal

import msgspec

from games.records import Codec, Record
from league.seasons.settings import Settings

Stage = Literal["league", "final", "play-off"]
Status = Literal["", "DNF", "DSQ", "NC", "forfeit", "excused"]


class Seating(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One round. Swiss rounds and finals are not `seated` until the results before them are in."""

    stage: Stage
    tables: tuple[tuple[str, ...], ...] = ()
    byes: tuple[str, ...] = ()
    seated: bool = True


class Placing(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    player: str
    """Who gets the points."""
    place: int | None
    status: Status = ""
    score: str | None = None
    """An exact number, such as `21` or `5/2`."""
    substitute: str | None = None
    """Who played in their place, and so gets the rating."""


# The schedule


class SeasonCreated(Record, frozen=True):
    league: str
    settings: Settings


class SettingsChanged(Record, frozen=True):
    settings: Settings


class PlayersEntered(Record, frozen=True):
    """Also how a player who withdrew rejoins."""

    players: tuple[str, ...]


class PlayerWithdrew(Record, frozen=True):
    player: str


class PlayersMerged(Record, frozen=True):
    player: str
    into: str


class AbsenceNoted(Record, frozen=True):
    player: str
    round: int


class SubstituteSent(Record, frozen=True):
    player: str
    round: int
    substitute: str


class AbsenceCancelled(Record, frozen=True):
    """The player will play the round after all, and in person."""

    player: str
    round: int


class PairKeptApart(Record, frozen=True):
    players: tuple[str, str]


class PairReunited(Record, frozen=True):
    players: tuple[str, str]


class RoundsPlanned(Record, frozen=True):
    """Replaces every round from `first` on, none of which has opened."""

    first: int
    rounds: tuple[Seating, ...]


class PlayersSwapped(Record, frozen=True):
    round: int
    players: tuple[str, str]


class SeasonScheduled(Record, frozen=True):
    starts_at: int


class RoundOpened(Record, frozen=True):
    round: int
    starts_at: int
    deadline: int


class RoundPostponed(Record, frozen=True):
    """Moves the start of a round that has not opened. Later rounds slip by `skipped` slots."""

    round: int
    until: int
    skipped: int


class DeadlineMoved(Record, frozen=True):
    """For one table, or with None for the whole of an open round."""

    round: int
    table: int | None
    until: int


class StandInsCalled(Record, frozen=True):
    """Bots are to finish these open rounds for everybody, with the results counting."""

    rounds: tuple[int, ...]


class SeasonPaused(Record, frozen=True):
    at: int


class SeasonResumed(Record, frozen=True):
    """Open rounds get the time back; the others slip by `skipped` slots."""

    at: int
    skipped: int


class PointsAdjusted(Record, frozen=True):
    player: str
    points: str
    counts_from: int
    reason: str


class SeasonClosed(Record, frozen=True):
    """Rounds that have not opened are dropped."""

    champions: tuple[str, ...]


class ChampionsChanged(Record, frozen=True):
    champions: tuple[str, ...]


# Results


class ResultRecorded(Record, frozen=True):
    """A result that counts at once: played online, imported, or given by the organiser."""

    match: str
    round: int | None
    played_at: int
    placings: tuple[Placing, ...]
    table_head: str | None = None
    """The hash of the online table's last event."""
    import_key: str | None = None
    label: str | None = None


class ResultReported(Record, frozen=True):
    """A player's word, which counts once it is confirmed."""

    match: str
    round: int | None
    played_at: int
    placings: tuple[Placing, ...]
    by: str
    confirms_at: int


class ResultConfirmed(Record, frozen=True):
    match: str
    by: str | None
    """The second player; None for the organiser, or for the passing of time."""


class ResultDisputed(Record, frozen=True):
    match: str
    by: str | None
    reason: str


class ResultCorrected(Record, frozen=True):
    match: str
    played_at: int
    placings: tuple[Placing, ...]
    reason: str


class ResultVoided(Record, frozen=True):
    """The match counts for nothing. A table that never had a result is cancelled this way."""

    match: str
    round: int | None
    reason: str


ScheduleEvent = (
    SeasonCreated
    | SettingsChanged
    | PlayersEntered
    | PlayerWithdrew
    | PlayersMerged
    | AbsenceNoted
    | SubstituteSent
    | AbsenceCancelled
    | PairKeptApart
    | PairReunited
    | RoundsPlanned
    | PlayersSwapped
    | SeasonScheduled
    | RoundOpened
    | RoundPostponed
    | DeadlineMoved
    | StandInsCalled
    | SeasonPaused
    | SeasonResumed
    | PointsAdjusted
    | SeasonClosed
    | ChampionsChanged
)
ResultEvent = (
    ResultRecorded
    | ResultReported
    | ResultConfirmed
    | ResultDisputed
    | ResultCorrected
    | ResultVoided
)
SeasonEvent = ScheduleEvent | ResultEvent

SCHEDULE: Codec[ScheduleEvent] = Codec(ScheduleEvent.__args__)
RESULTS: Codec[ResultEvent] = Codec(ResultEvent.__args__)
CODEC: Codec[SeasonEvent] = Codec(SeasonEvent.__args__)
