"""Short names for players, where a nameplate or a button has little room."""

from collections import Counter
from functools import lru_cache

ROOM = 10
"""A name of this many characters fits anywhere."""


@lru_cache(maxsize=1024)
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Shortens a long name to its first word, adding an initial if that tells two people apart."""
    forms = [_forms(name) for name in names]
    claims = Counter(form.casefold() for each in forms for form in set(each))
    return tuple(
        next((form for form in each if claims[form.casefold()] == 1), name)
        if len(name) > ROOM
        else name
        for name, each in zip(names, forms, strict=True)
    )


def _forms(name: str) -> list[str]:
    """The ways to write a name, shortest first."""
    first, *rest = name.split() or [name]
    # The first word of "Dr. Jones", "Berg, Jonas" or "Empty seat 2" is not a first name.
    if not rest or first.endswith((".", ",")) or len(first) < 3 or not rest[-1][0].isalpha():
        return [name]
    return [first, f"{first} {rest[-1][0]}", name]
