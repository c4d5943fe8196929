"""A placeholder for a game that is not installed, so that its tables and seasons still load."""

from typing import Any, NoReturn

from games.errors import MissingGame
from games.protocol import AnyGame, Game
from games.records import Record


class Unread(Record, frozen=True):
    """One of an absent game's events. It holds nothing, so it can give nothing away."""


class AbsentGame(Game[None, Any, Any, Any, Any]):
    """A match in which nobody is to act. Whatever needs the real rules raises `MissingGame`."""

    move_types = event_types = ()
    bots = {}

    def __init__(self, name: str, why: str) -> None:
        self.name = self.title = name
        self.why = why
        """Why the game is absent, in a sentence that anybody may be shown."""

    def error(self) -> MissingGame:
        return MissingGame(self.why)

    def evolve(self, state: None, event: Any) -> None:
        return None

    def to_act(self, state: None) -> tuple[int, ...]:
        return ()

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise self.error()

    hands = initial = deal = decide = legal_moves = hands_finished = outcome = _refuse
    view = open_view = view_event = narrate = describe = census = redraw = _refuse
    admit = release = parse_move = parse_options = bot = check_seats = _refuse

    def __getattr__(self, name: str) -> Any:
        """For `seats`, `rulebook` and whatever else `Game` declares but leaves to each game."""
        raise self.error() if name in Game.__annotations__ else AttributeError(name)


def why_absent(game: AnyGame) -> str:
    """A sentence on why the game is absent, or an empty string if it is installed."""
    return game.why if isinstance(game, AbsentGame) else ""


def require_installed(game: AnyGame) -> None:
    if isinstance(game, AbsentGame):
        raise game.error()
