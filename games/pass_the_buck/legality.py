"""Which moves the rules allow. Nothing here reads another seat's cards or the order of a pile."""

from collections.abc import Iterator

from games.errors import IllegalMove
from games.pass_the_buck import moves
from games.pass_the_buck.cards import DEPARTMENT_NAMES, LISTED, Special, can_do
from games.pass_the_buck.moves import Move
from games.pass_the_buck.state import Player, State

DRAWN_FOR_A_DISCARD = 2
SPECIAL_CARDS: dict[type[Move], Special] = {
    moves.PlayLateralMovement: "lateral-movement",
    moves.PlayOutOfOffice: "out-of-office",
    moves.PlayMeeting: "meeting",
    moves.PlayFullDisclosure: "full-disclosure",
    moves.PlayNepotism: "nepotism",
}

_ANSWERS = (moves.Accept(), moves.Refuse())
_AFTER_A_REFUSAL = (moves.CallHr(), moves.LetItGo())


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    if seat != state.to_act:
        return ()
    if state.phase == "asked":
        return _ANSWERS
    if state.phase == "refused":
        return _AFTER_A_REFUSAL
    player = state.players[seat]
    others = in_the_office(state, seat)
    legal: list[Move] = [
        moves.Ask(to, task, department)
        for to in others
        if to not in state.asked
        for task in player.tasks
        for department in LISTED[task]
    ]
    if not state.worked:
        legal += [moves.Complete(task) for task in player.tasks if can_do(player.departments, task)]
        if _can_replace_a_discard(state):
            legal += map(moves.Discard, dict.fromkeys(player.tasks))
    return (*legal, *_special_plays(player, others), moves.EndTurn())


def in_the_office(state: State, seat: int) -> list[int]:
    """The other seats that a question or a card can reach, in order of play after `seat`."""
    later = (*range(seat + 1, len(state.players)), *range(seat))
    return [other for other in later if not state.players[other].out_of_office]


def _special_plays(player: Player, others: list[int]) -> Iterator[Move]:
    if "lateral-movement" in player.tasks:
        yield from map(moves.PlayLateralMovement, dict.fromkeys(player.departments))
    if "out-of-office" in player.tasks:
        yield moves.PlayOutOfOffice()
    if "meeting" in player.tasks:
        yield moves.PlayMeeting()
    if "full-disclosure" in player.tasks:
        yield from map(moves.PlayFullDisclosure, others)
    if "nepotism" in player.tasks:
        standard = [task for task in player.tasks if LISTED[task]]
        yield from (moves.PlayNepotism(to, task) for to in others for task in standard)


def _can_replace_a_discard(state: State) -> bool:
    return len(state.task_pile) + len(state.discards) >= DRAWN_FOR_A_DISCARD


def check(state: State, seat: int, move: Move) -> None:
    """Raise `IllegalMove`, naming the rule, unless the move is legal."""
    _check_moment(state, seat, move)
    player = state.players[seat]
    if type(move) in SPECIAL_CARDS:
        _check_held(player, SPECIAL_CARDS[type(move)])
    match move:
        case moves.Ask(to, task, department):
            _check_target(state, seat, to)
            if to in state.asked:
                raise IllegalMove("already-asked", "You can ask each player only once a turn.")
            _check_standard(player, task)
            if department not in LISTED[task]:
                raise IllegalMove(
                    "department-not-listed",
                    f"That Task does not list {DEPARTMENT_NAMES[department]}.",
                )
        case moves.Complete(task):
            _check_not_worked(state)
            _check_standard(player, task)
            if not can_do(player.departments, task):
                raise IllegalMove(
                    "not-your-department", "You are in none of that Task's departments."
                )
        case moves.Discard(task):
            _check_not_worked(state)
            _check_held(player, task)
            if not _can_replace_a_discard(state):
                raise IllegalMove(
                    "too-few-to-draw", "The pile and the discards hold fewer than two cards."
                )
        case moves.PlayLateralMovement(department) if department not in player.departments:
            raise IllegalMove(
                "not-your-department", f"You are not in {DEPARTMENT_NAMES[department]}."
            )
        case moves.PlayFullDisclosure(to):
            _check_target(state, seat, to)
        case moves.PlayNepotism(to, task):
            _check_target(state, seat, to)
            _check_standard(player, task)


def _check_moment(state: State, seat: int, move: Move) -> None:
    if state.places is not None:
        raise IllegalMove("match-over", "The match is over.")
    if seat != state.to_act:
        raise IllegalMove("out-of-turn", "It is not your move.")
    if state.phase == "asked":
        if move not in _ANSWERS:
            raise IllegalMove("answer-first", "You have been asked: accept or refuse.")
    elif state.phase == "refused":
        if move not in _AFTER_A_REFUSAL:
            raise IllegalMove("hr-first", "You have been refused: call HR or let it go.")
    elif move in _ANSWERS:
        raise IllegalMove("nothing-to-answer", "Nobody has asked you to take a Task.")
    elif move in _AFTER_A_REFUSAL:
        raise IllegalMove("no-refusal", "HR only comes into it straight after a refusal.")


def _check_target(state: State, seat: int, to: int) -> None:
    if to == seat or not 0 <= to < len(state.players):
        raise IllegalMove("not-a-colleague", "Choose another player at this table.")
    if state.players[to].out_of_office:
        raise IllegalMove("out-of-office", "That player is out of office until their next turn.")


def _check_held(player: Player, task: str) -> None:
    if task not in player.tasks:
        raise IllegalMove("card-not-held", "You do not hold that card.")


def _check_standard(player: Player, task: str) -> None:
    _check_held(player, task)
    if not LISTED[task]:
        raise IllegalMove("special-card", "A special card can only be played or discarded.")


def _check_not_worked(state: State) -> None:
    if state.worked:
        raise IllegalMove(
            "once-per-turn", "You have already completed or discarded a Task this turn."
        )
