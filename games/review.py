"""The Performance Review: how well each seat decided in a finished hand, and what the deal gave.

The work is a series of small steps, each with a seed of its own, so that it can stop and go on
anywhere and still come out the same. Its budget is counted in samples, not in time, and is the same
however long the hand.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from math import exp
from random import Random
from statistics import fmean
from typing import Any, Final, Literal, NamedTuple, TypeAlias, TypeVar

import msgspec

from games.analyst import Places, Tally
from games.errors import GameError
from games.judging import SMALLEST_MISTAKE, AnyAnalyst, estimate, prove
from games.protocol import AnyGame
from games.records import Json, Record

T = TypeVar("T")
Verdict: TypeAlias = Literal["exceeds", "meets", "below", "unsatisfactory"]

METHOD: Final = 2
"""Goes up whenever a stored review should be made again."""
MAX_MISTAKES: Final = 5
"""The most mistakes shown for each seat."""
FEWEST_DECISIONS: Final = 3
"""A seat with fewer decisions than this gets no verdict."""
VERDICTS: Final[dict[Verdict, int]] = {"exceeds": 95, "meets": 85, "below": 65, "unsatisfactory": 0}
"""The least quality that earns each verdict."""

_A_SLIP: Final = 1 / 30
"""A loss of this share of the way from first place to last is marked 37 out of 100."""

_MAX_JUDGED: Final = 300
_MAX_SUSPECTS: Final = 16
_DEALS_FOR_A_PROOF: Final = 96
_DEALS_FOR_ALL_PROOFS: Final = 800
_CHART_POINTS: Final = 24
_ENDINGS: Final = 32
_ENDINGS_OF_THE_DEAL: Final = 160
_USUAL_SEATS: Final = 4
"""A larger table is slower to play out, so it gets fewer samples."""


class Decision(NamedTuple):
    at: int
    """The table's version just before the move."""
    state: Any
    seat: int
    move: Record
    by: Literal["person", "bot", "stand-in"] = "person"
    """`stand-in` is anybody but the seat's holder."""


class Mistake(msgspec.Struct, frozen=True):
    at: int
    seat: int
    move: Json
    better: Json
    cost: float
    """The places lost, on average over the deals that the seat could not tell apart."""
    noise: float
    """The largest cost that sampling noise could plausibly have shown."""


class Forecast(msgspec.Struct, frozen=True):
    at: int
    places: dict[int, float]
    """By seat, the place to expect given the cards that everybody holds."""


class Appraisal(msgspec.Struct, frozen=True):
    """How one seat did in a hand. `expected` is the place to expect just after the deal.

    `deal` is the places gained by the cards dealt, and `play` those gained afterwards. They add up
    to the middle place less `place`.
    """

    seat: int
    place: int
    expected: float
    deal: float
    play: float
    quality: float | None
    """The quality of the seat's own decisions, from 0 to 100. There is none if it made none."""
    verdict: Verdict | None
    """There is no verdict if the seat made too few decisions."""
    decisions: int
    """The choices that the seat's holder made."""
    stand_in_decisions: int
    """The choices that somebody else made in that seat. They are not judged."""


class Report(msgspec.Struct, frozen=True):
    forecasts: tuple[Forecast, ...]
    mistakes: tuple[Mistake, ...]
    """Each seat's costliest few, in the order played."""
    appraisals: tuple[Appraisal, ...]
    """Best place first."""
    tallies: tuple[Tally, ...]


class Grade(msgspec.Struct, frozen=True):
    """An `Estimate` in a form that can be stored."""

    loss: float
    gain: float
    better: Json | None


class Notes(msgspec.Struct):
    """The work so far. Each list is complete before the next is begun."""

    grades: list[Grade] = []
    findings: list[Mistake | None] = []
    forecasts: list[Forecast] = []


Runner: TypeAlias = Callable[[Callable[[], Any]], Any]
"""Calls a step, perhaps in another process."""


def analyst_of(game: AnyGame) -> AnyAnalyst:
    if game.analyst is None:
        raise GameError(f"{game.title} has no Performance Review.")
    return game.analyst


