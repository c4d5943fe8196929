"""What can happen in a match, hidden cards included. `secrecy` says who sees how much."""

from typing import Literal, TypeAlias

from games.pass_the_buck.cards import Department, Departments, Special, Tasks
from games.records import Record

Cause: TypeAlias = Literal["accepted", "caught", "nepotism"]


class HandDealt(Record, frozen=True):
    """One Task and one Department for each seat. Piles are listed from the top."""

    tasks: Tasks
    departments: Departments
    task_pile: Tasks
    department_pile: Departments


class TurnBegan(Record, frozen=True):
    seat: int
    round: int


class TaskOffered(Record, frozen=True):
    seat: int
    to: int
    department: Department
    task: str


class OfferAnswered(Record, frozen=True):
    seat: int
    accepted: bool
    department: Department
    lied: bool


class HrCalled(Record, frozen=True):
    seat: int
    lied: bool
    accused: int
    department: Department


class HrWaived(Record, frozen=True):
    """The Delegator let a refusal go."""

    seat: int


class TasksHandedOver(Record, frozen=True):
    seat: int
    to: int
    tasks: Tasks
    cause: Cause


class TaskCompleted(Record, frozen=True):
    seat: int
    task: str


class TaskDiscarded(Record, frozen=True):
    seat: int
    task: str


class TasksDrawn(Record, frozen=True):
    seat: int
    tasks: Tasks


class DiscardsReshuffled(Record, frozen=True):
    task_pile: Tasks


class SpecialPlayed(Record, frozen=True):
    seat: int
    card: Special
    to: int | None = None


class DepartmentSwapped(Record, frozen=True):
    seat: int
    old: Department
    new: Department


class DepartmentsDisclosed(Record, frozen=True):
    seat: int
    to: int
    departments: Departments


class Promoted(Record, frozen=True):
    seat: int
    level: int


class DepartmentDrawn(Record, frozen=True):
    seat: int
    department: Department


class TurnEnded(Record, frozen=True):
    seat: int


class MatchEnded(Record, frozen=True):
    places: tuple[int, ...]
    out_of_rounds: bool


Event: TypeAlias = (
    HandDealt
    | TurnBegan
    | TaskOffered
    | OfferAnswered
    | HrCalled
    | HrWaived
    | TasksHandedOver
    | TaskCompleted
    | TaskDiscarded
    | TasksDrawn
    | DiscardsReshuffled
    | SpecialPlayed
    | DepartmentSwapped
    | DepartmentsDisclosed
    | Promoted
    | DepartmentDrawn
    | TurnEnded
    | MatchEnded
)
