"""The contract between a game and everything else.

A match runs like this, and nothing outside a game's package knows more about it:

    state = game.initial(seats, options)
    while game.outcome(state) is None:
        chance = <the key of hand number game.hands_finished(state) + 1>
        if game.to_act(state):
            events = game.decide(state, seat, move, chance)
        else:
            events = game.deal(state, chance)
        for event in events:
            state = game.evolve(state, event)

Every method is pure. States, views, moves and events are immutable, and all but states are
msgspec structs that hold no float. Seats are numbered from 0 and hands from 1.
"""

import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec

from games.analyst import Analyst
from games.chance import Chance
from games.errors import GameError, IllegalMove, MalformedMove
from games.feats import Feat
from games.records import Codec, Record

State = TypeVar("State")
Move = TypeVar("Move", bound=Record)
Event = TypeVar("Event", bound=Record)
View = TypeVar("View", bound=msgspec.Struct)
Options = TypeVar("Options", bound=msgspec.Struct)

Bot: TypeAlias = Callable[[View, Sequence[Move], Random], Move]
"""Picks one of a seat's legal moves from that seat's view. It keeps nothing between moves."""

_LONGEST_CAUSE = 200
_SWITCHES = {"on": "true", "yes": "true", "off": "false", "no": "false"}


class Outcome(msgspec.Struct, frozen=True):
    places: tuple[int, ...]
    """One per seat, 1 is best. Tied seats share a place and use up the next: 1, 2, 2, 4."""
    scores: tuple[int, ...]
    """One per seat, in the game's own unit; higher is better."""


class TimeLimit(msgspec.Struct, frozen=True):
    """A limit on a stretch of play. When it runs out, stand-ins play the rest of that stretch."""

    stretch: int
    """The table's clock starts again whenever this number changes."""
    seconds: int


