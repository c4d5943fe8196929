"""Where a search may start: designs of about the right size, fitted to the field."""

from collections.abc import Iterator
from itertools import islice

from league.pairing.designs import Design, Tables
from league.pairing.designs.catalogue import starters
from league.pairing.designs.constructions import repeat_free
from league.pairing.dice import Dice
from league.pairing.field import Field
from league.pairing.request import MAX_ROUNDS, Request

ROUNDS_COMPARED = 40
"""How much of a design is looked at when choosing whom to leave out or to double."""
FITTINGS = 3


class Start:
    """A design whose places are filled by the field's players: none, one or several to each."""

    def __init__(self, field: Field, design: Design, dice: Dice) -> None:
        self.field, self.dice = field, dice
        self.weights = _weights(design[:ROUNDS_COMPARED], field.size, dice)
        # Rounds whose tables already have the right sizes come first.
        self.design = sorted(design[:ROUNDS_COMPARED], key=self._spread) + design[ROUNDS_COMPARED:]
        self.laps: list[list[list[int]]] = []

    def suggestion(self, index: int) -> Tables:
        """A round of the season. Each time through the design, the players change places."""
        lap, turn = divmod(index, len(self.design))
        while len(self.laps) <= lap:
            self.laps.append(self._cast())
        return [
            [p for place in table for p in self.laps[lap][place]] for table in self.design[turn]
        ]

    def _spread(self, tables: Tables) -> int:
        return sum(sum(self.weights[place] for place in table) ** 2 for table in tables)

    def _cast(self) -> list[list[int]]:
        """The players in each place. Those kept apart get places that seldom meet."""
        places = [place for place, weight in enumerate(self.weights) for _ in range(weight)]
        place_of = self.dice.shuffled(places)
        if self.field.request.apart:
            self._separate(place_of)
        cast: list[list[int]] = [[] for _ in self.weights]
        for player, place in enumerate(place_of):
            cast[place].append(player)
        return cast

    def _separate(self, place_of: list[int]) -> None:
        barred = [sorted(others)[:8] for others in self.field.barred]
        rounds = self.design[: self.field.request.rounds][:ROUNDS_COMPARED]
        table_at = [{p: t for t, table in enumerate(tables) for p in table} for tables in rounds]

        def clashes(*players: int) -> int:
            pairs = [(place_of[a], place_of[b]) for a in players for b in barred[a]]
            return sum(tables[x] == tables[y] for x, y in pairs for tables in table_at)

        for a in [player for player, others in enumerate(barred) if others][:16]:
            for b in self.dice.shuffled(range(len(place_of)))[:64]:
                if not clashes(a):
                    break
                before = clashes(a, b)
                place_of[a], place_of[b] = place_of[b], place_of[a]
                if clashes(a, b) >= before:
                    place_of[a], place_of[b] = place_of[b], place_of[a]


def starts(field: Field) -> Iterator[Start]:
    """Every start for the field, the most promising first."""
    request, dice = field.request, Dice(field.request.seed)
    sizes = field.rule.split(field.size)
    tables = len(sizes) + (field.rule.size == 2 and field.size % 2)
    if tables < 2:
        return
    rounds = len(request.history) + (request.rounds or MAX_ROUNDS)
    for design in _whist(request, tables, sizes[0]):
        yield Start(field, design, dice)
    for fitting in range(FITTINGS):
        for count, size in _shapes(tables, sizes[0]):
            # A design that fits exactly has only one fitting.
            if fitting == 0 or (count == tables and field.size % (count * size)):
                for design in _designs(count, size, max(rounds, ROUNDS_COMPARED)):
                    yield Start(field, design, dice)


def _whist(request: Request, tables: int, size: int) -> Iterator[Design]:
    """A design in which all pairs meet equally often, if the season is long enough for it."""
    for starter in starters():
        if starter.is_whist and starter.shape == (tables, size):
            if request.rounds is None:
                long_enough = request.cycles >= size - 1
            else:
                long_enough = len(request.history) + request.rounds >= starter.rounds
            if long_enough:
                yield starter.develop()


def _shapes(tables: int, longest: int) -> Iterator[tuple[int, int]]:
    """Tables and seats of designs that can be cut down, doubled up or broken up to fit."""
    yield tables, longest
    if longest > 2:
        # With more seats than tables, the best designs are small ones with several players in each
        # place.
        yield from (
            (tables, size)
            for size in range(min(longest - 1, tables), 1, -1)
            if size >= longest - 1 or tables <= 2 * longest
        )
        yield tables + 1, min(longest, tables + 1)
        if tables > 2:
            yield tables - 1, min(longest, tables - 1)


def _designs(tables: int, size: int, rounds: int) -> Iterator[Design]:
    if len(design := list(islice(repeat_free(tables, size), rounds))) > 1:
        yield design
    for starter in starters():
        if starter.repeats and not starter.is_whist and starter.shape == (tables, size):
            yield starter.develop()


def _weights(design: Design, players: int, dice: Dice) -> list[int]:
    """How many players fill each place.

    If the players do not divide evenly, the places with one more or one fewer share as few tables
    as they can.
    """
    places = sum(map(len, design[0]))
    each, extra = divmod(players, places)
    usual, odd, count = (
        (each, each + 1, extra) if 2 * extra <= places else (each + 1, each, places - extra)
    )
    weights = [usual] * places
    order = dice.shuffled(range(places))
    crowding = [0] * places
    for _ in range(count):
        chosen = min(order, key=crowding.__getitem__)
        order.remove(chosen)
        weights[chosen] = odd
        for table in (table for tables in design for table in tables if chosen in table):
            sharing = sum(weights[place] == odd for place in table)
            for place in table:
                crowding[place] += sharing * sharing
    return weights
