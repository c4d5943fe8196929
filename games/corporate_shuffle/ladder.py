"""The ladder: the seats in order from Big Boss to Junior Intern. A rung is an index in it."""

from functools import cache, lru_cache
from typing import Final, TypeAlias

Seats: TypeAlias = tuple[int, ...]

LADDER_SIZES: Final = range(4, 9)


@cache
def titles(size: int) -> tuple[str, ...]:
    """One for each rung. A ladder that leavers have cut short loses titles from the middle."""
    bosses = ("Big Boss", "Little Boss")[: (size + 1) // 2]
    interns = ("Junior Intern", "Senior Intern")[: size // 2]
    return (*bosses, *["Worker"] * (size - 4), *reversed(interns))


@lru_cache(maxsize=4096)
def seats_after(ladder: Seats, seat: int) -> Seats:
    """Every other seat, in the order of play."""
    rung = ladder.index(seat)
    return ladder[rung + 1 :] + ladder[:rung]


def exchanges(ladder: Seats) -> dict[int, tuple[int, int]]:
    """For each boss, their intern and the number of cards that the two swap."""
    return {ladder[0]: (ladder[-1], 2), ladder[1]: (ladder[-2], 1)}


def central_rungs(ladder: Seats) -> tuple[int, ...]:
    """The one or two rungs on which a newcomer would be nearest the middle."""
    middle, odd = divmod(len(ladder), 2)
    if not odd:
        return (middle,)
    # Even a Big Boss whom everybody else has deserted stays the Big Boss.
    return (middle, middle + 1) if middle else (1,)
