"""Events and views in plain words. A full event is told with its secrets, so every lie shows."""

from collections.abc import Iterable, Sequence

from games.pass_the_buck import events, moves, secrecy
from games.pass_the_buck.cards import DEPARTMENT_NAMES, LEVEL_NAMES, TITLES, Department, Tasks
from games.pass_the_buck.legality import SPECIAL_CARDS
from games.pass_the_buck.rules import MAX_ROUNDS
from games.pass_the_buck.view import Face, PlayerView, View
from games.records import Record


def narrate(event: Record, names: Sequence[str]) -> str:
    words = _asking(event, names) or _cards(event, names) or _progress(event, names)
    if words is None:
        raise TypeError(f"There are no words for {event.type_name()}.")
    # "I.T." and "V.P." bring their own full stop.
    return words if words.endswith(".") else f"{words}."


def _asking(event: Record, names: Sequence[str]) -> str | None:
    match event:
        case secrecy.TaskOfferedSeen(seat, to, department):
            return f"{names[seat]} asks {names[to]} to take a Task for {_name(department)}"
        case events.TaskOffered(seat, to, department, task):
            return (
                f"{names[seat]} asks {names[to]} to take “{TITLES[task]}” for {_name(department)}"
            )
        case events.OfferAnswered(seat, accepted, department, lied=True):
            answer, truth = ("accepts", "is not") if accepted else ("refuses", "is")
            return f"{names[seat]} {answer}. A lie: {names[seat]} {truth} in {_name(department)}"
        case events.OfferAnswered(seat, accepted) | secrecy.OfferAnsweredSeen(seat, accepted):
            return f"{names[seat]} {'accepts' if accepted else 'refuses'}"
        case events.HrCalled(seat, lied, accused, department):
            finding = "lied, and is" if lied else "told the truth, and is not"
            return f"{names[seat]} calls HR: {names[accused]} {finding} in {_name(department)}"
        case events.HrWaived(seat):
            return f"{names[seat]} lets it go"
        case events.TasksHandedOver(seat, to, tasks):
            return f"{names[to]} takes {_cards_in_full(tasks)} from {names[seat]}"
        case secrecy.TasksHandedOverSeen(seat, to, count):
            return f"{names[to]} takes {_count(count)} from {names[seat]}"
    return None


def _cards(event: Record, names: Sequence[str]) -> str | None:
    match event:
        case events.TaskCompleted(seat, task):
            return f"{names[seat]} completes {_card(task)}"
        case events.TaskDiscarded(seat, task):
            return f"{names[seat]} discards {_card(task)}"
        case events.TasksDrawn(seat, tasks):
            return f"{names[seat]} draws {_cards_in_full(tasks)}"
        case secrecy.TasksDrawnSeen(seat, count):
            return f"{names[seat]} draws {_count(count)}"
        case events.DiscardsReshuffled() | secrecy.DiscardsReshuffledSeen():
            return "The discards are shuffled into a new pile"
        case events.SpecialPlayed(seat, card, to):
            target = "" if to is None else f" on {names[to]}"
            return f"{names[seat]} plays {_card(card)}{target}"
        case events.DepartmentSwapped(seat, old, new):
            return f"{names[seat]} swaps {_name(old)} for {_name(new)}"
        case secrecy.DepartmentSwappedSeen(seat):
            return f"{names[seat]} swaps a Department"
        case events.DepartmentsDisclosed(seat, to, departments):
            return f"{names[seat]} shows {names[to]} {_listed(map(_name, departments))}"
        case secrecy.DepartmentsDisclosedSeen(seat, to):
            return f"{names[seat]} shows {names[to]} their Departments"
        case events.DepartmentDrawn(seat, department):
            return f"{names[seat]} joins {_name(department)}"
        case secrecy.DepartmentDrawnSeen(seat):
            return f"{names[seat]} draws a Department"
    return None


