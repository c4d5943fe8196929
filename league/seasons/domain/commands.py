"""Everything that a person, or the scheduler, can ask of a season.

Players are named by id, and times are instants: `league.seasons.resolver` reads what people type.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any
from uuid import UUID

import msgspec

from league.seasons.domain.events import Finisher, Placing
from league.seasons.domain.facts import Person
from league.seasons.domain.settings import Settings
from league.sheets import SheetMatch
from league.sheets.reading import Reading


class _Command(msgspec.Struct, frozen=True):
    pass


# The season itself


class CreateSeason(_Command, frozen=True):
    league: str
    settings: Settings
    people: Sequence[Person] = ()
    starts_at: int | None = None
    teams: Mapping[str, str] = {}
    """By player, the name of their team."""
    divisions: Mapping[str, str] = {}
    """By player, what the roster gives as their division."""
    earned: Sequence[Finisher] | None = None
    """Each player's old and new division, or None if there was no previous season."""
    waiting: Sequence[str] = ()
    follows: UUID | None = None
    """The previous season, if it repeats. Its log then records that this season follows it."""


class ChangeSettings(_Command, frozen=True):
    changes: Mapping[str, Any]
    starts_at: int | None = None
    """Sets or moves the start of round 1."""


class DeleteSeason(_Command, frozen=True):
    pass


class NoteNextSeason(_Command, frozen=True):
    season: str


# Who plays


class SignUp(_Command, frozen=True):
    """For the caller, or for one of their own bots."""

    player: str | None = None


class CancelSignUp(_Command, frozen=True):
    player: str | None = None


class CloseDueSignUp(_Command, frozen=True):
    pass


class Enter(_Command, frozen=True):
    """Enters players, early or late, or takes back some who withdrew."""

    people: Sequence[Person]
    teams: Mapping[str, str] = {}
    """By player, the name of their team. Players who are entered already change team."""
    divisions: Mapping[str, str] = {}


class Withdraw(_Command, frozen=True):
    """In doubles with fixtures the whole side leaves, unless there is a `replacement`."""

    player: str
    replacement: Person | None = None


class SetTeam(_Command, frozen=True):
    """Puts the players in a team or, if the team's name is empty, in none."""

    players: Sequence[str]
    team: str


class SetDivision(_Command, frozen=True):
    players: Sequence[str]
    division: int


class SitOut(_Command, frozen=True):
    player: str
    round: int


class SendSubstitute(_Command, frozen=True):
    player: str
    round: int
    substitute: Person


class CancelAbsence(_Command, frozen=True):
    player: str
    round: int


class Merge(_Command, frozen=True):
    duplicate: str
    into: str


class Erase(_Command, frozen=True):
    player: str


# Who sits with whom


class KeepApart(_Command, frozen=True):
    one: str
    other: str
    apart: bool = True


class Swap(_Command, frozen=True):
    round: int
    one: str
    other: str


class Reseat(_Command, frozen=True):
    pass


class SeatNextRound(_Command, frozen=True):
    """Seats a round that was waiting for results. With `hurry`, a Swiss round does not wait."""

    hurry: bool = False


# Rounds


class OpenRound(_Command, frozen=True):
    round: int | None = None
    """By default the next round. With a number, a request sent twice opens only one round."""


class OpenDueRound(_Command, frozen=True):
    pass


class Postpone(_Command, frozen=True):
    """Moves the start of a round to come, or the deadline of an open round or of one table."""

    round: int
    until: int
    table: int | None = None


class Pause(_Command, frozen=True):
    pass


class Resume(_Command, frozen=True):
    pass


class MakeUpForOutages(_Command, frozen=True):
    outages: Sequence[tuple[int, int]]
    """When the server went off and came back, in order."""


class CallStandIns(_Command, frozen=True):
    """Has bots finish every live table, or just one, with the results counting."""

    table: UUID | None = None


class PlayOut(_Command, frozen=True):
    """Has the scheduler put bots in every seat, round after round, until all is played."""


class EndPlayOut(_Command, frozen=True):
    pass


# Results. An organiser may speak for a player, with `by`. Where `seen` is given, it is the revision
# of the result that the caller was looking at, and the command is refused if there is a newer one.


class Report(_Command, frozen=True):
    placings: Sequence[Placing]
    match: UUID | None = None
    """The id of a table or of a pending result. By default, the players' oldest open table."""
    played_at: int | None = None
    another: bool = False
    """The reporter says that this is a new match, and not one that is already reported."""
    by: str | None = None
    seen: int | None = None


class Confirm(_Command, frozen=True):
    match: UUID
    by: str | None = None
    seen: int | None = None


class Dispute(_Command, frozen=True):
    match: UUID
    reason: str
    by: str | None = None
    seen: int | None = None


class ConfirmUndisputed(_Command, frozen=True):
    pass


class RecordOnlineResult(_Command, frozen=True):
    """A table has finished. Its places and scores are by seat."""

    table: UUID
    played_at: int
    head: str
    places: Sequence[int]
    scores: Sequence[int]
    absent: Sequence[int]
    players: Sequence[str] = ()
    """Who had each seat. A pick-up game needs this, since it has no fixture."""


class ImportResults(_Command, frozen=True):
    matches: Sequence[SheetMatch]
    ids: Mapping[str, str]
    """The player id for each name in the file."""
    reading: Reading
    people: Sequence[Person] = ()
    """The players in the file who are new to the league."""
    add_players: bool = False


class Correct(_Command, frozen=True):
    """Replaces a result's order and scores, its date, or both."""

    match: UUID
    placings: Sequence[Placing]
    reason: str
    played_at: int | None = None
    seen: int | None = None


class Void(_Command, frozen=True):
    match: UUID
    reason: str
    seen: int | None = None


class Adjust(_Command, frozen=True):
    """A bonus or, with negative points, a penalty."""

    player: str
    points: Fraction
    reason: str
    counts_from: int | None = None


class TakeBack(_Command, frozen=True):
    """Cancels the bonus or penalty that has this `version` in the season's history."""

    version: int
    reason: str


class EditReason(_Command, frozen=True):
    """Gives new words to the reason that has this `version` in the season's history."""

    version: int
    reason: str


# The end


class CallPlayOff(_Command, frozen=True):
    """For players who are level: for the last place in a round of the finals, or at the top."""


class MoveOn(_Command, frozen=True):
    """In a season that repeats: cancels tables that were never reported, and closes the season."""


class Close(_Command, frozen=True):
    early: bool = False


Command = (
    CreateSeason
    | ChangeSettings
    | DeleteSeason
    | NoteNextSeason
    | SignUp
    | CancelSignUp
    | CloseDueSignUp
    | Enter
    | Withdraw
    | SetTeam
    | SetDivision
    | SitOut
    | SendSubstitute
    | CancelAbsence
    | Merge
    | Erase
    | KeepApart
    | Swap
    | Reseat
    | SeatNextRound
    | OpenRound
    | OpenDueRound
    | Postpone
    | Pause
    | Resume
    | MakeUpForOutages
    | CallStandIns
    | PlayOut
    | EndPlayOut
    | Report
    | Confirm
    | Dispute
    | ConfirmUndisputed
    | RecordOnlineResult
    | ImportResults
    | Correct
    | Void
    | Adjust
    | TakeBack
    | EditReason
    | CallPlayOff
    | MoveOn
    | Close
)
