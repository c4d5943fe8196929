"""What follows from the deal and from each legal move.

Every match ends. A turn holds at most one question to each other seat and one completion or
discard. The Delegator gains cards in mid-turn only by that discard, so the special cards run out
too. Rounds are capped.
"""

from games.chance import Chance
from games.pass_the_buck import events, moves
from games.pass_the_buck.cards import DEPARTMENT_DECK, LISTED, sorted_tasks, task_deck
from games.pass_the_buck.events import Event
from games.pass_the_buck.legality import DRAWN_FOR_A_DISCARD, SPECIAL_CARDS, check, in_the_office
from games.pass_the_buck.state import State, evolve

MAX_ROUNDS = 40


def deal(state: State, chance: Chance) -> list[Event]:
    seats = len(state.players)
    tasks = tuple(chance.shuffled("tasks", task_deck(state.options.specials)))
    departments = tuple(chance.shuffled("departments", DEPARTMENT_DECK))
    first = chance.shuffled("first-delegator", range(seats))[0]
    return [
        events.HandDealt(tasks[:seats], departments[:seats], tasks[seats:], departments[seats:]),
        events.TurnBegan(first, round=1),
    ]


def decide(state: State, seat: int, move: moves.Move, chance: Chance) -> list[Event]:
    check(state, seat, move)
    consequences = _Consequences(state, chance)
    consequences.follow(seat, move)
    return consequences.events


class _Consequences:
    """Collects the events of one move. Each step sees the state that the last one left."""

    def __init__(self, state: State, chance: Chance) -> None:
        assert state.delegator is not None
        self.delegator = state.delegator
        self.state = state
        self.chance = chance
        self.events: list[Event] = []

    def follow(self, seat: int, move: moves.Move) -> None:
        match move:
            case moves.Ask(to, task, department):
                self._record(events.TaskOffered(seat, to, department, task))
            case moves.Accept() | moves.Refuse():
                self._answer(accepted=isinstance(move, moves.Accept))
            case moves.CallHr():
                self._call_hr()
            case moves.LetItGo():
                self._record(events.HrWaived(seat))
            case moves.Complete(task):
                self._record(events.TaskCompleted(seat, task))
                self._promote_if_done()
            case moves.Discard(task):
                self._record(events.TaskDiscarded(seat, task))
                self._draw(seat, DRAWN_FOR_A_DISCARD)
            case moves.EndTurn():
                self._end_turn()
            case _:
                self._play(move)
                self._promote_if_done()

    def _record(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def _answer(self, accepted: bool) -> None:
        offer = self.state.open_offer
        is_in = offer.department in self.state.players[offer.to].departments
        self._record(events.OfferAnswered(offer.to, accepted, offer.department, accepted != is_in))
        if accepted:
            self._record(
                events.TasksHandedOver(self.delegator, offer.to, (offer.task,), "accepted")
            )
            self._promote_if_done()

    def _call_hr(self) -> None:
        offer = self.state.open_offer
        lied = offer.department in self.state.players[offer.to].departments
        self._record(events.HrCalled(self.delegator, lied, offer.to, offer.department))
        if lied:
            hand = self.state.players[self.delegator].tasks
            tasks = tuple(task for task in hand if offer.department in LISTED[task])
            self._record(events.TasksHandedOver(self.delegator, offer.to, tasks, "caught"))
            self._promote_if_done()
        else:
            self._draw(self.delegator, 1)
            self._end_turn()

    def _play(self, move: moves.PlaySpecial) -> None:
        seat = self.delegator
        to = move.to if isinstance(move, moves.PlayFullDisclosure | moves.PlayNepotism) else None
        self._record(events.SpecialPlayed(seat, SPECIAL_CARDS[type(move)], to))
        match move:
            case moves.PlayLateralMovement(old):
                self._record(events.DepartmentSwapped(seat, old, self.state.department_pile[0]))
            case moves.PlayMeeting():
                for other in in_the_office(self.state, seat):
                    self._draw(other, 1)
            case moves.PlayFullDisclosure(other):
                shown = self.state.players[other].departments
                self._record(events.DepartmentsDisclosed(other, seat, shown))
            case moves.PlayNepotism(other, task):
                self._record(events.TasksHandedOver(seat, other, (task,), "nepotism"))

    def _promote_if_done(self) -> None:
        """Follows each way of shedding a card. Only the Delegator ever sheds one."""
        seat = self.delegator
        if self.state.players[seat].tasks:
            return
        level = self.state.players[seat].level + 1
        self._record(events.Promoted(seat, level))
        if level == self.state.options.top_level:
            self._end_match(out_of_rounds=False)
            return
        self._draw(seat, level)
        # Five V.P.s hold 20 of the 24 Departments, so that pile never runs out.
        self._record(events.DepartmentDrawn(seat, self.state.department_pile[0]))
        self._end_turn()

    def _draw(self, seat: int, count: int) -> None:
        """Draw that many Tasks, or as many as there are."""
        self._refill()
        while count and (tasks := self.state.task_pile[:count]):
            self._record(events.TasksDrawn(seat, sorted_tasks(tasks)))
            count -= len(tasks)
            self._refill()

    def _refill(self) -> None:
        if self.state.discards and not self.state.task_pile:
            label = f"reshuffle-{self.state.reshuffles + 1}"
            pile = self.chance.shuffled(label, self.state.discards)
            self._record(events.DiscardsReshuffled(tuple(pile)))

    def _end_turn(self) -> None:
        self._record(events.TurnEnded(self.delegator))
        seats = len(self.state.players)
        rounds_played = self.state.turn // seats
        if rounds_played == MAX_ROUNDS:
            self._end_match(out_of_rounds=True)
            return
        seat = (self.delegator + 1) % seats
        self._record(events.TurnBegan(seat, rounds_played + 1))
        if not self.state.players[seat].tasks:
            self._draw(seat, self.state.players[seat].level)

    def _end_match(self, out_of_rounds: bool) -> None:
        ranks = [(player.level, -len(player.tasks)) for player in self.state.players]
        places = tuple(1 + sum(other > own for other in ranks) for own in ranks)
        self._record(events.MatchEnded(places, out_of_rounds))