def _progress(event: Record, names: Sequence[str]) -> str | None:
    match event:
        case events.HandDealt(tasks, departments):
            return "The cards are dealt: " + "; ".join(
                f"{names[seat]} is in {_name(departments[seat])} with {_card(task)}"
                for seat, task in enumerate(tasks)
            )
        case secrecy.HandDealtSeen(task, department) if task and department:
            return f"The cards are dealt: you are in {_name(department)} with {_card(task)}"
        case secrecy.HandDealtSeen():
            return "The cards are dealt"
        case events.TurnBegan(seat, number):
            return f"Round {number}: {names[seat]} is the Delegator"
        case events.TurnEnded(seat):
            return f"{names[seat]}’s turn ends"
        case events.Promoted(seat, level):
            return f"{names[seat]} is promoted to level {level}, {LEVEL_NAMES[level]}"
        case events.MatchEnded(places, out_of_rounds):
            first = [names[seat] for seat, place in enumerate(places) if place == 1]
            result = f"{_listed(first)} {'wins' if len(first) == 1 else 'share first place'}"
            return f"Time is up after {MAX_ROUNDS} rounds. {result}" if out_of_rounds else result
    return None


def phrase(move: moves.Move, names: Sequence[str]) -> str:
    match move:
        case moves.Ask(to, task, department):
            return f"ask {names[to]} to take “{TITLES[task]}” for {_name(department)}"
        case moves.Complete(task) | moves.Discard(task):
            return f"{move.type_name()} {_card(task)}"
        case moves.CallHr():
            return "call HR"
        case moves.EndTurn():
            return "end the turn"
        case moves.Accept() | moves.Refuse() | moves.LetItGo():
            return move.type_name().replace("_", " ")
        case moves.PlayLateralMovement(department):
            detail = f" to leave {_name(department)}"
        case moves.PlayFullDisclosure(to):
            detail = f" on {names[to]}"
        case moves.PlayNepotism(to, task):
            detail = f" to hand {names[to]} {_card(task)}"
        case _:
            detail = ""
    return f"play {_card(SPECIAL_CARDS[type(move)])}{detail}"


def describe(view: View, names: Sequence[str]) -> list[str]:
    if view.delegator is None:
        return ["The first turn has not begun."]
    doing = "The match is over" if view.places else f"{names[view.delegator]} is the Delegator"
    lines = [f"Round {view.round} of at most {MAX_ROUNDS}. {doing}."]
    for seat, player in enumerate(view.players):
        place = f", place {view.places[seat]}" if view.places else ""
        lines.append(f"{names[seat]}{place}: {_player(player)}")
    lines += [
        f"In a Full Disclosure, {names[shown.seat]} showed {names[shown.to]}: "
        + _listed(shown.department_names)
        for shown in view.disclosures
        if shown.departments
    ]
    if offer := view.offer:
        task = _card(offer.task) if offer.task else "a Task"
        verb = "has refused" if view.phase == "refused" else "is asked to take"
        lines.append(f"{names[offer.to]} {verb} {task} for {offer.department_name}")
    top = f", with {_card(view.discards[-1])} on top" if view.discards else ""
    return [*lines, f"Pile: {view.pile_size}. Discards: {len(view.discards)}{top}."]


def _player(player: PlayerView) -> str:
    facts = [f"{player.job_title} (level {player.level})"]
    if player.out_of_office:
        facts.append("out of office")
    if player.departments:
        facts.append(f"in {_listed(player.department_names)}")
    facts.append(f"holds {_count(player.task_count)}")
    if player.tasks:
        facts[-1] += f"{', including' if player.face_down else ':'} {_cards_in_full(player.tasks)}"
    return "; ".join(facts)


def _name(department: Department) -> str:
    return DEPARTMENT_NAMES[department]


def _card(task: str) -> str:
    return str(Face.of(task))


def _cards_in_full(tasks: Tasks) -> str:
    return _listed(map(_card, tasks))


def _count(tasks: int) -> str:
    return {0: "no Tasks", 1: "a Task"}.get(tasks, f"{tasks} Tasks")


def _listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last
