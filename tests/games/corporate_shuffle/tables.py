"""Positions that can be read at a glance, played through the game's public protocol."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from games.corporate_shuffle import GAME
from games.corporate_shuffle.cards import DECK, VALUE, without
from games.corporate_shuffle.events import HandDealt
from games.corporate_shuffle.moves import GiveBonus, Pass, Play, Ready
from games.corporate_shuffle.state import Options, PlayedSet
from games.errors import IllegalMove
from games.playout import hand_chance, play_out

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo")


def cards(text):
    return tuple(text.split())


class Stacked:
    """Chance whose shuffles, in turn, put the given cards on top of the deck."""

    def __init__(self, *tops):
        self._tops = iter(tops)

    def shuffled(self, label, items):
        top = cards(next(self._tops, ""))
        return [*top, *without(tuple(items), top)]


class Table:
    def __init__(self, seats=4, hands=3):
        self.state = GAME.initial(seats, Options(hands))
        self.events = []
        """What the last move caused."""

    def apply(self, events):
        self.events = list(events)
        for event in self.events:
            self.state = GAME.evolve(self.state, event)
        return self

    def deal(self, chance=None):
        return self.apply(GAME.deal(self.state, chance or hand_chance(0, self.state.hand + 1)))

    def move(self, seat, move):
        return self.apply(GAME.decide(self.state, seat, move, Stacked()))

    def ready(self, *seats):
        for seat in seats or self.to_act:
            self.move(seat, Ready())
        return self

    def give(self, seat, text):
        return self.move(seat, GiveBonus(cards(text)))

    def play(self, seat, text, value=None, target=None):
        return self.move(seat, Play(cards(text), value, target))

    def passes(self, *seats):
        for seat in seats:
            self.move(seat, Pass())
        return self

    def finish_hand(self, *order):
        """Play a short hand on the present ladder, in which the seats go out in this order."""
        order = order or self.state.ladder
        last_cards = [("10",) if seat in order else () for seat in range(len(self.state.cards))]
        if not self.to_act:
            self.deal()
        self.state = replace(self.state, phase="tricks", cards=tuple(last_cards))
        for seat in order[:-1]:
            self.state = replace(self.state, trick=(), to_act=(seat,))
            self.play(seat, "10")
        return self

    def admit(self):
        return self.apply(GAME.admit(self.state))

    def release(self, seat):
        return self.apply(GAME.release(self.state, seat))

    def moves(self, seat):
        return list(GAME.legal_moves(self.state, seat))

    def can_play(self, seat, text):
        return any(getattr(move, "cards", None) == cards(text) for move in self.moves(seat))

    def holds(self, seat):
        return " ".join(self.view(seat).cards)

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    @property
    def to_act(self):
        return tuple(GAME.to_act(self.state))

    @property
    def ladder(self):
        return self.view().ladder

    @property
    def outcome(self):
        return GAME.outcome(self.state)


def dealt(*held, hands=3):
    """Just after the deal, with seat 0 as Big Boss and the rest in order."""
    without(DECK, cards(" ".join(held)))  # Fails if the deck has no such cards.
    deal = HandDealt(1, tuple(range(len(held))), tuple(map(cards, held)))
    return Table(len(held), hands).apply([deal])


def position(*held, hands=3):
    """After the bonuses, with seat 0 to lead."""
    table = dealt(*held, hands=hands)
    table.state = replace(table.state, phase="tricks", to_act=(0,))
    return table


def endgame(*held):
    """Like `position`, but every other card has been played, so that a seat can count them."""
    table = position(*held)
    rest = without(DECK, cards(" ".join(held)))
    table.state = replace(
        table.state,
        plays=tuple(PlayedSet(0, (card,), VALUE.get(card, 1), None) for card in rest),
        out=tuple(seat for seat, text in enumerate(held) if not text),
    )
    return table


@contextmanager
def refused(rule):
    with pytest.raises(IllegalMove) as refusal:
        yield
    assert refusal.value.rule == rule


def steps(seed, seats=4, hands=1, bot="random"):
    return list(play_out(GAME, seats, Options(hands), [GAME.bot(bot)] * seats, seed))
