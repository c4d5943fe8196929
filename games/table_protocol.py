"""How a game is shown to people at a table. None of it is a rule, and all of it is optional.

A game that supplies nothing gets the lines of `describe` in the middle of the table, and a hand
of cards that is read from the names of its fields:

- A move's `card` or `cards` are picked up, in any order. Its other fields are then asked for.
- The hand is the first list among a view's `own_cards`, `my_cards`, `hand`, `cards` and `hands`.
  It may hold one list for each seat.
- A card such as `QS`, `10h` or `♦7` is drawn as a playing card. Any other shows its text.

To do better, put a `Manners` named `MANNERS` in a module `table.py` beside the game, and Django
templates in the package's `templates/games/<name>/`. Each gets `view`, `names` and `board`.

- `felt.html` is the middle of the table. In play it is drawn once for everybody, from a
  spectator's view. In a replay it gets the view that was asked for. An element with an `id` and
  `data-lies` flies in when it is new.
- `hand.html` is the seat's cards, each a button with `data-card`. It gets the seat's view.
- `notes.html` is a panel beside the table. It gets the seat's view.
- Without `felt.html`, the middle is `table.html` in play and `view.html` in a replay. These are
  drawn from each seat's own view, which is slower.

Pages allow no inline style or script. Put styles and images in `static/games/<name>/`, and link
them with `{% static %}`.

Long names are shortened where room is short: in offers, prompts, advice, cues and `felt.html`.
"""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

from games.records import Record


class Tap(NamedTuple):
    label: str
    question: str = ""
    """The question shown above this button and its alternatives."""


class Offer(NamedTuple):
    """One way to make a move: pick up `card`, if it names one, then press each button in turn.

    Offers that begin alike share those buttons. A later tap with no alternative is not asked for.
    """

    move: Record
    taps: tuple[Tap, ...]
    card: str = ""
    more_cards: tuple[str, ...] = ()
    """To be picked up with `card`, in any order."""

    @property
    def cards(self) -> tuple[str, ...]:
        return (self.card, *self.more_cards) if self.card else ()


class Chip(NamedTuple):
    """A card in miniature."""

    label: str
    tone: int = 0
    """A colour from 1 to 10, or 0 for a special card."""


class Nameplate(NamedTuple):
    """What is drawn at a seat, besides its player's name and clock."""

    seat: int
    title: str = ""
    cards: int = 0
    """How many face-down cards to draw."""
    score: str = ""
    note: str = ""
    shown: tuple[Chip, ...] = ()
    """The cards that the view names. A replay lays them open."""


class Cue(NamedTuple):
    """How an event is animated. Cards go from `source` to `target`: a seat, or the middle."""

    source: int | Literal["middle"] = "middle"
    target: int | Literal["middle"] = "middle"
    cards: int = 0
    says: str = ""
    """A word or two from the `source` seat."""
    banner: str = ""
    """For a moment that the whole table should notice."""
    bad_news: bool = False


class Score(NamedTuple):
    seat: int
    title: str
    gained: int
    total: int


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
        """The view, arranged for the game's own templates."""
        return {}

    def nameplates(self, view: Any) -> Sequence[Nameplate]:
        """The seats in the order of play. Without any, all sit in the order of their numbers."""
        return ()

    def cue(self, event: Record, names: Sequence[str]) -> Cue | None:
        """Everybody is sent the same cue, so it is given the event as a spectator sees it."""
        return None

    def scorecard(self, view: Any) -> Sequence[Score]:
        """The order of a hand that has just ended. Without one, the view is described."""
        return ()


@cache
def manners_of(game: object) -> Manners:
    """The `MANNERS` of the module `table` beside the game's own, or else the plain ones."""
    module = type(game).__module__
    # A game that is defined in an `__init__.py` has its `table` inside that package.
    own = getattr(sys.modules.get(module), "__package__", "")
    for package in (own, module.rpartition(".")[0]):
        if package and find_spec(f"{package}.table"):
            return getattr(import_module(f"{package}.table"), "MANNERS", Manners())
    return Manners()
