"""How Pass the Buck is shown at a table: cards, buttons and advice."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from games.pass_the_buck import events, secrecy
from games.pass_the_buck import moves as m
from games.pass_the_buck.cards import (
    DEPARTMENT_NAMES,
    LEVEL_NAMES,
    LISTED,
    TITLES,
    Departments,
    can_do,
)
from games.pass_the_buck.clues import Clue
from games.pass_the_buck.legality import SPECIAL_CARDS
from games.pass_the_buck.view import PlayerView, View
from games.records import Record
from games.table_protocol import Chip, Cue, Manners, Nameplate, Offer, Tap

_PLAIN: dict[type[m.Move], str] = {
    m.Accept: "Accept",
    m.Refuse: "Refuse",
    m.CallHr: "Call HR",
    m.LetItGo: "Let it go",
    m.EndTurn: "End turn",
}
_EFFECTS = {
    "lateral-movement": "Swap one of your Departments.",
    "out-of-office": "Nobody can reach you until your next turn.",
    "meeting": "Everybody else draws a Task.",
    "full-disclosure": "See a colleague's Departments.",
    "nepotism": "Hand a Task to anybody.",
}
_ON_FILE = {
    "accepted": "accepted {}",
    "refused": "refused {}",
    "caught": "proved to be in {}",
    "cleared": "proved not to be in {}",
    "completed": "did work for {}",
    "gained": "joined another department",
    "swapped": "moved department",
}
_LATEST_CLUES = 8
_TONES = dict(zip(DEPARTMENT_NAMES, (8, 6, 9, 5, 2, 3), strict=True))


class Held(NamedTuple):
    card: str
    title: str
    departments: tuple[tuple[int, str], ...]
    effect: str
    yours: bool
    """It lists one of the holder's own Departments."""


class BuckManners(Manners):
    first_options = {"top_level": 4}
    routine = tuple(
        kind.type_name()
        for kind in (events.TurnBegan, events.TurnEnded, events.TasksDrawn, events.DepartmentDrawn)
    )

    def offers(self, view: View, moves: Sequence[m.Move], names: Sequence[str]) -> Iterable[Offer]:
        order = {m.Complete: 0, m.Discard: 2}
        return [_offer(move, names) for move in sorted(moves, key=lambda x: order.get(type(x), 1))]

    def prompt(self, view: View, moves: Sequence[m.Move], names: Sequence[str]) -> str:
        if view.offer is None or view.delegator is None:
            return "Pick a card, or end your turn." if len(moves) > 1 else "Nothing more to do."
        # "I.T." brings its own full stop.
        department = view.offer.department_name.removesuffix(".")
        if view.phase == "refused":
            return f"{names[view.offer.to]} claims not to be in {department}."
        assert view.seat is not None
        truth = "are" if view.offer.department in _departments(view) else "are not"
        return f"{names[view.delegator]} has a Task for {department}. You {truth} in it."

    def coach(self, view: View, moves: Sequence[m.Move], names: Sequence[str]) -> str:
        if view.places:
            return "The replay shows every card, and every lie that went unnoticed."
        if not moves:
            top = LEVEL_NAMES[view.options.top_level]
            return f"An empty hand earns a promotion, and the first {top} wins. Note who refuses."
        if view.phase == "asked":
            return (
                "Accept, and the Task is yours. You may refuse with a lie, but if HR is called "
                "you get every Task of theirs for that department."
            )
        if view.phase == "refused":
            return (
                "If that was a lie, HR hands them all your Tasks for that department. "
                "If it was true, you draw a Task and your turn ends."
            )
        if any(isinstance(move, m.Complete) for move in moves):
            return "Empty your hand to be promoted. Once a turn, do a Task of your own Department."
        if any(isinstance(move, m.Ask) for move in moves):
            return (
                "Empty your hand to be promoted. Tap a Task and ask a colleague to take it: "
                "you may ask each of them once a turn."
            )
        return f"{_why_nobody_can_be_asked(view)} {_what_is_left(moves)}"

    def board(self, view: View, names: Sequence[str]) -> Mapping[str, object]:
        own = _departments(view)
        tasks = () if view.seat is None else view.players[view.seat].tasks
        return {
            "goal": LEVEL_NAMES[view.options.top_level],
            "departments": _named(own),
            "held": tuple(_held(task, own) for task in tasks),
            "discard": _held(view.discards[-1], ()) if view.discards else None,
            "files": [
                (names[seat], [_on_file(clue) for clue in player.clues[::-1][:_LATEST_CLUES]])
                for seat, player in enumerate(view.players)
            ],
            "disclosed": {
                shown.seat: [DEPARTMENT_NAMES[each] for each in shown.departments]
                for shown in view.disclosures
                if shown.departments and shown.to == view.seat
            }.items(),
        }

    def nameplates(self, view: View) -> Sequence[Nameplate]:
        steps = view.options.top_level
        return [
            Nameplate(
                seat,
                player.job_title,
                player.task_count,
                ("\N{BLACK STAR}" * player.level).ljust(steps, "\N{WHITE STAR}"),
                "out of office" if player.out_of_office else "asked" * (seat in view.asked),
                _shown(player),
            )
            for seat, player in enumerate(view.players)
        ]

    def cue(self, event: Record, names: Sequence[str]) -> Cue | None:
        match event:
            case secrecy.TaskOfferedSeen(seat):
                return Cue(seat, cards=1)
            case secrecy.OfferAnsweredSeen(seat, accepted):
                return Cue(seat, says="On it" if accepted else "Not mine")
            case events.HrWaived(seat):
                return Cue(seat, says="Fine")
            case events.HrCalled(seat, lied, accused):
                verdict = f"HR: {names[accused]} {'lied!' if lied else 'told the truth'}"
                return Cue(seat, says="HR!", banner=verdict, bad_news=lied)
            case secrecy.TasksHandedOverSeen(seat, to, count):
                return Cue(seat, to, count)
            case secrecy.TasksDrawnSeen(seat, count):
                return Cue(target=seat, cards=count)
            case events.TaskCompleted(seat) | events.TaskDiscarded(seat):
                return Cue(seat, cards=1)
            case events.SpecialPlayed(seat, card):
                return Cue(seat, cards=1, says=TITLES[card])
            case events.Promoted(seat, level):
                return Cue(seat, banner=f"{names[seat]} is promoted to {LEVEL_NAMES[level]}!")
        return None


