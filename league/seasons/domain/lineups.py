"""Checks a finishing order against the table, or the ladder, at which it was played."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from league.errors import Refusal
from league.members.house import HOUSE_NAMES
from league.scoring import competition_places
from league.seasons.domain.events import Placing
from league.seasons.domain.facts import Facts
from league.seasons.domain.orders import without_absent_places
from league.seasons.domain.sides import sides_in
from league.seasons.domain.state import Fixture, Result, SeasonState


class Lineup(NamedTuple):
    """The seats of a match: each entrant, with who sat there."""

    sitters: Mapping[str, str]
    excused: frozenset[str] = frozenset()

    @classmethod
    def of(cls, state: SeasonState, fixture: Fixture) -> "Lineup":
        return cls(
            {player: state.sitter(fixture.round, player) for player in fixture.players},
            frozenset(state.excused_at(fixture)),
        )

    def entrant(self, player: str) -> str | None:
        """Whose seat it is, whether the entrant or their substitute is named."""
        return next((who for who, sitter in self.sitters.items() if player in (who, sitter)), None)

    def holds(self, players: Iterable[str]) -> bool:
        return all(map(self.entrant, players))

    def missing(self, players: Iterable[str]) -> list[str]:
        """The entrants who were expected, and are not among the players."""
        accounted = {*map(self.entrant, players), *self.excused, *HOUSE_NAMES}
        return [who for who in self.sitters if who not in accounted]

    def fits(self, players: Sequence[str]) -> bool:
        return self.holds(players) and not self.missing(players)

    def complete(self, placings: Sequence[Placing], facts: Facts) -> tuple[Placing, ...]:
        """The placings by entrant, with substitutes noted and the excused added."""
        seated = []
        for each in placings:
            if (who := self.entrant(each.player)) is None:
                raise Refusal(f"{facts.name(each.player)} had no seat at this table.", "no-seat")
            substitute = self.sitters[who] if self.sitters[who] != who else None
            seated.append(replace(each, player=who, substitute=each.substitute or substitute))
        _require_each_once(seated, facts)
        listed = [each.player for each in seated]
        if missing := self.missing(listed):
            raise Refusal(
                f"The result leaves out {facts.names(missing)}. Give each a place, or mark a "
                "forfeit or an excused absence.",
                "player-left-out",
            )
        away = (who for who in self.sitters if who in self.excused and who not in listed)
        return tidy([*seated, *(Placing(who, None, "excused") for who in away)], facts)


def tidy(placings: Sequence[Placing], facts: Facts) -> tuple[Placing, ...]:
    """Placings in finishing order, with places counted as 1, 2, 2, 4."""
    _require_each_once(placings, facts)
    if unplaced := [p.player for p in placings if not p.status and (p.place or 0) < 1]:
        raise Refusal(
            f"Give a place to {facts.names(unplaced)}, counted from 1, or mark a forfeit or an "
            "excused absence. For the places to follow the scores, everybody needs a score.",
            "no-place",
        )
    if not 2 <= len(placings) <= 30:
        raise Refusal(f"A match has 2 to 30 players, not {len(placings)}.", "match-size")
    places = competition_places([each.place for each in placings])
    tidied = [replace(each, place=place) for each, place in zip(placings, places, strict=True)]
    return tuple(sorted(tidied, key=lambda each: each.place or len(tidied) + 1))


def _require_each_once(placings: Sequence[Placing], facts: Facts) -> None:
    people = [who for each in placings for who in {each.player, each.substitute} if who]
    if len(set(people)) < len(people):
        twice = next(who for who in people if people.count(who) > 1)
        sides = {each.side for each in placings if each.player == twice}
        where = "on both sides" if len(sides) > 1 else "in the result twice"
        raise Refusal(f"{facts.name(twice)} is {where}.", "named-twice")


def require_entrants(entrants: Collection[str], placings: Iterable[Placing], facts: Facts) -> None:
    players = (each.player for each in placings if each.player not in HOUSE_NAMES)
    if outsiders := [who for who in players if who not in entrants]:
        raise Refusal(f"Not in the season: {facts.names(outsiders)}.", "not-in-season")


def players_of(state: SeasonState, placings: Iterable[Placing]) -> frozenset[str]:
    return frozenset(state.known_as(each.player) for each in placings)


def agrees(state: SeasonState, placings: Sequence[Placing], result: Result) -> bool:
    """Whether the placings match the result. They may leave out players or scores."""
    recorded = {
        who: each
        for each in without_absent_places(result.placings)
        for who in state.people_in([each])
    }
    for side in sides_in(placings):
        if len({recorded[each.player].side for each in side if each.player in recorded}) > 1:
            return False
    return all(
        (old := recorded.get(new.player)) is not None
        and (new.place, new.status) == (old.place, old.status)
        and new.score in (None, old.score)
        for new in without_absent_places(placings)
    )
