"""The one reader of a finishing order, whichever way it came in."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from league.errors import Refusal
from league.scoring import competition_places, places_from_hands
from league.seasons.domain.events import Placing, Status
from league.seasons.domain.sides import finish_of, sides_in
from league.seasons.domain.state import Fixture, Result, SeasonState
from league.typed.numbers import parse_number, typed_number

UNPLACED: dict[Status, str] = {
    "DNF": "Did not finish",
    "DSQ": "Disqualified",
    "NC": "Not classified",
    "forfeit": "Forfeit",
    "excused": "Excused",
}
"""What a player can have instead of a place."""
_WITH = "+"

Hand = Sequence[tuple[str, int]]
"""Each player of one hand, with their place in it."""


class Line(NamedTuple):
    """What was entered for one player or, with a `side_key` as its `player`, for a whole side."""

    player: str
    place: int | None = None
    status: Status = ""
    score: str = ""
    side: int | None = None
    """Where partners have a line each, a number that they share."""

    @classmethod
    def marked(cls, player: str, mark: str, score: str = "") -> "Line":
        """A line from a form, where one list offers both the places and the statuses."""
        status = next((each for each in UNPLACED if each == mark), None)
        return cls(player, int(mark) if mark.isdecimal() else None, status or "", score)

    @property
    def mark(self) -> str:
        return self.status or str(self.place or "")


def side_key(players: Iterable[str]) -> str:
    """One string for a side, to use wherever a player goes. For a lone player it is their id."""
    return _WITH.join(players)


def players_in(key: str) -> list[str]:
    return key.split(_WITH)


def read_order(
    lines: Sequence[Line], hands: Sequence[Hand] = (), *, lowest_wins: bool = False
) -> list[Placing]:
    """By the hands if there are any, else by the places, else by the scores.

    A status holds for the whole match, whatever place goes with it.
    """
    placings = [
        Placing(
            line.player,
            None if line.status else line.place,
            line.status,
            str(parse_number(line.score)) if line.score else None,
            side=line.side,
        )
        for line in lines
    ]
    if hands:
        placings = _by_hands(placings, hands, lowest_wins)
    elif all(each.place is None for each in placings):
        placings = _by_scores(placings, lowest_wins)
    return _one_for_each_player(placings)


def known_lines(state: SeasonState, fixture: Fixture | None, result: Result | None) -> list[Line]:
    """To fill in a form: a line for each side at the table, or in the result."""
    sides = sides_in(result.placings) if result else []
    lines = [
        Line(
            side_key(state.known_as(partner.player) for partner in side),
            each.place,
            each.status,
            typed_number(each.score) if each.score else "",
        )
        for side, each in zip(sides, without_absent_places([*map(finish_of, sides)]), strict=True)
    ]
    if fixture is None:
        return lines
    if not lines:
        lines = [Line(who, status="excused") for who in state.excused_at(fixture)]
    known = {who: line for line in lines for who in players_in(line.player)}
    return [
        known.get(side[0], Line(""))._replace(player=side_key(side))
        for side in state.sides_at(fixture.players)
    ]


def read_mended(
    lines: Sequence[Line], shown: Sequence[Line], *, lowest_wins: bool = False
) -> list[Placing]:
    """Reads an edited form, whose fields first held `shown`.

    If the places matched the old scores and were left alone, they follow the new scores.
    """

    def read(given: Sequence[Line], *, places: bool) -> list[Placing]:
        kept = given if places else [line._replace(place=None) for line in given]
        return read_order(kept, lowest_wins=lowest_wins)

    untouched = {each[:3] for each in lines} == {each[:3] for each in shown}
    scored = all(each.score or each.status for each in lines)
    followed = untouched and scored and read(shown, places=True) == read(shown, places=False)
    return read(lines, places=not followed)


def without_absent_places(placings: Sequence[Placing]) -> list[Placing]:
    """Renumbers the places without the absentees, whose stand-ins are given places online."""
    places = competition_places([None if each.status else each.place for each in placings])
    return [replace(each, place=place) for each, place in zip(placings, places, strict=True)]


def contradiction(
    placings: Sequence[Placing], lowest_wins: bool = False
) -> tuple[Placing, Placing] | None:
    """A player who is placed ahead of another with a better score, and that other."""
    scored = [each for each in placings if each.place and each.score and not each.status]
    for ahead, behind in combinations(sorted(scored, key=lambda each: each.place or 0), 2):
        if ahead.place != behind.place and _merit(ahead, lowest_wins) < _merit(behind, lowest_wins):
            return ahead, behind
    return None


def _merit(placing: Placing, lowest_wins: bool) -> Fraction:
    score = Fraction(placing.score or 0)
    return -score if lowest_wins else score


def _one_for_each_player(placings: Sequence[Placing]) -> list[Placing]:
    unused = 1 + max((each.side or 0 for each in placings), default=0)
    return [
        each if who == each.player else replace(each, player=who, side=number)
        for number, each in enumerate(placings, start=unused)
        for who in players_in(each.player)
    ]


def _by_scores(placings: Sequence[Placing], lowest_wins: bool) -> list[Placing]:
    scores = [-_merit(p, lowest_wins) if p.score and not p.status else None for p in placings]
    places = competition_places(scores)
    return [replace(each, place=place) for each, place in zip(placings, places, strict=True)]


def _by_hands(
    placings: Sequence[Placing], hands: Sequence[Hand], lowest_wins: bool
) -> list[Placing]:
    if any(each.place or each.score for each in placings if not each.status):
        raise Refusal(
            "Give the match's places and scores, or each hand's order, but not both.",
            "order-and-hands",
            "places",
        )
    for number, hand in enumerate(hands, start=1):
        if len(dict(hand)) < len(hand):
            raise Refusal(
                f"A player is in hand {number} twice.", "named-twice", f"hands[{number - 1}]"
            )
    unplaced = {each.player for each in placings if each.status}
    finishes = places_from_hands(
        [{who: place for who, place in hand if who not in unplaced} for hand in hands]
    )
    # A higher total for the hands is better, so it cannot be the score where the lowest wins.
    placed = [
        Placing(each.player, each.place, score=None if lowest_wins else str(each.score))
        for each in finishes
    ]
    played = {each.player for each in placed}
    return placed + [each for each in placings if each.player not in played]
