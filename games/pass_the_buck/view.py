"""What a seat may know of a match, field by field. Bots keep nothing, so this is their memory."""

from typing import NamedTuple

from msgspec import Struct

from games.pass_the_buck.cards import (
    DEPARTMENT_NAMES,
    LEVEL_NAMES,
    LISTED,
    TITLES,
    Department,
    Departments,
    Tasks,
)
from games.pass_the_buck.clues import Clue, Disclosure
from games.pass_the_buck.state import Options, Phase, Player, State


class Face(NamedTuple):
    """A card of the Task deck as it is printed. A special card lists no departments."""

    title: str
    departments: tuple[str, ...]

    @classmethod
    def of(cls, task: str) -> "Face":
        return cls(TITLES[task], tuple(DEPARTMENT_NAMES[name] for name in LISTED[task]))

    def __str__(self) -> str:
        listed = " or ".join(self.departments)
        return f"“{self.title}” ({listed})" if listed else self.title


class PlayerView(Struct, frozen=True):
    level: int
    task_count: int
    tasks: Tasks
    """The Tasks that the viewer knows: all of its own, and some that it handed over."""
    departments: Departments | None
    """None where they lie face down."""
    out_of_office: bool
    clues: tuple[Clue, ...]
    """Oldest first."""

    @property
    def job_title(self) -> str:
        return LEVEL_NAMES[self.level]

    @property
    def faces(self) -> list[Face]:
        return [Face.of(task) for task in self.tasks]

    @property
    def face_down(self) -> int:
        return self.task_count - len(self.tasks)

    @property
    def department_names(self) -> list[str]:
        return [DEPARTMENT_NAMES[department] for department in self.departments or ()]


class OfferView(Struct, frozen=True):
    to: int
    department: Department
    task: str | None
    """Only the Delegator knows it."""

    @property
    def department_name(self) -> str:
        return DEPARTMENT_NAMES[self.department]

    @property
    def face(self) -> Face | None:
        return Face.of(self.task) if self.task else None


class View(Struct, frozen=True):
    """A field that shares its name with one of `State` means the same."""

    seat: int | None
    options: Options
    players: tuple[PlayerView, ...]
    pile_size: int
    discards: Tasks
    reshuffles: int
    reshuffled: Tasks
    disclosures: tuple[Disclosure, ...]
    phase: Phase
    round: int
    turn: int
    delegator: int | None
    to_act: int | None
    asked: tuple[int, ...]
    worked: bool
    offer: OfferView | None
    places: tuple[int, ...] | None

    @property
    def top_discard(self) -> Face | None:
        return Face.of(self.discards[-1]) if self.discards else None

    def evidence(self, seat: int) -> tuple[tuple[Clue, ...], Departments | None]:
        """A seat's clues since the viewer last saw its Departments, if ever, and what they were."""
        clues = self.players[seat].clues
        for shown in reversed(self.disclosures):
            if shown.seat == seat and shown.departments:
                return clues[shown.clues_before :], shown.departments
        return clues, None


def view(state: State, seat: int | None, *, face_up: bool = False) -> View:
    """A finished match is public."""
    face_up = face_up or state.places is not None
    followed = frozenset() if seat is None else state.players[seat].followed
    offer = None
    if state.offer:
        task = state.offer.task if face_up or seat == state.delegator else None
        offer = OfferView(state.offer.to, state.offer.department, task)
    return View(
        seat=seat,
        options=state.options,
        players=tuple(
            _player_view(player, face_up or owner == seat, followed)
            for owner, player in enumerate(state.players)
        ),
        pile_size=len(state.task_pile),
        discards=state.discards,
        reshuffles=state.reshuffles,
        reshuffled=state.reshuffled,
        disclosures=tuple(
            shown
            if face_up or seat in (shown.seat, shown.to)
            else Disclosure(shown.seat, shown.to, None, shown.clues_before)
            for shown in state.disclosures
        ),
        phase=state.phase,
        round=state.round,
        turn=state.turn,
        delegator=state.delegator,
        to_act=state.to_act,
        asked=state.asked,
        worked=state.worked,
        offer=offer,
        places=state.places,
    )


def _player_view(player: Player, face_up: bool, followed: frozenset[str]) -> PlayerView:
    return PlayerView(
        level=player.level,
        task_count=len(player.tasks),
        tasks=player.tasks if face_up else tuple(filter(followed.__contains__, player.tasks)),
        departments=player.departments if face_up else None,
        out_of_office=player.out_of_office,
        clues=player.clues,
    )
