"""How a game is put to people at a table. None of it is a rule, and all of it is optional."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from games.records import Record


class Tap(NamedTuple):
    label: str
    question: str = ""
    """Shown above the buttons of which this is one."""


class Offer(NamedTuple):
    """One way to make a move: pick up `card`, if it names one, then press each button in turn.

    Offers that begin alike share those buttons. A later tap with no alternative is not asked for.
    """

    move: Record
    taps: tuple[Tap, ...]
    card: str = ""


class Manners:
    """These defaults make any game playable through plain buttons. Only views are passed in."""

    pass_move: Record | None = None
    """The move that the table may make for a person who has no other, or who asks it to."""
    first_options: Mapping[str, object] = {}
    """The options of a short first match."""
    routine: Collection[str] = ()
    """The types of event that the drawing makes obvious, and that need no headline."""

    def is_pass(self, event: Record) -> bool:
        """Whether this is the first event of `pass_move`."""
        return False

    def offers(self, view: Any, moves: Sequence[Any], names: Sequence[str]) -> Iterable[Offer]:
        """At least one offer for each legal move, in the order in which to show them."""
        for move in moves:
            details = ", ".join(f"{name} {value}" for name, value in move.data().items())
            action = move.type_name().replace("_", " ").capitalize()
            yield Offer(move, (Tap(f"{action}: {details}" if details else action),))

    def prompt(self, view: Any, moves: Sequence[Any], names: Sequence[str]) -> str:
        """What the seat that is to act is being asked, in a few words."""
        return "Choose a move."

    def coach(self, view: Any, moves: Sequence[Any], names: Sequence[str]) -> str:
        """What a beginner needs to know at this moment."""
        return ""

    def board(self, view: Any, names: Sequence[str]) -> Mapping[str, object]:
        """The view, arranged for the game's own `table.html`."""
        return {}


@cache
def manners_of(game: object) -> Manners:
    """The `MANNERS` of the module `table` beside the game's own, or else the plain ones."""
    package = type(game).__module__.rpartition(".")[0]
    if package and find_spec(f"{package}.table"):
        return getattr(import_module(f"{package}.table"), "MANNERS", Manners())
    return Manners()
