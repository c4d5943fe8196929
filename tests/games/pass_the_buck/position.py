"""Positions that can be read at a glance, and a table at which to play them."""

from collections import Counter
from contextlib import contextmanager

import pytest

from games.errors import IllegalMove
from games.pass_the_buck import GAME, moves
from games.pass_the_buck.cards import DEPARTMENT_DECK, sorted_departments, sorted_tasks, task_deck
from games.pass_the_buck.clues import Clue
from games.pass_the_buck.state import Options, Player, State
from games.playout import hand_chance

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]


def position(*seats, pile=None, discards="", next_departments="", turn=1, **options):
    """Seat 0 is the Delegator. A seat reads `departments: tasks`, with a level to match.

    Unless `pile` is given, it holds every Task that is not named, in deck order.
    """
    players = []
    for seat in seats:
        departments, tasks = (part.split() for part in seat.split(":"))
        promotions = (Clue("gained"),) * (len(departments) - 1)
        held = sorted_tasks(tasks), sorted_departments(departments)
        players.append(Player(len(departments), *held, clues=promotions))
    tasks = [task for player in players for task in player.tasks] + discards.split()
    on_top = next_departments.split()
    departments = [name for player in players for name in player.departments] + on_top
    return Table(
        State(
            Options(**options),
            tuple(players),
            task_pile=_rest(task_deck(True), tasks) if pile is None else tuple(pile.split()),
            department_pile=(*on_top, *_rest(DEPARTMENT_DECK, departments)),
            discards=tuple(discards.split()),
            phase="delegating",
            turn=turn,
            delegator=0,
        )
    )


def _rest(deck, used):
    return tuple((Counter(deck) - Counter(used)).elements())


class Table:
    """Each move is made by whichever seat is to act."""

    def __init__(self, state):
        self.state = state
        self.log = []

    def play(self, move, seat=None):
        seat = self.state.to_act if seat is None else seat
        listed = GAME.legal_moves(self.state, seat)
        try:
            events = GAME.decide(self.state, seat, move, hand_chance("position", 1))
        except IllegalMove:
            assert move not in listed
            raise
        assert move in listed
        for event in events:
            self.state = GAME.evolve(self.state, event)
        self.log += events
        return self

    def ask(self, to, task, department):
        return self.play(moves.Ask(to, task, department))

    def accept(self):
        return self.play(moves.Accept())

    def refuse(self):
        return self.play(moves.Refuse())

    def call_hr(self):
        return self.play(moves.CallHr())

    def let_it_go(self):
        return self.play(moves.LetItGo())

    def complete(self, task):
        return self.play(moves.Complete(task))

    def discard(self, task):
        return self.play(moves.Discard(task))

    def end_turn(self):
        return self.play(moves.EndTurn())

    @contextmanager
    def breaks(self, rule):
        before = self.state
        with pytest.raises(IllegalMove) as caught:
            yield
        assert (caught.value.rule, self.state) == (rule, before)

    @property
    def delegator(self):
        return self.state.delegator

    @property
    def hand_sizes(self):
        return [len(player.tasks) for player in self.state.players]

    @property
    def levels(self):
        return [player.level for player in self.state.players]

    def tasks(self, seat):
        return " ".join(self.state.players[seat].tasks)

    def departments(self, seat):
        return " ".join(self.state.players[seat].departments)

    def view(self, seat):
        return GAME.view(self.state, seat)

    def events(self, type_name):
        return [event.data() for event in self.log if event.type_name() == type_name]

    def seen_by(self, seat):
        return [GAME.view_event(event, seat) for event in self.log]

    def told_to(self, seat):
        return [GAME.narrate(event, NAMES) for event in self.seen_by(seat)]

    def told_in_full(self):
        return [GAME.narrate(event, NAMES) for event in self.log]
