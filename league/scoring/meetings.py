"""How a player has fared against each opponent."""

from collections import defaultdict
from collections.abc import Container, Iterable

from msgspec import Struct

from league.scoring.matches import FORFEITED, Match, Positions, without_partners


class HeadToHead(Struct, frozen=True):
    """The number of matches in which a player finished ahead of, level with and behind another."""

    ahead: int
    level: int
    behind: int


def head_to_head(player: str, matches: Iterable[Match]) -> dict[str, HeadToHead]:
    """The player's record against everybody they have met, in the order first met."""
    orders = (
        without_partners(match, player, positions) if match.sides else positions
        for match in matches
        if player in (positions := match.positions())
    )
    return meetings(player, orders)


def meetings(
    player: str, orders: Iterable[Positions], among: Container[str] | None = None
) -> dict[str, HeadToHead]:
    """The record in the player's own matches. Two who both forfeit one have not met in it."""
    counts: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for positions in orders:
        for other in positions:
            if (among is None or other in among) and other != player:
                own, theirs = positions[player], positions[other]
                if not own == theirs == FORFEITED:
                    counts[other][(own >= theirs) + (own > theirs)] += 1
    return {opponent: HeadToHead(*count) for opponent, count in counts.items()}
