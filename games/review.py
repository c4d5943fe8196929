"""The Performance Review: what each decision of a finished hand cost, and what the deal gave.

A hand is studied one decision at a time, each with a seed of its own, so that the work can stop
and go on anywhere and still come out the same.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import ceil, sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import Any, Final, NamedTuple

import msgspec

from games.analyst import Analyst, Places, Tally
from games.errors import GameError
from games.protocol import AnyGame
from games.records import Json, Record

METHOD: Final = 1
"""Goes up whenever a stored review should be made again."""
SMALLEST_COST: Final = 0.15
"""In places. Less than this may only be a matter of style."""
FALSE_ALARMS: Final = 0.01
"""The chance allowed, over a whole hand, that noise alone flags a move."""
MAX_MISTAKES: Final = 5

_SCREENING_DEALS: Final = 24
_BATCHES: Final = 24
_BATCH: Final = 12
_EARLY_BATCHES: Final = 4
_CHART_POINTS: Final = 40
_ENDINGS: Final = 120
_ENDINGS_OF_THE_DEAL: Final = 600


class Decision(NamedTuple):
    at: int
    """Names the moment just before the move."""
    state: Any
    seat: int
    move: Record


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


class Study(msgspec.Struct, frozen=True):
    forecast: Forecast | None
    mistake: Mistake | None


class Appraisal(msgspec.Struct, frozen=True):
    """`deal` and `play` are places gained, and add up to the middle place less `place`."""

    seat: int
    place: int
    expected: float
    deal: float
    play: float


class Report(msgspec.Struct, frozen=True):
    decisions: int
    forecasts: tuple[Forecast, ...]
    mistakes: tuple[Mistake, ...]
    """The costliest few, in the order played."""
    appraisals: tuple[Appraisal, ...]
    """Best place first."""
    tallies: tuple[Tally, ...]


def analyst_of(game: AnyGame) -> Analyst[Any, Any, Any, Any]:
    if game.analyst is None:
        raise GameError(f"{game.title} has no Performance Review.")
    return game.analyst


def worth_studying(game: AnyGame, moves: Iterable[Decision]) -> list[Decision]:
    """Of the moves in a hand: the first, which shows the deal, and all that were not forced."""
    in_play = (each for each in moves if analyst_of(game).is_in_play(each.state))
    return [each for n, each in enumerate(in_play) if not n or _is_choice(game, each)]


def study(game: AnyGame, decision: Decision, number: int, count: int) -> Study:
    """Decision `number`, from 0, of the `count` that are worth studying."""
    at, state, seat, move = decision
    view, moves = game.view(state, seat), game.legal_moves(state, seat)
    verdict = judge(game, view, moves, move, count, Random(f"judge:{number}"))
    mistake = None
    if verdict:
        played, better = msgspec.to_builtins(move), msgspec.to_builtins(verdict.better)
        mistake = Mistake(at, seat, played, better, round(verdict.cost, 2), round(verdict.noise, 2))
    if number % ceil(count / _CHART_POINTS) and not mistake:
        return Study(None, None)
    samples = _ENDINGS if number else _ENDINGS_OF_THE_DEAL
    endings = list(islice(analyst_of(game).endings(state, Random(f"chart:{number}")), samples))
    places = {each: round(fmean(end[each] for end in endings), 2) for each in sorted(endings[0])}
    return Study(Forecast(at, places), mistake)


class Verdict(NamedTuple):
    better: Record
    cost: float
    noise: float


def judge(
    game: AnyGame, view: object, moves: Sequence[Record], played: Record, among: int, rng: Random
) -> Verdict | None:
    """A better move, if the view alone shows one beyond the noise of `among` such judgements.

    The best of several moves flatters itself, so one set of deals picks it and fresh ones measure
    it. A game's deals may each lean on the last, so the noise is taken between separate batches.
    """
    analyst = analyst_of(game)
    others = [move for move in analyst.alternatives(view, moves, rng) if move != played]
    if not others:
        return None

    def gains(candidates: Sequence[Record], deals: int) -> list[float]:
        totals = [0] * len(candidates)
        for trial in islice(analyst.trials(view, rng), deals):
            place = trial(played)
            for n, move in enumerate(candidates):
                totals[n] += place - trial(move)
        return [total / deals for total in totals]

    screened = gains(others, _SCREENING_DEALS)
    if max(screened) < SMALLEST_COST:
        return None
    better, batches = others[screened.index(max(screened))], []
    for _ in range(_BATCHES):
        batches += gains([better], _BATCH)
        if len(batches) >= _EARLY_BATCHES and fmean(batches) < SMALLEST_COST / 2:
            return None
    cost = fmean(batches)
    noise = _students_t(1 - FALSE_ALARMS / among, _BATCHES - 1) * stdev(batches) / sqrt(_BATCHES)
    return Verdict(better, cost, noise) if cost >= SMALLEST_COST and cost > noise else None


def report(
    game: AnyGame, studies: Sequence[Study], events: Sequence[Record], end: Any, at: int
) -> Report:
    """From the studies in order, the hand's events, and the state and moment of its end."""
    analyst = analyst_of(game)
    places = analyst.places(end)
    forecasts = [each.forecast for each in studies if each.forecast]
    found = sorted((each.mistake for each in studies if each.mistake), key=lambda each: -each.cost)
    return Report(
        decisions=len(studies),
        forecasts=(*forecasts, Forecast(at, {seat: places[seat] for seat in sorted(places)})),
        mistakes=tuple(sorted(found[:MAX_MISTAKES], key=lambda each: each.at)),
        appraisals=_appraisals(forecasts[0], places),
        tallies=tuple(analyst.tallies(events, max(places) + 1)),
    )


def _is_choice(game: AnyGame, decision: Decision) -> bool:
    return len(game.legal_moves(decision.state, decision.seat)) > 1


def _appraisals(dealt: Forecast, places: Places) -> tuple[Appraisal, ...]:
    middle = (len(places) + 1) / 2
    rows = (
        Appraisal(seat, places[seat], hope, round(middle - hope, 2), round(hope - places[seat], 2))
        for seat, hope in dealt.places.items()
    )
    return tuple(sorted(rows, key=lambda row: row.place))


def _students_t(chance: float, freedom: int) -> float:
    """The quantile, by its expansion about the normal one."""
    z = NormalDist().inv_cdf(chance)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
