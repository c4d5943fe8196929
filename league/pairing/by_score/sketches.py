"""Ways in which the rest of a season could be seated, without regard to scores.

A sketch depends on who has met, and not on the standings. So nothing need be stored: the sketch
that showed a round to be safe can be made again when the next round is seated.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from league.pairing.field import Field
from league.pairing.parts import continued, rewound
from league.pairing.planner import Planner
from league.pairing.request import MAX_ROUNDS, Request, Round

SEARCHES = 4
ROUNDS_RECALLED = 5


class Sketch(NamedTuple):
    rounds: list[Round]
    faults: int
    repeats: int


class Sketcher:
    """Sketches the next `rounds` rounds. Each search takes at most `steps`."""

    def __init__(self, request: Request, players: Sequence[int], rounds: int, steps: int) -> None:
        self.request, self.players, self.rounds, self.steps = request, players, rounds, steps
        self._planner = Planner(Field(request, sorted(players)), steps)
        self.floor = self._planner.floor(rounds)
        """No sketch has fewer faults."""

    def after(self, seated: Round) -> "Sketcher":
        request = continued(self.request, [seated], self.rounds - 1)
        return Sketcher(request, self.players, self.rounds - 1, self.steps)

    def search(self, enough: int = 0, start: Sequence[Round] = ()) -> Sketch:
        """Another sketch. The search stops once it has only `enough` faults."""
        planner, field = self._planner, self._planner.field
        draft = planner.sketch(self.rounds, enough, [field.tables(each) for each in start])
        rounds = [field.named(planner.board.without_ghosts(each)) for each in draft.plan]
        return Sketch(rounds, draft.faults, planner.board.surplus)

    def searches(self) -> Iterator[Sketch]:
        return (self.search() for _ in range(SEARCHES))

    def recalled(self) -> Iterator[Sketch]:
        """What is left of any design or earlier sketch that the season has kept to."""
        history = self.request.history
        if not history or max(map(max, self._planner.field.met)) > 1:
            return
        yield from self._rest_of(self._design(), history)
        for back in range(1, min(len(history), ROUNDS_RECALLED) + 1):
            request = rewound(self.request, back)
            earlier = Sketcher(request, self.players, self.rounds + back, self.steps)
            for sketch in earlier.searches():
                yield from self._rest_of(sketch.rounds, history[-back:])

    def _design(self) -> list[Round]:
        """A round robin as long as the season, with the places given out as in the first round."""
        request = self.request
        rounds = min(len(request.history) + self.rounds, MAX_ROUNDS)
        plain = replace(request, rounds=rounds, history=(), absent={}, apart=frozenset(), sites={})
        field = Field(plain, sorted(self.players))
        plan = Planner(field, self.steps).fixed(rounds)
        places = chain(*sorted(plan[0], key=len))
        taken = chain(*sorted(field.tables_and_byes(request.history[0]), key=len))
        holder = dict(zip(places, taken, strict=False))
        if len(holder) < field.size:
            return []
        return [field.named([[holder[p] for p in table] for table in each]) for each in plan]

    def _rest_of(self, plan: Sequence[Round], played: Sequence[Round]) -> Iterator[Sketch]:
        tables = self._planner.field.tables_and_byes
        done = [tables(each) for each in played]
        rest = [each for each in plan if tables(each) not in done]
        if len(rest) == self.rounds:
            yield self.search(start=rest)
