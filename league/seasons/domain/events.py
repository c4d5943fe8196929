"""The events of a season's stream. Players, matches and reasons are named by opaque ids."""

from typing import Literal

import msgspec

from games.records import Codec, Json, Record
from league.seasons.domain.settings import Settings

Stage = Literal["league", "final", "play-off", "qualifier"]
"""The part of a season that a round belongs to.

"league" is the main stage, and includes every round of a cup. A "play-off" is for the title. A
"qualifier" is a play-off for a place in a round of the finals.
"""
Status = Literal["", "DNF", "DSQ", "NC", "forfeit", "excused"]


class Seating(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One round. Swiss rounds and finals are not `seated` until the results before them are in."""

    stage: Stage
    tables: tuple[tuple[str, ...], ...] = ()
    byes: tuple[str, ...] = ()
    seated: bool = True


class Placing(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    player: str
    """Who gets the points."""
    place: int | None
    status: Status = ""
    score: str | None = None
    """An exact number, such as `21` or `5/2`."""
    substitute: str | None = None
    """Who played in their place, and so gets the rating."""
    side: int | None = None
    """In doubles, a number that partners share. They share their place and score too."""


class Finisher(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The division that a player was in last season, and the one that they earned for this."""

    player: str
    division: int
    earned: int


# The schedule


class _WithSettings(Record, frozen=True):
    schema = 2

    @classmethod
    def upcast(cls, data: Json, schema: int) -> Json:
        """Release 0.1.0 noted no version of the rules, and planned the fewest rounds."""
        return data | {
            "settings": data["settings"] | {"rules_version": None, "fewest_rounds": True}
        }


class SeasonCreated(_WithSettings, frozen=True):
    league: str
    settings: Settings
    pairing_rules: int = 2
    """In version 1, Swiss rounds were seated by rank, and round robins were not evened out."""

    @classmethod
    def upcast(cls, data: Json, schema: int) -> Json:
        return super().upcast(data, schema) | {"pairing_rules": 1}


class SettingsChanged(_WithSettings, frozen=True):
    settings: Settings


class SeasonDeleted(Record, frozen=True):
    """The last event of a season that was made by mistake."""


class NextSeasonCreated(Record, frozen=True):
    """A season that repeats is followed only once, even if its successor is later deleted."""

    season: str


class SignUpOpened(Record, frozen=True):
    """The season has no plan until sign-up closes."""


class SignUpClosed(Record, frozen=True):
    too_few: bool = False
    """If true, the season's start time is cleared."""


class WaitingListJoined(Record, frozen=True):
    player: str


class WaitingListLeft(Record, frozen=True):
    player: str


class WaitingListMovedUp(Record, frozen=True):
    """These players are entered, since places have come free."""

    players: tuple[str, ...]


class PlayersEntered(Record, frozen=True):
    """Players enter the season, or rejoin it after withdrawing."""

    players: tuple[str, ...]


class PlayerWithdrew(Record, frozen=True):
    player: str


class EntryCancelled(Record, frozen=True):
    """The player left before the season began, so it is as if they had never entered."""

    player: str


class SeatVacated(Record, frozen=True):
    """Removes a bye or an unplayed seat from a player who is about to be merged."""

    round: int
    player: str
    match: str | None


class PlayersMerged(Record, frozen=True):
    player: str
    into: str


class TeamsSet(Record, frozen=True):
    teams: dict[str, str | None]
    """By entrant, the id of the note that holds their team's name, or None for no team."""


class DivisionsEarned(Record, frozen=True):
    """How the season before ended, best first."""

    finishers: tuple[Finisher, ...]


class DivisionsChosen(Record, frozen=True):
    """Divisions set by the organiser or a roster. Evening out sizes never moves these players."""

    divisions: dict[str, int]


class DivisionsSet(Record, frozen=True):
    divisions: dict[str, int]


class AbsenceNoted(Record, frozen=True):
    player: str
    round: int


class SubstituteSent(Record, frozen=True):
    player: str
    round: int
    substitute: str


class AbsenceCancelled(Record, frozen=True):
    """The player will play the round after all, with no substitute."""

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


class SeatsCorrected(Record, frozen=True):
    """After a corrected result, a cup's open round gives these seats and byes to others."""

    round: int
    replaced: tuple[tuple[str, str], ...]
    """Pairs of who had a seat or bye, and who has it now."""


class SeasonScheduled(Record, frozen=True):
    starts_at: int


class RoundOpened(Record, frozen=True):
    round: int
    starts_at: int
    deadline: int


class RoundPostponed(Record, frozen=True):
    """Moves the start of a round to come. Later rounds slip by `skipped` intervals."""

    round: int
    until: int
    skipped: int


class DeadlineMoved(Record, frozen=True):
    """Moves one table's deadline or, if `table` is None, that of a whole open round."""

    round: int
    table: int | None
    until: int


class StandInsCalled(Record, frozen=True):
    """Bots are to finish these open rounds for everybody, with the results counting."""

    rounds: tuple[int, ...]


class StandInsCalledToTable(Record, frozen=True):
    round: int
    table: int


class PlayOutBegan(Record, frozen=True):
    """From here on each round opens as soon as the one before ends, and stand-ins play it."""


class PlayOutEnded(Record, frozen=True):
    pass


class QualifierCalled(Record, frozen=True):
    """Inserts a play-off before the next round of the finals.

    The finals keep their times, and are seated once the play-off has a result.
    """

    round: int
    tables: tuple[tuple[str, ...], ...]


class TieLeftToSeeding(Record, frozen=True):
    """A round of the finals or of a cup opened with no play-off between players who were level."""

    round: int
    through: tuple[str, ...]
    out: tuple[str, ...]
    settled_by: Literal["order of entry", "league position", "seeding"]


class SeasonPaused(Record, frozen=True):
    at: int


class SeasonResumed(Record, frozen=True):
    """Open rounds get the time back; the others slip by `skipped` intervals."""

    at: int
    skipped: int


class ServerWasOff(Record, frozen=True):
    """The server was off for a time. The events after this one give the season that time back."""

    since: int
    until: int
    slipped_round: int | None


class PointsAdjusted(Record, frozen=True):
    player: str
    points: str
    counts_from: int
    reason: str


class AdjustmentTakenBack(Record, frozen=True):
    """Cancels the `PointsAdjusted` of that version, as if it had never happened."""

    version: int
    reason: str


class ReasonEdited(Record, frozen=True):
    """The event of that version, which may be about a match, now has this note as its reason."""

    version: int
    note: str
    match: str | None


class SeasonClosed(Record, frozen=True):
    """Rounds that have not opened are dropped."""

    schema = 2

    champions: tuple[str, ...]
    title_rules: int
    """The version of the rules for the title, which the season keeps through later corrections."""

    @classmethod
    def upcast(cls, data: Json, schema: int) -> Json:
        return data | {"title_rules": 1}


class ChampionsChanged(Record, frozen=True):
    champions: tuple[str, ...]


# Results


class ResultRecorded(Record, frozen=True):
    """A result that counts at once: played online, imported, or given by the organiser.

    With one placing it is a bye that scores as a win, from a season that was imported.
    """

    match: str
    round: int | None
    played_at: int
    placings: tuple[Placing, ...]
    table_head: str | None = None
    """The hash of the online table's last event."""
    import_key: str | None = None
    label: str | None = None


class ResultReported(Record, frozen=True):
    """A result that a player has reported. It counts once it is confirmed."""

    match: str
    round: int | None
    played_at: int
    placings: tuple[Placing, ...]
    by: str
    confirms_at: int


class ResultConfirmed(Record, frozen=True):
    match: str
    by: str | None
    """The player who confirmed it, or None if the organiser did or its time ran out."""


class ConfirmationPutOff(Record, frozen=True):
    """Gives more time to dispute a report, since nobody could while the server was off."""

    match: str
    until: int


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


class FinalsImported(Record, frozen=True):
    """These matches were a round of another season's finals: they give places, and no points."""

    round: int
    """The round's number in that season. A later event for the same round replaces this one."""
    stage: Stage
    matches: tuple[str, ...]
    byes: tuple[str, ...]
    finished: bool


ScheduleEvent = (
    SeasonCreated
    | SettingsChanged
    | SeasonDeleted
    | NextSeasonCreated
    | SignUpOpened
    | SignUpClosed
    | WaitingListJoined
    | WaitingListLeft
    | WaitingListMovedUp
    | PlayersEntered
    | PlayerWithdrew
    | EntryCancelled
    | SeatVacated
    | PlayersMerged
    | TeamsSet
    | DivisionsEarned
    | DivisionsChosen
    | DivisionsSet
    | AbsenceNoted
    | SubstituteSent
    | AbsenceCancelled
    | PairKeptApart
    | PairReunited
    | RoundsPlanned
    | PlayersSwapped
    | SeatsCorrected
    | SeasonScheduled
    | RoundOpened
    | RoundPostponed
    | DeadlineMoved
    | StandInsCalled
    | StandInsCalledToTable
    | PlayOutBegan
    | PlayOutEnded
    | QualifierCalled
    | TieLeftToSeeding
    | FinalsImported
    | SeasonPaused
    | SeasonResumed
    | ServerWasOff
    | PointsAdjusted
    | AdjustmentTakenBack
    | ReasonEdited
    | SeasonClosed
    | ChampionsChanged
)
ResultEvent = (
    ResultRecorded
    | ResultReported
    | ResultConfirmed
    | ConfirmationPutOff
    | ResultDisputed
    | ResultCorrected
    | ResultVoided
)
SeasonEvent = ScheduleEvent | ResultEvent

CODEC: Codec[SeasonEvent] = Codec(SeasonEvent.__args__)
