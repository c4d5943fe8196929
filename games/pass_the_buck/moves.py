"""What a seat can ask to do."""

from typing import TypeAlias

from games.pass_the_buck.cards import Department
from games.records import Record


class Ask(Record, frozen=True):
    """Commit a Task in private, and name one of its departments in public."""

    to: int
    task: str
    department: Department


class Accept(Record, frozen=True):
    pass


class Refuse(Record, frozen=True):
    pass


class CallHr(Record, frozen=True):
    pass


class LetItGo(Record, frozen=True):
    pass


class Complete(Record, frozen=True):
    task: str


class Discard(Record, frozen=True):
    """Throw away any card and draw two, in lieu of completing a Task."""

    task: str


class PlayLateralMovement(Record, frozen=True):
    department: Department
    """The one to give up."""


class PlayOutOfOffice(Record, frozen=True):
    pass


class PlayMeeting(Record, frozen=True):
    pass


class PlayFullDisclosure(Record, frozen=True):
    to: int


class PlayNepotism(Record, frozen=True):
    to: int
    task: str


class EndTurn(Record, frozen=True):
    pass


PlaySpecial: TypeAlias = (
    PlayLateralMovement | PlayOutOfOffice | PlayMeeting | PlayFullDisclosure | PlayNepotism
)
Move: TypeAlias = (
    Ask | Accept | Refuse | CallHr | LetItGo | Complete | Discard | PlaySpecial | EndTurn
)
