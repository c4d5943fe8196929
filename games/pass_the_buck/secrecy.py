"""Who sees how much of each event. An event that is not listed here reaches nobody.

An event with a secret has a `Seen` form under the same type name, with the secret left out.
"""

from games.pass_the_buck import events
from games.pass_the_buck.cards import Department
from games.records import Record


class HandDealtSeen(Record, frozen=True, tag="hand_dealt"):
    """The viewer's own cards. A spectator has none."""

    task: str | None
    department: Department | None


class TaskOfferedSeen(Record, frozen=True, tag="task_offered"):
    seat: int
    to: int
    department: Department


class OfferAnsweredSeen(Record, frozen=True, tag="offer_answered"):
    seat: int
    accepted: bool
    department: Department


class TasksHandedOverSeen(Record, frozen=True, tag="tasks_handed_over"):
    seat: int
    to: int
    count: int
    cause: events.Cause


class TasksDrawnSeen(Record, frozen=True, tag="tasks_drawn"):
    seat: int
    count: int


class DiscardsReshuffledSeen(Record, frozen=True, tag="discards_reshuffled"):
    count: int


class DepartmentSwappedSeen(Record, frozen=True, tag="department_swapped"):
    seat: int


class DepartmentsDisclosedSeen(Record, frozen=True, tag="departments_disclosed"):
    seat: int
    to: int


class DepartmentDrawnSeen(Record, frozen=True, tag="department_drawn"):
    seat: int


_PUBLIC = frozenset(
    {
        events.TurnBegan,
        events.HrCalled,
        events.HrWaived,
        events.TaskCompleted,
        events.TaskDiscarded,
        events.SpecialPlayed,
        events.Promoted,
        events.TurnEnded,
        events.MatchEnded,
    }
)


def view_event(event: events.Event, seat: int | None) -> Record:
    if type(event) in _PUBLIC:
        return event
    match event:
        case events.TaskOffered(actor, to, department):
            return event if seat == actor else TaskOfferedSeen(actor, to, department)
        case events.OfferAnswered(actor, accepted, department):
            return OfferAnsweredSeen(actor, accepted, department)
        case events.TasksHandedOver(actor, to, tasks, cause):
            if seat in (actor, to):
                return event
            return TasksHandedOverSeen(actor, to, len(tasks), cause)
        case events.TasksDrawn(actor, tasks):
            return event if seat == actor else TasksDrawnSeen(actor, len(tasks))
        case events.DiscardsReshuffled(pile):
            return DiscardsReshuffledSeen(len(pile))
        case events.DepartmentSwapped(actor):
            return event if seat == actor else DepartmentSwappedSeen(actor)
        case events.DepartmentsDisclosed(actor, to):
            return event if seat in (actor, to) else DepartmentsDisclosedSeen(actor, to)
        case events.DepartmentDrawn(actor):
            return event if seat == actor else DepartmentDrawnSeen(actor)
        case events.HandDealt(tasks, departments):
            if seat is None:
                return HandDealtSeen(None, None)
            return HandDealtSeen(tasks[seat], departments[seat])
    raise TypeError(f"Nobody has said who may see {event.type_name()}.")
