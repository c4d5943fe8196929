"""The kinds of season to start from. Each presets some settings and asks for others."""

from collections.abc import Mapping
from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    about: str
    example: str
    """An example of a name for such a season."""
    presets: Mapping[str, object]
    """Settings whose first value on the form is not their default."""
    how: tuple[str, ...]
    when: tuple[str, ...]
    """`how` names the fields beside the game, and `when` those about time. The rest are folded."""
    lasts: bool = False
    """Whether to offer divisions, and a season that repeats."""


KINDS = {
    "league": Kind(
        "A weekly league",
        "Everybody meets everybody, a round a week. The top of the standings takes the title.",
        "Spring league",
        {"pairing": "round-robin", "play": "either"},
        ("play", "table_size"),
        ("starts", "every", "timezone"),
        lasts=True,
    ),
    "cup": Kind(
        "A lunchtime cup",
        "Win or go back to your desk. Each round opens as soon as the one before is played.",
        "Friday cup",
        {"pairing": "knockout", "play": "either", "every": "1d", "preferred_time": "lunch"},
        ("play",),
        ("starts", "timezone"),
    ),
    "ladder": Kind(
        "A ladder",
        "No fixtures and no dates. Anybody plays anybody, in person or at an online table.",
        "Table football",
        {"pairing": "ladder", "play": "either", "game": "results-only"},
        ("play",),
        (),
    ),
    "other": Kind(
        "Something else",
        "Swiss rounds, doubles, two lives in a cup: choose the format yourself.",
        "Spring 2027",
        {},
        ("play", "pairing", "side_size", "table_size", "rounds"),
        ("starts", "every", "timezone"),
        lasts=True,
    ),
}
