"""The words by which a file says who won, or that nobody played."""

import re
from functools import lru_cache
from typing import Literal

from league.sheets.cells import keyword

Verdict = Literal["", "won", "drew", "lost"]
Remark = Literal["", "walkover", "bye", "unplayed", "postponed", "draw", "doubtful"]
"""What a note says about a match. A postponed match may have been played since.

A `doubtful` note may affect the result, but was not fully understood.
"""

_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("w", "win", "won", "winner", "victory"), "won"),
    **dict.fromkeys(("d", "t", "draw", "drew", "drawn", "tie", "tied", "½", "0.5"), "drew"),
    **dict.fromkeys(("l", "loss", "lost", "lose", "loser", "defeat"), "lost"),
}
_YES = ("yes", "y", "true", "x", "1", "1.0", "*", "ja", "oui", "✓", "✔", "✅", "🏆")
_NO = ("no", "n", "false", "0", "0.0", "nein", "non", "✗", "❌")

WALKOVER = r"walk[- ]?over|w/o|w\.?o\.?|forfeit(?:ed)?|ff|default(?:ed)?|no[- ]?show"
_REMARKS: dict[Remark, re.Pattern[str]] = {
    "walkover": re.compile(rf"(?:(?:won |win |lost )?by )?(?:{WALKOVER})(?: win)?"),
    "bye": re.compile("bye|freilos|spielfrei"),
    "unplayed": re.compile("not played|unplayed|cancell?ed|abandoned|void(?:ed)?"),
    "postponed": re.compile("postponed|ppd|p ?- ?p|tbd|tbc|vs?"),
    "draw": re.compile("draw|drawn|tie|tied"),
}
_MENTION = re.compile(
    r"\b(walk[- ]?over|w/o|forfeit\w*|no[- ]?show|not played|postponed|cancell?ed|abandoned|"
    r"bye|void(ed)?|dnf|dsq|dq|disqualified|retired|did not (finish|play))\b"
)
_AFTER_A_NAME = re.compile(rf"(?<=\S) ?\((?:{WALKOVER})\)$", re.IGNORECASE)


@lru_cache(maxsize=256)
def read_verdict(cell: str) -> Verdict:
    return _VERDICTS.get(keyword(cell), "")


@lru_cache(maxsize=256)
def read_tick(cell: str) -> bool | None:
    word = keyword(cell).removesuffix("\ufe0f")
    return True if word in _YES else False if word in _NO else None


@lru_cache(maxsize=4096)
def read_remark(cell: str) -> Remark:
    text = keyword(cell).strip("()[]*-! ")
    whole = (remark for remark, words in _REMARKS.items() if words.fullmatch(text))
    return next(whole, "doubtful" if _MENTION.search(text) else "")


def without_walkover(name: str) -> str:
    """Turns `Cy (forfeit)` into `Cy`."""
    return _AFTER_A_NAME.sub("", name) if name.endswith(")") else name


@lru_cache(maxsize=4096)
def is_bye(name: str) -> bool:
    """Whether a name such as "Bye" or "w/o" means that there was no opponent."""
    return read_remark(name) == "bye" or keyword(name) in ("walkover", "w/o")
