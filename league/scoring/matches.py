"""A finished match, and the order in which its players came."""

import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from league.errors import Refusal

# The order of one match, by player: lower is ahead, equal is level.
Positions = dict[str, int]
# These two positions are behind every place.
UNPLACED = sys.maxsize - 1
FORFEITED = sys.maxsize


class Finish(Struct, frozen=True, gc=False):
    """How one player ended a match.

    A `place` of None is a DNF, DSQ or NC: the player took part, scores nothing, and is behind
    everybody placed. A forfeit scores nothing and is behind everybody, whatever its `place`.
    """

    player: str
    place: int | None
    score: Fraction | None = None
    forfeit: bool = False

    def __post_init__(self) -> None:
        if self.place is not None and not 1 <= self.place < UNPLACED:
            raise Refusal(f"Places count from 1, so {self.place} is not a place.")


class Match(Struct, frozen=True, gc=False):
    """In doubles, `sides` says who partnered whom. Partners have the same finish."""

    id: str
    finishes: tuple[Finish, ...]
    sides: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        if len(self.finishes) < 2:
            raise Refusal(f"A match needs at least 2 players, not {len(self.finishes)}.")
        if len({finish.player for finish in self.finishes}) < len(self.finishes):
            raise Refusal("A player cannot finish twice in one match.")
        if self.sides:
            self._check_sides()

    @property
    def side_size(self) -> int:
        return len(self.sides[0]) if self.sides else 1

    def positions(self) -> Positions:
        return {
            finish.player: FORFEITED if finish.forfeit else finish.place or UNPLACED
            for finish in self.finishes
        }

    def _check_sides(self) -> None:
        endings = {each.player: (each.place, each.score, each.forfeit) for each in self.finishes}
        if sorted(player for side in self.sides for player in side) != sorted(endings):
            raise Refusal("Every player of a match must be on exactly one of its sides.")
        if len(self.sides) < 2 or len(set(map(len, self.sides))) > 1:
            raise Refusal("A match needs at least 2 sides, all of the same size.")
        if any(len({endings[player] for player in side}) > 1 for side in self.sides):
            raise Refusal("Partners must have the same place and the same score.")


def without_partners(match: Match, player: str, positions: Positions) -> Positions:
    """The positions of one player and their opponents."""
    partners = next((side for side in match.sides if player in side), ())
    return {who: at for who, at in positions.items() if who == player or who not in partners}


def by_side(match: Match, positions: Positions) -> list[int]:
    """One position for each side."""
    return [positions[side[0]] for side in match.sides] or list(positions.values())


def competition_places(values: Sequence[int | Fraction | None]) -> tuple[int | None, ...]:
    """Each value's place, lower being better: 1, 2, 2, 3 gives 1, 2, 2, 4. None stays None."""
    places: dict[int | Fraction, int] = {}
    for place, value in enumerate(sorted(v for v in values if v is not None), 1):
        places.setdefault(value, place)
    return tuple(None if value is None else places[value] for value in values)


def places_from_hands(hands: Sequence[Mapping[str, int]]) -> tuple[Finish, ...]:
    """The result, best first, of a match reported as each player's place in each hand.

    A hand gives a point for each seat outlasted and half for each seat level. The best total
    wins, and is the finish's score. The last hand breaks ties; missing it is worse than losing it.
    """
    if not hands:
        raise Refusal("A match needs at least one hand.")
    totals: dict[str, Fraction] = {}
    for number, hand in enumerate(hands, 1):
        if len(hand) < 2:
            raise Refusal(f"Hand {number} needs at least 2 players, not {len(hand)}.")
        for player, place in hand.items():
            if place < 1:
                raise Refusal(f"Places count from 1, but hand {number} has a place of {place}.")
            halves = sum((other > place) + (other >= place) for other in hand.values()) - 1
            totals[player] = totals.get(player, 0) + Fraction(halves, 2)
    merit = {player: (-total, hands[-1].get(player, UNPLACED)) for player, total in totals.items()}
    best_first = sorted(merit.values())
    return tuple(
        Finish(player, best_first.index(merit[player]) + 1, totals[player])
        for player in sorted(merit, key=merit.__getitem__)
    )
