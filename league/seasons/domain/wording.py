"""Finishing orders and ties in words, the same in receipts and in the history."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from league.seasons.domain.events import Placing, TieLeftToSeeding
from league.seasons.domain.sides import closed_up
from league.seasons.domain.state import Adjustment
from league.typed.numbers import typed_number
from league.words import listed


class PlaceRow(msgspec.Struct, frozen=True, omit_defaults=True):
    """In doubles, partners have the same `side`, and share its place and its score.

    `points` is what the player earned by it. A cup, a final or an excused absence has none.
    """

    place: int | None
    player: str
    status: str
    score: str | None
    substitute: str | None
    side: int | None = None
    points: float | None = None

    def __str__(self) -> str:
        mark = f"{self.status}:" if self.status else f"{self.place}."
        return f"{mark} {self.who}"

    @property
    def who(self) -> str:
        return f"{self.player} (played by {self.substitute})" if self.substitute else self.player

    @property
    def in_full(self) -> str:
        return str(self) if self.score is None else f"{self} ({typed_number(self.score)})"


def place_rows(
    placings: Iterable[Placing],
    name: Callable[[str], str],
    points: Mapping[str, float] | None = None,
) -> list[PlaceRow]:
    rows = [
        PlaceRow(
            each.place,
            name(each.player),
            each.status,
            each.score,
            each.substitute and name(each.substitute),
            each.side,
            points.get(each.player) if points else None,
        )
        for each in closed_up(placings)
    ]
    return sorted(rows, key=lambda row: (bool(row.status), row.place or 0, row.side or 0))


def side_by_side(rows: Sequence[PlaceRow]) -> Sequence[PlaceRow]:
    """Joins partners' rows from `place_rows` into one row for each side."""
    if not rows or rows[0].side is None:
        return rows
    sides: dict[int | None, list[PlaceRow]] = {}
    for row in rows:
        sides.setdefault(row.side, []).append(row)
    joined = []
    for first, *others in sides.values():
        names = [r.who if r.status == first.status else f"{r.who} ({r.status})" for r in others]
        joined.append(replace(first, player=side_in_words([first.who, *names]), substitute=None))
    return joined


def side_in_words(names: Iterable[str]) -> str:
    return " + ".join(names)


def table_in_words(sides: Sequence[Sequence[str]]) -> str:
    """`Ann, Bo, Cy`, or in doubles `Ann + Bo v Cy + Di`."""
    between = " v " if any(len(side) > 1 for side in sides) else ", "
    return between.join(map(side_in_words, sides))


def order_in_words(placings: Iterable[Placing], name: Callable[[str], str]) -> str:
    return "  ".join(row.in_full for row in side_by_side(place_rows(placings, name)))


def adjustment_in_words(given: Adjustment, name: Callable[[str], str]) -> str:
    """Such as `the penalty of 5 points for Ann`."""
    return f"the {bonus_or_penalty(given.points)} for {name(given.player)}"


def bonus_or_penalty(points: str) -> str:
    """Such as `penalty of 5 points`."""
    kind, size = "penalty" if points.startswith("-") else "bonus", points.lstrip("-")
    return f"{kind} of {typed_number(size)} {'point' if size == '1' else 'points'}"


def tie_in_words(tie: TieLeftToSeeding, name: Callable[[str], str]) -> str:
    level, through = (listed([*map(name, each)]) for each in (tie.through + tie.out, tie.through))
    return (
        f"{level} were level for a place in round {tie.round}, and no play-off parted them. "
        f"{through} went through by {tie.settled_by}."
    )


def teams_in_words(
    teams: Mapping[str, str | None], name: Callable[[str], str], team_name: Callable[[str], str]
) -> str:
    members: dict[str | None, list[str]] = {}
    for player, team in teams.items():
        members.setdefault(team, []).append(name(player))
    parts = (
        f"{listed(sorted(names))} in {team_name(team) if team else 'no team'}"
        for team, names in members.items()
    )
    return f"Put {'; '.join(sorted(parts))}"
