"""How a player has fared against each opponent."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from league.scoring.matches import Match


class HeadToHead(Struct, frozen=True):
    """The number of matches in which a player finished ahead of, level with and behind another."""

    ahead: int
    level: int
    behind: int


def head_to_head(player: str, matches: Iterable[Match]) -> dict[str, HeadToHead]:
    """The player's record against everybody they have met, in the order first met.

    Two players who both forfeit a match have not met in it.
    """
    counts: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for match in matches:
        own = next((finish for finish in match.finishes if finish.player == player), None)
        if own is None:
            continue
        position = own.position
        for other in match.finishes:
            if other is not own and not (own.forfeit and other.forfeit):
                theirs = other.position
                counts[other.player][(position >= theirs) + (position > theirs)] += 1
    return {opponent: HeadToHead(*count) for opponent, count in counts.items()}