class Game(ABC, Generic[State, Move, Event, View, Options]):
    name: str
    """Stored with every match, so it never changes: `corporate-shuffle`."""
    title: str
    rules_version: int
    """A changed rule is a new version, registered beside the old, which keeps its matches."""
    seats: range
    """The numbers of players that can start a match."""
    options_type: type[Options]
    """A struct that forbids unknown fields, and has a default for each field."""
    move_types: Sequence[type[Move]]
    """Name a move as an order, such as `Play`."""
    event_types: Sequence[type[Event]]
    """Name an event in the past tense, and unlike any of `vetting.TABLE_EVENTS`."""
    bots: Mapping[str, Bot[View, Move]]
    """By name. Every game has `random`, and `steady`, which also stands in for people."""
    rulebook: str
    """The rules for players, in Markdown. The first line is `# ` and the game's title."""
    passage: str = "turn"
    """The game's word for the stretch of play that a replay jumps by."""
    analyst: Analyst[State, Move, Event, View] | None = None
    """Without one, the game's hands have no Performance Review."""
    tie_rule: str = ""
    """A sentence on how seats with equal scores are ranked, shown beside such a result."""
    feats: Sequence[Feat] = ()
    """What a season gives awards for, besides its results."""

    # Playing

    @abstractmethod
    def hands(self, options: Options) -> int:
        """The most hands that a match can last. A table commits to one key for each."""

    @abstractmethod
    def initial(self, seats: int, options: Options) -> State:
        """The state before any event, in which nobody can act."""

    @abstractmethod
    def deal(self, state: State, chance: Chance) -> Sequence[Event]:
        """Begin the next hand, after which somebody can act. Called only when nobody can."""

    @abstractmethod
    def decide(self, state: State, seat: int, move: Move, chance: Chance) -> Sequence[Event]:
        """The events that a move causes, at least one, or `IllegalMove`.

        They never reach into the next hand: `deal` begins that, with its own key.
        """

    @abstractmethod
    def evolve(self, state: State, event: Event) -> State:
        """The state after an event. It checks nothing, since the event has happened."""

    @abstractmethod
    def to_act(self, state: State) -> Sequence[int]:
        """The seats that may move now. This is public, so it never depends on a hidden card."""

    @abstractmethod
    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        """Each distinct move once, in a stable order; empty unless the seat is to act."""

    @abstractmethod
    def hands_finished(self, state: State) -> int:
        """How many hands have ended. Everything up to the end of the last of them is public.

        A match ends at the end of a hand.
        """

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None until the match has ended."""

    def time_limit(self, state: State) -> TimeLimit | None:
        return None

    def admit(self, state: State) -> Sequence[Event]:
        """Give the next seat number to a newcomer, who plays from the next hand."""
        raise IllegalMove("closed-table", f"Nobody can join a match of {self.title}.")

    def release(self, state: State, seat: int) -> Sequence[Event]:
        """Let a seat leave once this hand is over."""
        raise IllegalMove("closed-table", f"Nobody can leave a match of {self.title}.")

    # Showing. A seat of None is a spectator.

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What the seat may know, built from an allow-list."""

    @abstractmethod
    def open_view(self, state: State) -> View:
        """The view with every card face up, for replaying a finished hand."""

    @abstractmethod
    def view_event(self, event: Event, seat: int | None) -> Record:
        """What the seat may know of an event, under the same type name, from an allow-list.

        Raise `TypeError` for an event that is not on the list.
        """

    @abstractmethod
    def narrate(self, event: Record, names: Sequence[str]) -> str:
        """Plain words for an event, or for what `view_event` left of one."""

    @abstractmethod
    def describe(self, view: View, names: Sequence[str]) -> Sequence[str]:
        """A view as lines of plain text."""

    def ends_passage(self, event: Event) -> bool:
        """Whether a trick or turn is over with this event, so that a replay may stop after it."""
        return False

    # Checking. The conformance suite needs these, and a searching bot may too.

    @abstractmethod
    def census(self, state: State) -> Sequence[str]:
        """Every card, wherever it lies: the same cards in every state after the first deal."""

    @abstractmethod
    def redraw(self, state: State, seat: int | None, rng: Random) -> State:
        """The state with all that the seat cannot see dealt afresh, in keeping with what it saw.

        Called only between moves, while somebody is to act.
        """

    # Reading outside data

    @functools.cached_property
    def codec(self) -> Codec[Event]:
        return Codec(self.event_types)

    def __getstate__(self) -> dict[str, object]:
        """Leaves out the codec, which cannot be pickled, when a game goes to a worker process."""
        return {name: value for name, value in vars(self).items() if name != "codec"}

    def parse_move(self, raw: object) -> Move:
        """A move from JSON values, or `MalformedMove`."""
        if not isinstance(raw, dict) or "type" not in raw:
            kinds = ", ".join(kind.type_name() for kind in self.move_types)
            raise MalformedMove(f"A move is an object whose type is one of: {kinds}.")
        try:
            move: Move = msgspec.convert(raw, functools.reduce(operator.or_, self.move_types))
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = str(error)[:_LONGEST_CAUSE]
            raise MalformedMove(f"That is not a move of {self.title}: {cause}.") from None
        return move

    def parse_options(self, raw: Mapping[str, object]) -> Options:
        """Options from JSON values or from typed text, such as `{"hands": "1"}`."""
        values = {
            name: _SWITCHES.get(value.lower(), value) if isinstance(value, str) else value
            for name, value in raw.items()
        }
        try:
            return msgspec.convert(values, self.options_type, strict=False)
        except msgspec.ValidationError as error:
            known = ", ".join(self.options_type.__struct_fields__) or "none"
            raise GameError(f"Bad option for {self.title}: {error}. Options: {known}.") from None

    def bot(self, name: str) -> Bot[View, Move]:
        if name not in self.bots:
            raise GameError(f"{self.title} has no bot {name!r}. Bots: {', '.join(self.bots)}.")
        return self.bots[name]

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            raise GameError(
                f"{self.title} seats {self.seats[0]} to {self.seats[-1]} players, not {count}."
            )


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]


def random_bot(view: object, moves: Sequence[Move], rng: Random) -> Move:
    """Any legal move, each as likely as the next."""
    return rng.choice(moves)
