"""The matches that the suite studies: every game, at every table size, under every option."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from games.chance import Chance
from games.conformance.faults import Fault
from games.errors import GameError
from games.playout import BotFailed, hand_chance, play_out
from games.protocol import AnyGame
from games.records import Json, Record

MAX_STEPS = 20_000
_FEW_VALUES = 5


def label(game: AnyGame) -> str:
    return f"{game.name}-v{game.rules_version}"


def option_cases(game: AnyGame) -> list[Json]:
    """The defaults, each option moved alone to each value worth trying, and all moved at once."""
    options = inspect.type_info(game.options_type)
    assert isinstance(options, inspect.StructType)
    changes = [
        {field.name: value}
        for field in options.fields
        for value in _values(field)
        if value != field.default
    ]
    together = {name: value for change in reversed(changes) for name, value in change.items()}
    return [{}, *changes, *([together] if len(together) > 1 else [])]


def _values(field: inspect.Field) -> Iterable[object]:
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
    raise Fault(f"Make the option `{field.name}` a bool, a Literal, or an int with ge and le.")


class Moment(NamedTuple):
    """One step of a match. A deal has neither seat nor move."""

    before: Any
    chance: Chance
    seat: int | None
    move: Any
    events: Sequence[Record]
    after: Any


class Match:
    """A seeded match, played when first needed. With no `bot`, the seats get a mix of them."""

    def __init__(self, game: AnyGame, seats: int, options: Json, bot: str = "") -> None:
        self.game = game
        self.seats = seats
        self.options = game.parse_options(options)
        names = [bot] if bot else ["steady", "random"]
        self.bots = [names[seat % len(names)] for seat in range(seats)]
        changed = [f"{name}={value}" for name, value in options.items()]
        self.name = "-".join([label(game), f"{seats}-seats", *changed, bot or "mixed"])

    @cached_property
    def moments(self) -> list[Moment]:
        game, moments = self.game, []
        before = game.initial(self.seats, self.options)
        if game.to_act(before) or game.outcome(before):
            raise Fault("In the state from `initial`, nobody may be to act, nor the match be over.")
        steps = play_out(game, self.seats, self.options, [*map(game.bot, self.bots)], self.name)
        try:
            for seat, move, events, state in islice(steps, MAX_STEPS):
                if state is None:
                    raise Fault(f"`evolve` gives None for one of {events}.")
                chance = hand_chance(self.name, game.hands_finished(before) + 1)
                moments.append(Moment(before, chance, seat, move, events, state))
                before = state
        except BotFailed as failure:
            raise Fault(f"The bot `{self.bots[failure.seat]}` {failure.problem}") from None
        except GameError as error:
            raise Fault(str(error)) from None
        return moments

    @cached_property
    def samples(self) -> list[Moment]:
        """A moment for each way in which a step can go, so that rare moves are studied too."""
        alike = defaultdict(list)
        for moment in self.moments:
            alike[type(moment.move), frozenset(map(type, moment.events))].append(moment)
        rng = Random(self.name)
        return [rng.choice(moments) for moments in alike.values()]

    @cached_property
    def twins(self) -> list[tuple[Moment, int | None, Any]]:
        """Sampled moves, each with a viewer and the state redrawn for that viewer.

        The viewers are the mover, another seat and a spectator.
        """
        rng = Random(self.name)
        return [
            (moment, viewer, self.game.redraw(moment.before, viewer, rng))
            for moment in self.samples
            if moment.seat is not None
            for viewer in (
                moment.seat,
                (moment.seat + rng.randrange(1, max(self.seats, 2))) % self.seats,
                None,
            )
        ]

    @property
    def played(self) -> list[Record]:
        return [moment.move for moment in self.samples if moment.move is not None]

    @property
    def viewers(self) -> list[int | None]:
        return [*range(self.seats), None]

    @property
    def names(self) -> list[str]:
        return [f"Player {seat}" for seat in range(self.seats)]


def matches(game: AnyGame) -> Iterator[Match]:
    """Random play reaches rare rules, and a mix of bots reaches the usual ways to win."""
    for seats in game.seats:
        yield Match(game, seats, {}, "random")
        yield from (Match(game, seats, options) for options in option_cases(game))


def after(game: AnyGame, state: Any, events: Iterable[Record]) -> Any:
    for event in events:
        state = game.evolve(state, event)
    return state


def as_json(value: object) -> Any:
    """The value as it comes back from storage. A float is a fault, since the log allows none."""

    def refuse(text: str) -> None:
        raise Fault(f"{value} holds the float {text}. Use whole numbers.")

    return msgspec.json.Decoder(float_hook=refuse).decode(msgspec.json.encode(value))
