"""The matches that the suite studies: every game, at every table size, under every option."""

from collections import defaultdict
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from games.chance import Chance
from games.playout import hand_chance, play_out
from games.registry import every_version
from tests.third_game.high_card import GAME as THIRD_GAME

GAMES = list({(g.name, g.rules_version): g for g in (*every_version(), THIRD_GAME)}.values())
MAX_STEPS = 20_000
_FEW_VALUES = 5


def label(game):
    return f"{game.name}-v{game.rules_version}"


def option_cases(game):
    """The defaults, each option moved alone to each value worth trying, and all moved at once."""
    changes = [
        {field.name: value}
        for field in inspect.type_info(game.options_type).fields
        for value in _values(field)
        if value != field.default
    ]
    together = {name: value for change in reversed(changes) for name, value in change.items()}
    return [{}, *changes, *([together] if len(together) > 1 else [])]


def _values(field):
    match field.type.type if isinstance(field.type, inspect.Metadata) else field.type:
        case inspect.BoolType():
            return [False, True]
        case inspect.LiteralType(values=values):
            return values
        case inspect.IntType(ge=int(low), le=int(high)):
            if high - low < _FEW_VALUES:
                return range(low, high + 1)
            # The top of a wide range may mean a very long match.
            return [low, min(field.default + 1, high)]
    raise AssertionError(f"Make option {field.name} a bool, a Literal, or an int with ge and le.")


class Moment(NamedTuple):
    """One step of a match. A deal has neither seat nor move."""

    before: Any
    chance: Chance
    seat: int | None
    move: Any
    events: Any
    after: Any


class Match:
    """A seeded match, played when first needed. With no `bot`, the seats get a mix of them."""

    def __init__(self, game, seats, options, bot=None):
        self.game = game
        self.seats = seats
        self.options = game.parse_options(options)
        names = [bot] if bot else ["steady", "random"]
        self.bots = [game.bot(names[seat % len(names)]) for seat in range(seats)]
        changed = [f"{name}={value}" for name, value in options.items()]
        self.name = "-".join([label(game), f"{seats}-seats", *changed, bot or "mixed"])

    @cached_property
    def moments(self):
        game, moments = self.game, []
        before = game.initial(self.seats, self.options)
        steps = play_out(game, self.seats, self.options, self.bots, self.name)
        for seat, move, events, after in islice(steps, MAX_STEPS):
            chance = hand_chance(self.name, game.hands_finished(before) + 1)
            moments.append(Moment(before, chance, seat, move, events, after))
            before = after
        return moments

    @cached_property
    def samples(self):
        """A moment for each way in which a step can go, so that rare moves are studied too."""
        alike = defaultdict(list)
        for moment in self.moments:
            alike[type(moment.move), frozenset(map(type, moment.events))].append(moment)
        rng = Random(self.name)
        return [rng.choice(moments) for moments in alike.values()]

    @cached_property
    def twins(self):
        """Each sampled move with a redrawn state: for the mover, another seat and a spectator."""
        rng = Random(self.name)
        return [
            (moment, viewer, self.game.redraw(moment.before, viewer, rng))
            for moment in self.samples
            if moment.move is not None
            for viewer in (
                moment.seat,
                (moment.seat + rng.randrange(1, self.seats)) % self.seats,
                None,
            )
        ]

    @property
    def viewers(self):
        return [*range(self.seats), None]

    @property
    def names(self):
        return [f"Player {seat}" for seat in range(self.seats)]


def matches(game):
    """Random play reaches the corners of the rules, and mixed play the usual ways to win."""
    for seats in game.seats:
        yield Match(game, seats, {}, "random")
        yield from (Match(game, seats, options) for options in option_cases(game))


def after(game, state, events):
    for event in events:
        state = game.evolve(state, event)
    return state


def as_json(value):
    """The value as it comes back from storage. A float fails, since no hash could cover it."""

    def refuse(text):
        raise AssertionError(f"{value} holds the float {text}")

    return msgspec.json.Decoder(float_hook=refuse).decode(msgspec.json.encode(value))
