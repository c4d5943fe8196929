"""How long a match is likely to take, for whoever is about to ask people to play it."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import mean

from games.playout import play_out
from games.protocol import AnyGame
from games.records import Json
from league.instants import MINUTE
from league.tables.domain.hours import Hours
from league.tables.domain.state import STAND_IN
from league.words import counted

HANDS_SAMPLED = 24
LIVE_SECONDS = 4
"""Assumed for a person's move at a sitting."""
REPLY_SHARE = 1 / 8
"""By correspondence, the share of the time for a move that a reply is assumed to take."""
WORKING_DAY = 8
WORKING_WEEK = 5
_HOUR = 60 * MINUTE
_MONDAY = 1_799_020_800_000
"""4 January 2027. Any Monday will do that is recent enough for today's time zones."""


def estimate_length(
    game: AnyGame,
    options: Json,
    seats: int,
    pace: str = "live",
    move_seconds: int = 30,
    move_hours: int = 8,
) -> str:
    """A plain sentence, from the length of seeded matches between bots."""
    game.check_seats(seats)
    moves = _mean_moves(game, game.parse_options(options), seats)
    length = f"A match is about {_round(moves):,} moves"
    if pace == "live":
        each = min(LIVE_SECONDS, move_seconds)
        minutes = counted(_round(moves * each / 60), "minute")
        return f"{length}: some {minutes} in one sitting, at {counted(each, 'second')} a move."
    reply = move_hours * REPLY_SHARE
    days = days_in_words(working_days(game, options, seats, move_hours))
    return (
        f"{length}: some {days}, if a reply takes {counted(round(reply * 60), 'working minute')}."
    )


def working_days(game: AnyGame, options: Json, seats: int, move_hours: int) -> float:
    """Working days for a match by correspondence, among people who work the same hours."""
    moves = _mean_moves(game, game.parse_options(options), seats)
    return _rough(moves * move_hours * REPLY_SHARE / WORKING_DAY)


def working_days_apart(
    game: AnyGame, options: Json, hours: Sequence[Hours | None], move_hours: int
) -> float:
    """Working days for a match among people whose hours differ. None in `hours` is a bot's seat."""
    matches, at = _movers(game, game.parse_options(options), len(hours)), _MONDAY
    for seat in matches[0]:
        if own := hours[seat]:
            at = own.after(at, round(move_hours * REPLY_SHARE * _HOUR))
    weeks = (at - _MONDAY) / (7 * 24 * _HOUR)
    return _rough(weeks * WORKING_WEEK * mean(map(len, matches)) / len(matches[0]))


def days_in_words(days: float) -> str:
    return counted(_round(days), "working day")


def _mean_moves(game: AnyGame, options: object, seats: int) -> float:
    return mean(map(len, _movers(game, options, seats)))


@lru_cache(maxsize=128)
def _movers(game: AnyGame, options: object, seats: int) -> list[list[int]]:
    """For each of some matches between bots, the seat that made each move."""
    bots = [game.bot(STAND_IN)] * seats
    # The more hands a match has, the fewer matches are needed for an average.
    playouts = range(max(1, HANDS_SAMPLED // game.hands(options)))
    matches = (play_out(game, seats, options, bots, seed) for seed in playouts)
    return [[step.seat for step in steps if step.seat is not None] for steps in matches]


def _rough(days: float) -> float:
    """Rounds as the estimate's text does, so that a match said to take 5 days fits a round of 5."""
    return days if days < 1 else _round(days)


def _round(number: float) -> int:
    """Rounds to two significant figures, and to at least 1."""
    return max(1, round(float(f"{number:.2g}")))
