"""What a game raises. No message ever tells a seat something that it cannot see."""

import sysconfig
import traceback
from pathlib import Path

_OURS = Path(__file__).parent
_LONGEST_TEXT = 300


class GameError(Exception):
    """A request that a game turns down. The message names the cause."""


class IllegalMove(GameError):
    """A well-formed move that the rules do not allow now."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        """The rule's stable name, such as `out-of-turn`."""
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} (rule: {self.rule})"


class MalformedMove(GameError):
    """Something that is not a move of this game at all."""

    rule = "malformed-move"


class MissingGame(GameError):
    """A stored table or season needs a game that is not installed now."""

    rule = "game-missing"


def what_raised(error: BaseException) -> str:
    """For the author of a game or a bot: `raised KeyError: 'x' (mine.py, line 4, in choose)`.

    It quotes the error, which may name a card, so it is never for a live table.
    """
    text = str(error)[:_LONGEST_TEXT]
    words = f"raised {type(error).__name__}" + (f": {text}" if text else "")
    theirs = [
        frame for frame in traceback.extract_tb(error.__traceback__) if _is_theirs(frame.filename)
    ]
    if not theirs:
        return words
    return f"{words} ({theirs[-1].filename}, line {theirs[-1].lineno}, in {theirs[-1].name})"


def _is_theirs(filename: str) -> bool:
    """Whether a file is the author's: not the standard library, nor our code that calls theirs."""
    path = Path(filename)
    if filename.startswith("<") or path.parent in (_OURS, _OURS / "conformance"):
        return False
    return "site-packages" in path.parts or not path.is_relative_to(sysconfig.get_path("stdlib"))
