"""Somebody's own `choose(view, legal_moves)`, which speaks the same JSON values as the API."""

import json
import random
import reprlib
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from games.errors import GameError, MalformedMove, what_raised
from games.playout import BadChoice
from games.protocol import AnyGame, Bot
from games.records import Record

_MODULE_NUMBERS = count(1)


def find_bot(game: AnyGame, name: str) -> Bot[Any, Any]:
    """One of the game's bots, or a function in a file: `mine.py:choose`."""
    if name in game.bots or not (":" in name or name.endswith(".py")):
        return game.bot(name)
    choose = _function(name)

    def bot(view: object, moves: Sequence[Record], rng: random.Random) -> Record:
        # Seed `random`, so that the arena's seed repeats a bot that uses it, in any process.
        random.seed(rng.getrandbits(64))
        # Standard output is for the arena's report, which a script may be reading.
        with redirect_stdout(sys.stderr):
            answer = choose(*json.loads(msgspec.json.encode([view, moves])))
        try:
            move: Record = game.parse_move(json.loads(json.dumps(answer)))
        except MalformedMove as error:
            raise BadChoice(f"returned {reprlib.repr(answer)}. {error}") from None
        except (TypeError, ValueError, RecursionError):
            raise BadChoice(f"returned {reprlib.repr(answer)}, which is not JSON.") from None
        return move

    return bot


def _function(name: str) -> Callable[[Any, Any], object]:
    file, _, function = name.rpartition(":")
    if not (file and function.isidentifier()):
        raise GameError(f"Name a bot's file and function, such as mine.py:choose, not {name!r}.")
    if not Path(file).is_file():
        raise GameError(f"There is no file {file}.")
    choose: object = getattr(_module(Path(file).resolve()), function, None)
    if not callable(choose):
        raise GameError(f"{file} has no function {function}.")
    return choose


@cache
def _module(path: Path) -> ModuleType:
    """Loaded once in each process. As in a script, it can import the modules beside it."""
    loader = SourceFileLoader(f"_own_bot_{next(_MODULE_NUMBERS)}", str(path))
    spec = spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[spec.name] = module_from_spec(spec)
    # Last on the path, so that a `games.py` or a `random.py` beside it hides nothing of ours.
    sys.path.append(str(path.parent))
    try:
        with redirect_stdout(sys.stderr):
            loader.exec_module(module)
    except (Exception, SystemExit) as error:
        hint = ""
        if not isinstance(error, SyntaxError | ImportError):
            hint = ' Put whatever should run only as a script under `if __name__ == "__main__":`.'
        raise GameError(f"Loading {path.name} {what_raised(error)}.{hint}") from None
    return module