class Study:
    """One hand under review. `end` is its last state, and `notes` are any work already done."""

    def __init__(
        self, game: AnyGame, moves: Iterable[Decision], end: Any, notes: Notes | None = None
    ) -> None:
        self.game, self.notes = game, notes or Notes()
        self.places = analyst_of(game).places(end)
        self.moves = [each for each in moves if analyst_of(game).is_in_play(each.state)]
        self.choices = [
            each for each in self.moves if len(game.legal_moves(each.state, each.seat)) > 1
        ]
        self.judged = _spread([each for each in self.choices if each.by != "stand-in"], _MAX_JUDGED)

    def grade_next(self, run: Runner) -> bool:
        """Grade one more decision. Returns False if all were graded already."""
        number = len(self.notes.grades)
        if number == len(self.judged):
            return False
        trials = self._scaled(analyst_of(self.game).trials_per_hand // len(self.judged))
        step = partial(_grade, self.game, self.judged[number], number, trials)
        self.notes.grades.append(run(step))
        return True

    def go_on(self, run: Runner) -> bool:
        """Do one step. False if there was none left."""
        return self.grade_next(run) or self._prove_next(run) or self._forecast_next(run)

    def progress(self) -> float:
        """From 0 to 1. Grading is about half of the work."""
        notes = self.notes
        later = (len(notes.findings) + len(notes.forecasts)) / (_MAX_SUSPECTS + _CHART_POINTS)
        return (len(notes.grades) / max(1, len(self.judged)) + later) / 2

    def quality(self, seat: int) -> float | None:
        """The mean mark of the seat's decisions. One that loses nothing gets 100."""
        losses = [grade.loss for each, grade in self._graded() if each.seat == seat]
        if not losses:
            return None
        slip = _A_SLIP * max(1, len(self.places) - 1)
        return round(fmean(100 * exp(-loss / slip) for loss in losses), 1)

    def report(self, events: Sequence[Record], at: int) -> Report:
        """The report, once no step is left. `at` is the table's version when the hand ended."""
        places, notes = self.places, self.notes
        ending = Forecast(at, {seat: places[seat] for seat in sorted(places)})
        forecasts = (*notes.forecasts, ending)
        appraisals = (self._appraisal(seat, hope) for seat, hope in forecasts[0].places.items())
        return Report(
            forecasts=forecasts,
            mistakes=tuple(sorted(filter(None, notes.findings), key=lambda each: each.at)),
            appraisals=tuple(sorted(appraisals, key=lambda each: each.place)),
            tallies=tuple(analyst_of(self.game).tallies(events, max(places) + 1)),
        )

    def _prove_next(self, run: Runner) -> bool:
        number, suspects = len(self.notes.findings), self._suspects()
        if number == len(suspects):
            return False
        deals = self._scaled(min(_DEALS_FOR_A_PROOF, _DEALS_FOR_ALL_PROOFS // len(suspects)))
        self.notes.findings.append(run(partial(_find, self.game, *suspects[number], number, deals)))
        return True

    def _forecast_next(self, run: Runner) -> bool:
        number, moments = len(self.notes.forecasts), self._moments()
        if number == len(moments):
            return False
        samples = self._scaled(_ENDINGS if number else _ENDINGS_OF_THE_DEAL)
        step = partial(_forecast, self.game, moments[number], number, samples)
        self.notes.forecasts.append(run(step))
        return True

    def _suspects(self) -> list[tuple[Decision, Grade]]:
        """Each seat's costliest decisions. The seats take turns, and people come before bots."""
        costly = [pair for pair in self._graded() if pair[1].gain >= SMALLEST_MISTAKE]
        costly.sort(key=lambda pair: -pair[1].gain)
        turns: dict[int, tuple[bool, int]] = {}
        for seat in self.places:
            own = [each for each, _ in costly if each.seat == seat][:MAX_MISTAKES]
            turns |= {each.at: (each.by == "bot", turn) for turn, each in enumerate(own)}
        chosen = [pair for pair in costly if pair[0].at in turns]
        return sorted(chosen, key=lambda pair: turns[pair[0].at])[:_MAX_SUSPECTS]

    def _moments(self) -> list[Decision]:
        """For the chart: the deal, each mistake, and others evenly between."""
        marked = {each.at for each in self.notes.findings if each}
        marked |= {each.at for each in _spread(self.moves, _CHART_POINTS - len(marked))}
        return [each for each in self.moves if each.at in marked]

    def _appraisal(self, seat: int, expected: float) -> Appraisal:
        place, middle, quality = self.places[seat], (len(self.places) + 1) / 2, self.quality(seat)
        deciders = [each.by for each in self.choices if each.seat == seat]
        stood_in = deciders.count("stand-in")
        own = len(deciders) - stood_in
        return Appraisal(
            seat=seat,
            place=place,
            expected=expected,
            deal=round(middle - expected, 2),
            play=round(expected - place, 2),
            quality=quality,
            verdict=None if quality is None or own < FEWEST_DECISIONS else verdict_on(quality),
            decisions=own,
            stand_in_decisions=stood_in,
        )

    def _graded(self) -> Iterable[tuple[Decision, Grade]]:
        return zip(self.judged, self.notes.grades, strict=True)

    def _scaled(self, samples: int) -> int:
        return max(1, samples * _USUAL_SEATS // max(_USUAL_SEATS, len(self.places)))


def verdict_on(quality: float) -> Verdict:
    return next(verdict for verdict, least in VERDICTS.items() if quality >= least)


def _grade(game: AnyGame, decision: Decision, number: int, trials: int) -> Grade:
    _, state, seat, move, _ = decision
    view, legal = game.view(state, seat), game.legal_moves(state, seat)
    found = estimate(analyst_of(game), view, legal, move, trials, Random(f"grade:{number}"))
    return Grade(found.loss, found.gain, msgspec.to_builtins(found.better))


def _find(
    game: AnyGame, decision: Decision, grade: Grade, number: int, deals: int
) -> Mistake | None:
    at, state, seat, move, _ = decision
    assert grade.better is not None
    view, better = game.view(state, seat), game.parse_move(grade.better)
    proof = prove(analyst_of(game), view, move, better, deals, Random(f"prove:{number}"))
    if proof is None:
        return None
    played = msgspec.to_builtins(move)
    return Mistake(at, seat, played, grade.better, round(proof.cost, 2), round(proof.noise, 2))


def _forecast(game: AnyGame, decision: Decision, number: int, samples: int) -> Forecast:
    endless = analyst_of(game).endings(decision.state, Random(f"chart:{number}"))
    endings: list[Places] = list(islice(endless, samples))
    places = {seat: round(fmean(end[seat] for end in endings), 2) for seat in sorted(endings[0])}
    return Forecast(decision.at, places)


def _spread(items: Sequence[T], most: int) -> list[T]:
    """The first, and others at even steps."""
    count = min(most, len(items))
    return [items[number * len(items) // count] for number in range(count)]
