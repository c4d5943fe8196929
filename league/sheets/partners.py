"""A side of doubles in one cell, such as Ann+Bo."""

import re
from functools import lru_cache

# The least ambiguous separator is tried first, so that "R&D Ann + Bo" is two players.
_JOINS = tuple(map(re.compile, (r"\s*\+\s*", r"\s+[&/]\s+", r"(?i)\s+and\s+", r"\s*[&/]\s*")))


@lru_cache(maxsize=10_000)
def partners_in(text: str) -> tuple[str, ...]:
    """The names that are joined in the text, or the text alone."""
    for join in _JOINS:
        if len(names := join.split(text)) > 1 and all(names):
            return tuple(names)
    return (text,)