def _shown(player: PlayerView) -> tuple[Chip, ...]:
    works_in = (Chip(f"In {name}", tone) for tone, name in _named(player.departments or ()))
    tasks = (
        Chip(" or ".join(face.departments), 10) if face.departments else Chip(face.title)
        for face in player.faces
    )
    return (*works_in, *tasks)


def _why_nobody_can_be_asked(view: View) -> str:
    assert view.seat is not None
    if not any(LISTED[task] for task in view.players[view.seat].tasks):
        return "You hold no Task that a colleague can be asked to take."
    if view.asked:
        return "You have asked all that you can."
    return "Everybody else is out of office, so there is nobody to ask."


def _what_is_left(moves: Sequence[m.Move]) -> str:
    if any(type(move) in SPECIAL_CARDS for move in moves):
        return "Tap a special card to play it, or end your turn."
    if any(isinstance(move, m.Discard) for move in moves):
        return "You may discard a card and draw two, or end your turn."
    return "End your turn."


def _departments(view: View) -> Departments:
    return () if view.seat is None else view.players[view.seat].departments or ()


def _on_file(clue: Clue) -> str:
    named = " or ".join(DEPARTMENT_NAMES[each] for each in clue.departments)
    return _ON_FILE[clue.kind].format(named)


def _named(departments: Departments) -> tuple[tuple[int, str], ...]:
    return tuple((_TONES[each], DEPARTMENT_NAMES[each]) for each in departments)


def _held(task: str, own: Departments) -> Held:
    return Held(task, TITLES[task], _named(LISTED[task]), _EFFECTS.get(task, ""), can_do(own, task))


def _offer(move: m.Move, names: Sequence[str]) -> Offer:
    card = SPECIAL_CARDS.get(type(move), "")
    match move:
        case m.Ask(to, task, department):
            named = Tap(DEPARTMENT_NAMES[department], "Which department do you name?")
            return Offer(move, (Tap(f"Ask {names[to]}"), named), task)
        case m.Complete(task):
            return Offer(move, (Tap("Do it yourself"),), task)
        case m.Discard(task):
            return Offer(move, (Tap("Discard and draw two"),), task)
        case m.PlayLateralMovement(department):
            return Offer(move, (Tap(f"Leave {DEPARTMENT_NAMES[department]}"),), card)
        case m.PlayFullDisclosure(to):
            return Offer(move, (Tap(f"Audit {names[to]}"),), card)
        case m.PlayNepotism(to, task):
            return Offer(move, (Tap(f"Favour {names[to]}"), Tap(TITLES[task], "With what?")), card)
    return Offer(move, (Tap(_PLAIN.get(type(move), "Play it")),), card)


MANNERS = BuckManners()
