"""Finds the installed games through the `corner_office.games` entry points."""

import logging
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple

from games.absent import AbsentGame
from games.errors import GameError, what_raised
from games.protocol import AnyGame
from games.vetting import vet

logger = logging.getLogger(__name__)

GROUP = "corner_office.games"
_OURS = "corner-office"


class Failure(NamedTuple):
    """An entry point that gave no game. The other games still load."""

    names: tuple[str, ...]
    """The entry point's name, and the game's own if it could be read."""
    package: str
    cause: str

    def __str__(self) -> str:
        return f"The game {self.names[0]}, from {self.package}, is left out. {self.cause}"


@cache
def _installed() -> tuple[tuple[AnyGame, ...], tuple[Failure, ...]]:
    games: list[AnyGame] = []
    failures = []
    # Ours come first, so that no plug-in can displace one, or become the default choice.
    points = sorted(entry_points(group=GROUP), key=lambda p: (_package(p) != _OURS, p.name))
    for point in points:
        game = None
        try:
            game = point.load()
            games.append(vet(game, games))
        except (Exception, SystemExit) as error:
            refused = game is not None and isinstance(error, GameError)
            cause = str(error) if refused else f"Loading {point.value} {what_raised(error)}."
            names = point.name, str(getattr(game, "name", point.name))
            failures.append(Failure(names, _package(point), cause))
            logger.warning("%s", failures[-1])
    order = [game.name for game in games]
    games.sort(key=lambda game: (order.index(game.name), game.rules_version))
    return tuple(games), tuple(failures)


def _package(point: EntryPoint) -> str:
    return point.dist.name if point.dist else point.module


def every_version() -> tuple[AnyGame, ...]:
    """Each rules version of each game, oldest first. The built-in games come first."""
    return _installed()[0]


def failures(name: str) -> list[Failure]:
    return [failure for failure in _installed()[1] if name in failure.names]


def current_games() -> dict[str, AnyGame]:
    """Each game by name, under its newest rules."""
    return {game.name: game for game in every_version()}


def find_game(name: str, rules_version: int | None = None) -> AnyGame:
    """A game that somebody has asked for, under the given rules or under its newest."""
    game = stored_game(name, rules_version)
    if not isinstance(game, AbsentGame):
        return game
    if name in current_games() or failures(name):
        raise game.error()
    raise GameError(f"There is no game {name!r}. Games: {', '.join(current_games())}.")


def stored_game(name: str, rules_version: int | None = None) -> AnyGame:
    """The game of a stored table or season, or an `AbsentGame` if it has since been removed."""
    for game in reversed(every_version()):
        if game.name == name and rules_version in (None, game.rules_version):
            return game
    if failures(name):
        # Anybody may read this, so the cause is left to the log.
        return _absent(name, f"The game {name} is installed, but could not be loaded.")
    if name in current_games():
        return _absent(name, f"Version {rules_version} of the rules of {name} is not installed.")
    return _absent(name, f"The game {name} is not installed.")


_absent = lru_cache(maxsize=64)(AbsentGame)
