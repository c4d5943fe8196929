"""Everything about a match at one moment, and how each event changes it."""

from typing import Annotated, Literal, TypeAlias, TypeVar, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.pass_the_buck import events
from games.pass_the_buck.cards import (
    LISTED,
    Department,
    Departments,
    Tasks,
    sorted_departments,
    sorted_tasks,
)
from games.pass_the_buck.clues import Clue, Disclosure

T = TypeVar("T")

Phase: TypeAlias = Literal["idle", "delegating", "asked", "refused"]
"""Who is to move: nobody, the Delegator, the asked seat, or the Delegator who may call HR."""


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    top_level: Annotated[
        int,
        Meta(
            ge=3,
            le=5,
            title="Top level",
            description="The level that wins: 3 is Director, 5 is CEO.",
        ),
    ] = 5
    specials: Annotated[
        bool, Meta(title="Special cards", description="Play with the 14 special cards.")
    ] = True
    turn_seconds: Annotated[
        int,
        Meta(
            ge=0,
            le=86_400,
            title="Seconds for a turn",
            description="The limit on a Delegator’s whole turn; 0 for none.",
        ),
    ] = 0


class Offer(Struct, frozen=True):
    to: int
    department: Department
    task: str


class Player(Struct, frozen=True):
    level: int = 1
    tasks: Tasks = ()
    departments: Departments = ()
    out_of_office: bool = False
    clues: tuple[Clue, ...] = ()
    followed: frozenset[str] = frozenset()
    """Tasks that this seat handed over, for as long as it can tell who holds them."""


class State(Struct, frozen=True):
    options: Options
    players: tuple[Player, ...]
    task_pile: Tasks = ()
    department_pile: Departments = ()
    discards: Tasks = ()
    reshuffles: int = 0
    reshuffled: Tasks = ()
    """The discards that the pile was last made from, which everybody saw."""
    disclosures: tuple[Disclosure, ...] = ()
    phase: Phase = "idle"
    turn: int = 0
    """How many turns have begun."""
    delegator: int | None = None
    asked: tuple[int, ...] = ()
    worked: bool = False
    """Whether the Delegator has completed or discarded a Task this turn."""
    offer: Offer | None = None
    places: tuple[int, ...] | None = None

    @property
    def round(self) -> int:
        return (self.turn - 1) // len(self.players) + 1

    @property
    def open_offer(self) -> Offer:
        assert self.offer is not None
        return self.offer

    @property
    def to_act(self) -> int | None:
        if self.phase == "idle":
            return None
        return self.open_offer.to if self.phase == "asked" else self.delegator


def evolve(state: State, event: events.Event) -> State:
    match event:
        case events.TaskOffered(_, to, department, task):
            offer = Offer(to, department, task)
            return replace(state, phase="asked", offer=offer, asked=(*state.asked, to))
        case events.OfferAnswered(seat, accepted, department):
            clue = Clue("accepted" if accepted else "refused", (department,), state.delegator)
            return replace(_noted(state, seat, clue), phase="delegating" if accepted else "refused")
        case events.TasksHandedOver():
            return _handed_over(state, event)
        case events.TurnBegan(seat):
            state = _with(state, seat, out_of_office=False)
            return replace(state, phase="delegating", turn=state.turn + 1, delegator=seat)
        case events.TurnEnded():
            return replace(state, phase="idle", asked=(), worked=False)
        case events.TasksDrawn(seat, tasks):
            state = _with(state, seat, tasks=sorted_tasks(state.players[seat].tasks + tasks))
            return replace(state, task_pile=state.task_pile[len(tasks) :])
        case events.HrWaived():
            return replace(state, phase="delegating", offer=None)
        case events.HrCalled(seat, lied, accused, department):
            clue = Clue("caught" if lied else "cleared", (department,), seat)
            return replace(_noted(state, accused, clue), phase="delegating", offer=None)
        case events.TaskCompleted(seat, task):
            state = _noted(state, seat, Clue("completed", LISTED[task]))
            return replace(_laid_down(state, seat, task), worked=True)
        case events.TaskDiscarded(seat, task):
            return replace(_laid_down(state, seat, task), worked=True)
        case events.SpecialPlayed(seat, card):
            state = _laid_down(state, seat, card)
            return _with(state, seat, out_of_office=True) if card == "out-of-office" else state
        case events.DepartmentSwapped(seat, old, new):
            held = sorted_departments((*_without(state.players[seat].departments, old), new))
            state = _with(_noted(state, seat, Clue("swapped")), seat, departments=held)
            return replace(state, department_pile=(*state.department_pile[1:], old))
        case events.DepartmentsDisclosed(seat, to, departments):
            shown = Disclosure(seat, to, departments, len(state.players[seat].clues))
            return replace(state, disclosures=(*state.disclosures, shown))
        case events.Promoted(seat, level):
            return _with(state, seat, level=level)
        case events.DepartmentDrawn(seat, department):
            held = sorted_departments((*state.players[seat].departments, department))
            state = _with(_noted(state, seat, Clue("gained")), seat, departments=held)
            return replace(state, department_pile=state.department_pile[1:])
        case events.DiscardsReshuffled(pile):
            return replace(
                state,
                task_pile=pile,
                discards=(),
                reshuffled=state.discards,
                reshuffles=state.reshuffles + 1,
            )
        case events.HandDealt(tasks, departments, pile, department_pile):
            players = tuple(
                Player(tasks=(task,), departments=(department,))
                for task, department in zip(tasks, departments, strict=True)
            )
            return replace(state, players=players, task_pile=pile, department_pile=department_pile)
        case events.MatchEnded(places):
            return replace(state, phase="idle", places=places)
    assert_never(event)


def _handed_over(state: State, event: events.TasksHandedOver) -> State:
    players = list(state.players)
    giver, taker = players[event.seat], players[event.to]
    players[event.seat] = replace(
        giver,
        tasks=tuple(task for task in giver.tasks if task not in event.tasks),
        followed=giver.followed.union(event.tasks),
    )
    players[event.to] = replace(taker, tasks=sorted_tasks(taker.tasks + event.tasks))
    for seat, player in enumerate(players):
        if player.followed and seat not in (event.seat, event.to):
            followed = player.followed.difference(_in_doubt(state, event))
            players[seat] = replace(player, followed=followed)
    return replace(state, players=tuple(players), offer=None)


def _in_doubt(state: State, event: events.TasksHandedOver) -> Tasks:
    """The Tasks that an onlooker can no longer follow: all that might have moved.

    If only the Tasks that did move were lost, the ones still followed would give the secret away.
    HR leaves no doubt, since it moves every Task that lists the department.
    """
    hand = state.players[event.seat].tasks
    if event.cause == "accepted":
        return tuple(task for task in hand if state.open_offer.department in LISTED[task])
    return hand if event.cause == "nepotism" else ()


def _laid_down(state: State, seat: int, task: str) -> State:
    players = tuple(
        replace(player, followed=player.followed - {task}) if task in player.followed else player
        for player in state.players
    )
    state = replace(state, players=players, discards=(*state.discards, task))
    return _with(state, seat, tasks=_without(players[seat].tasks, task))


def _noted(state: State, seat: int, clue: Clue) -> State:
    return _with(state, seat, clues=(*state.players[seat].clues, clue))


def _with(state: State, seat: int, **changes: object) -> State:
    players = list(state.players)
    players[seat] = replace(players[seat], **changes)
    return replace(state, players=tuple(players))


def _without(cards: tuple[T, ...], card: T) -> tuple[T, ...]:
    position = cards.index(card)
    return cards[:position] + cards[position + 1 :]
