"""Finds the installed games through the `corner_office.games` entry points."""

from functools import cache
from importlib.metadata import entry_points

from games.errors import GameError
from games.protocol import AnyGame


@cache
def every_version() -> tuple[AnyGame, ...]:
    """Each rules version of each game, ordered by name and version."""
    found = (point.load() for point in entry_points(group="corner_office.games"))
    return tuple(sorted(found, key=lambda game: (game.name, game.rules_version)))


def current_games() -> dict[str, AnyGame]:
    """Each game by name, under its newest rules."""
    return {game.name: game for game in every_version()}


def find_game(name: str, rules_version: int | None = None) -> AnyGame:
    """A game under the given rules, or under its newest."""
    games = current_games()
    if name not in games:
        raise GameError(f"There is no game {name!r}. Games: {', '.join(games)}.")
    if rules_version is None:
        return games[name]
    for game in every_version():
        if (game.name, game.rules_version) == (name, rules_version):
            return game
    raise GameError(f"Version {rules_version} of the rules of {name} is not installed.")
