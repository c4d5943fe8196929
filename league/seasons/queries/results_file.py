"""A season's results as a table that, imported elsewhere, gives the same standings and ratings."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from league.members.players import names_in
from league.seasons.domain.formats import format_of
from league.seasons.domain.state import SeasonState
from league.seasons.queries.results import labels_of
from league.typed.moments import iso


class Line(NamedTuple):
    match: str
    date: str | None
    player: str
    place: int | str | None
    score: Fraction | None = None
    round: int | None = None
    counts_as: str = "league"
    played_by: str | None = None
    stand_in_place: int | None = None
    side: int | None = None


COLUMNS = Line._fields


class _Round(NamedTuple):
    number: int | None
    counts_as: str = "league"
    byes: tuple[str, ...] = ()


def result_lines(state: SeasonState) -> Iterator[Line]:
    """Each match that counts, each bye that scores or leads on, and each bonus or penalty.

    Then whoever withdrew, or has yet to play.
    """
    names, zone = names_in(state.league), state.settings.zone
    results = format_of(state.settings).with_byes(state, state.counted())
    labels, finals = labels_of(state, results), _rounds_of_finals(state)
    begun: set[_Round] = set()
    for result in results:
        within = finals.get(str(result.id), _Round(result.round))
        label, date = labels.get(result.id, str(result.id)), iso(result.played_at, zone)
        for each in sorted(result.placings, key=lambda each: (bool(each.status), each.place or 0)):
            yield Line(
                label,
                date,
                names[each.player],
                "bye" if result.is_bye else each.status or each.place,
                Fraction(each.score) if each.score else None,
                within.number,
                within.counts_as,
                each.substitute and names[each.substitute],
                each.place if each.status else None,
                each.side,
            )
        for who in () if within in begun else within.byes:
            label = f"bye {within.number} {who}"
            yield Line(label, date, names[who], "bye", None, within.number, within.counts_as)
        begun.add(within)
    for number, bonus in enumerate(state.adjustments, start=1):
        label, date = f"bonus {number}", iso(bonus.counts_from, zone)
        yield Line(label, date, names[bonus.player], "bonus", Fraction(bonus.points))
    played = {state.known_as(each.player) for result in results for each in result.placings}
    for number, who in enumerate(state.entrants, start=1):
        if who in state.withdrawn or who not in played:
            kind = "withdrew" if who in state.withdrawn else "entered"
            yield Line(f"entrant {number} of {state.id}", None, names[who], kind)


def _rounds_of_finals(state: SeasonState) -> dict[str, _Round]:
    """By match id, its round of the finals or play-off. One still in play is `unfinished`."""
    found: dict[str, _Round] = {}
    for each in state.imported_finals.values():
        within = _Round(each.round, each.stage if each.finished else "unfinished", each.byes)
        found |= dict.fromkeys(each.matches, within)
    for number, seating in enumerate(state.rounds, start=1):
        if seating.stage != "league":
            counts_as = seating.stage if state.round_is_settled(number) else "unfinished"
            within = _Round(number, counts_as, seating.byes)
            found |= {str(fixture.id): within for fixture in state.fixtures(number)}
    return found
