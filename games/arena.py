"""Bots against each other, on the same deals with the seats rotated, so that luck cancels out."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from math import sqrt
from multiprocessing import get_context
from random import Random
from statistics import NormalDist
from typing import Final, NamedTuple

from msgspec import Struct

from games.errors import GameError
from games.own_bot import find_bot
from games.playout import BotFailed, play_out
from games.protocol import AnyGame
from games.records import Record

MAX_MATCHES: Final = 1_000_000
MAX_WORKERS: Final = 256

_Z_95: Final = NormalDist().inv_cdf(0.975)
_DOUBTING_DEALS: Final = 2
_LARGEST_BATCH: Final = 16


class PlayedMatch(Struct, frozen=True):
    number: int
    """From 1."""
    bots: tuple[str, ...]
    """The name of the bot at each seat."""
    places: tuple[int, ...]
    moves: int
    events: tuple[Record, ...]
    """Empty unless they were asked for."""


class BotResult(Struct, frozen=True):
    bot: str
    wins: int
    """First places, shared ones included."""
    mean_place: float
    ci95: tuple[float, float]
    """The 95% confidence interval of the win rate."""


class ArenaReport(Struct, frozen=True):
    moves: int
    bots: tuple[BotResult, ...]


class _Contest(NamedTuple):
    game: AnyGame
    bots: tuple[str, ...]
    seed: int
    options: object
    record: bool

    def deal(self, number: int) -> int:
        """Each deal is played once for each seat, by consecutive matches."""
        return (number - 1) // len(self.bots)

    def seating(self, number: int) -> list[int]:
        """For each seat, a position in `bots`.

        Rotating alone would always give a bot the same neighbours, so each deal after the first
        also shuffles the order.
        """
        order = list(range(len(self.bots)))
        if deal := self.deal(number):
            Random(f"seating:{self.seed}:{deal}").shuffle(order)
        turn = (number - 1) % len(order)
        return order[turn:] + order[:turn]

    def play(self, number: int) -> PlayedMatch:
        names = tuple(self.bots[entrant] for entrant in self.seating(number))
        try:
            return self._play(number, names)
        except BotFailed as failure:
            raise GameError(
                f"Match {number}, move {failure.move} (hand {failure.hand}, seat {failure.seat}): "
                f"{names[failure.seat]} {failure.problem}"
            ) from None

    def _play(self, number: int, names: tuple[str, ...]) -> PlayedMatch:
        moves = 0
        events: list[Record] = []
        for step in play_out(
            self.game,
            len(names),
            self.options,
            [find_bot(self.game, name) for name in names],
            f"{self.seed}:{number}",
            deal_seed=f"{self.seed}:{self.deal(number)}",
        ):
            moves += step.move is not None
            if self.record:
                events += step.events
        outcome = self.game.outcome(step.state)
        assert outcome is not None
        return PlayedMatch(number, names, outcome.places, moves, tuple(events))

    def play_batch(self, numbers: range) -> list[PlayedMatch]:
        return [self.play(number) for number in numbers]


def run_arena(
    game: AnyGame,
    bots: Sequence[str],
    matches: int,
    seed: int,
    options: object,
    *,
    workers: int = 1,
    on_match: Callable[[PlayedMatch], None] | None = None,
    record: bool = False,
) -> ArenaReport:
    """Play exactly `matches` matches, with a seat for each bot listed, as `find_bot` names them.

    `options` come from `game.parse_options`. `on_match` is called in this process, in match order.
    The number of workers never changes the results.
    """
    game.check_seats(len(bots))
    for name in bots:
        find_bot(game, name)
    _check_count("matches", matches, MAX_MATCHES)
    _check_count("workers", workers, MAX_WORKERS)
    if not isinstance(options, game.options_type):
        raise GameError(f"Those are not options of {game.title}.")

    contest = _Contest(game, tuple(bots), seed, options, record)
    moves = 0
    place_totals = [0] * len(bots)
    wins_by_deal = [[0] * (contest.deal(matches) + 1) for _ in bots]
    with closing(_in_order(contest, range(1, matches + 1), workers)) as results:
        for played in results:
            moves += played.moves
            for entrant, place in zip(contest.seating(played.number), played.places, strict=True):
                place_totals[entrant] += place
                wins_by_deal[entrant][contest.deal(played.number)] += place == 1
            if on_match:
                on_match(played)
    return ArenaReport(
        moves,
        tuple(
            BotResult(name, sum(wins), total / matches, win_rate_interval(wins, matches, len(bots)))
            for name, wins, total in zip(bots, wins_by_deal, place_totals, strict=True)
        ),
    )


def win_rate_interval(wins: Sequence[int], matches: int, per_deal: int) -> tuple[float, float]:
    """Wilson's 95% interval, from the wins on each deal; only the last deal may be cut short.

    Matches on one deal are not independent, so the number of matches is divided by a design
    effect: the variance seen between deals, over that of independent matches. A few deals, or a
    clean sweep, say little about that variance, so the estimate is blended with the worst case,
    in which a deal's matches all go the same way and count as one.
    """
    deals, rate = len(wins), sum(wins) / matches
    effect = worst = matches / deals
    if deals > 1 and 0 < rate < 1:
        sizes = [per_deal] * (deals - 1) + [matches - per_deal * (deals - 1)]
        spread = sum((won - rate * size) ** 2 for won, size in zip(wins, sizes, strict=True))
        seen = spread * deals / (deals - 1) / (matches * rate * (1 - rate))
        effect = (seen * (deals - 1) + worst * _DOUBTING_DEALS) / (deals - 1 + _DOUBTING_DEALS)
    pull = _Z_95**2 * effect / matches
    centre = (rate + pull / 2) / (1 + pull)
    margin = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return (centre - margin if rate > 0 else 0.0, centre + margin if rate < 1 else 1.0)


def _check_count(name: str, count: int, limit: int) -> None:
    if type(count) is not int or not 1 <= count <= limit:
        raise GameError(f"The number of {name} is a whole number from 1 to {limit:,}.")


def _in_order(contest: _Contest, numbers: range, workers: int) -> Generator[PlayedMatch]:
    workers = min(workers, len(numbers))
    if workers == 1:
        yield from map(contest.play, numbers)
        return
    size = min(_LARGEST_BATCH, max(1, len(numbers) // (8 * workers)))
    # Only a few batches are ever in flight, so a long run needs no more memory than a short one.
    pending: deque[Future[list[PlayedMatch]]] = deque()
    pool = ProcessPoolExecutor(workers, mp_context=get_context("spawn"))
    try:
        for start in range(0, len(numbers), size):
            pending.append(pool.submit(contest.play_batch, numbers[start : start + size]))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        for batch in pending:
            yield from batch.result()
    except BrokenProcessPool:
        raise GameError("A worker process died. Use one worker to see why.") from None
    finally:
        pool.shutdown(cancel_futures=True)
