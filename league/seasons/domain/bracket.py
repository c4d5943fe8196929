"""A cup, or a league's finals, as one picture: columns of matches that lead to the title."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from league.seasons.domain.formats import format_of
from league.seasons.domain.formats.cups.draw import Match, Section, Source
from league.seasons.domain.formats.cups.progress import Progress
from league.seasons.domain.formats.knockout import finals_shape
from league.seasons.domain.formats.leads import leads_at, leads_resting, positions_in
from league.seasons.domain.state import Fixture, SeasonState
from league.seasons.domain.titles import round_title
from league.words import ordinal


class Seat(NamedTuple):
    lead: str | None
    """The lead of the side in this seat, or None until a side has earned the seat."""
    origin: str = ""
    """How the seat is earned, such as `Winner of table 2`."""
    seed: int | None = None
    through: bool | None = None
    """Whether its side won or went on. None until that is known."""


class Box(NamedTuple):
    table: int
    fixture: Fixture | None
    """None until its round is seated."""
    seats: Sequence[Seat]
    going_on: int
    row: int


class Column(NamedTuple):
    round: int
    name: str
    section: Section
    rows: int
    boxes: Sequence[Box]
    leads_on: bool
    """Whether each winner goes to the match beside theirs in the section's next column."""
    byes: Sequence[str] = ()


def has_bracket(state: SeasonState) -> bool:
    return any(state.settings.is_cup or each.stage == "final" for each in state.rounds)


def bracket_of(state: SeasonState) -> list[Column]:
    if not has_bracket(state):
        return []
    return list(_of_cup(state)) if state.settings.is_cup else _of_finals(state)


def _of_cup(state: SeasonState) -> Iterator[Column]:
    progress = Progress(state)
    matches = progress.draw.matches
    shown = [n for n in range(len(matches)) if n in progress.fixtures or progress.is_needed(n)]
    shown.sort(key=lambda n: matches[n].section != "main")
    for (section, number), group in groupby(
        shown, lambda n: (matches[n].section, matches[n].round)
    ):
        numbers = list(group)
        first = matches[numbers[0]]
        boxes = [_cup_box(state, progress, each) for each in numbers]
        following = progress.leads_to(numbers[0], 0)
        beside = following is not None and matches[following].section == section
        leads_on = beside and state.settings.table_size == 2
        yield Column(number, first.name, section, first.rows, boxes, leads_on)


def _cup_box(state: SeasonState, progress: Progress, number: int) -> Box:
    match, table = progress.draw.matches[number], progress.draw.table_of(number)
    sides, outcome = progress.sides(number), progress.outcomes.get(number)
    seats = [
        Seat(
            lead,
            _origin(progress, source, match),
            progress.seeds.get(lead or ""),
            lead in outcome[: match.going_on] if outcome else None,
        )
        for lead, source in zip(sides, match.seats, strict=True)
    ]
    planned = match.round <= len(state.rounds) and state.round(match.round).stage == "league"
    seated = planned and state.round(match.round).seated
    fixture = state.fixture(match.round, table) if seated else None
    return Box(table, fixture, seats, match.going_on, match.row)


def _origin(progress: Progress, source: Source, later: Match) -> str:
    if source.match is None:
        return f"Seed {source.place + 1}"
    match = progress.draw.matches[source.match]
    table = f"table {progress.draw.table_of(source.match)}"
    crosses_over = (match.section == "losers") != (later.section == "losers")
    is_beside = match.round == later.round - 1 and not crosses_over
    where = table if is_beside else f"round {match.round}, {table}"
    if source.place and len(match.seats) > 2:
        return f"{ordinal(source.place + 1)} at {where}"
    return f"{'Loser' if source.place else 'Winner'} of {where}"


def _of_finals(state: SeasonState) -> list[Column]:
    """The columns of a league's finals.

    Each round of the finals is seeded afresh, so where a winner goes is known only once the next
    round is seated.
    """
    columns: list[Column] = []
    for number, sides in reversed(format_of(state.settings).finalists(state).items()):
        seating, after = state.round(number), columns[-1] if columns else None
        if seating.seated:
            boxes = [_finals_box(state, fixture, after) for fixture in state.fixtures(number)]
        else:
            is_first = not any(each.stage == "final" for each in state.rounds[: number - 1])
            boxes = list(_boxes_to_come(state, sides, is_first))
        byes = leads_resting(state, seating)
        column = Column(number, round_title(state, number), "main", len(boxes), boxes, False, byes)
        columns.append(_lined_up(column, after) if after else column)
    return columns[::-1]


def _finals_box(state: SeasonState, fixture: Fixture, after: Column | None) -> Box:
    sides, result = leads_at(state, fixture.players), state.results.get(fixture.id)
    seating = state.round(fixture.round)
    is_last = len(seating.tables) == 1 and not seating.byes
    going_on = 1 if is_last else state.settings.table_size // 2
    through: set[str | None] | None = None
    if after and after.boxes[0].fixture:
        through = {*after.byes, *(seat.lead for box in after.boxes for seat in box.seats)}
    elif result and result.status == "counted":
        positions = positions_in(state, result, sides)
        out = sorted(positions.values())[going_on:]
        # Sides that are tied for the last place that goes on are not yet marked as through.
        through = {who for who in sides if not out or positions[who] < out[0]}
    seats = [Seat(who, through=None if through is None else who in through) for who in sides]
    return Box(fixture.number, fixture, seats, going_on, fixture.number - 1)


def _boxes_to_come(state: SeasonState, sides: int, is_first: bool) -> Iterator[Box]:
    shape = finals_shape(state.settings, sides)
    going_on = 1 if len(shape.tables) == 1 and not shape.byes else state.settings.table_size // 2
    for row, table in enumerate(shape.tables):
        origins = (
            f"{ordinal(n + 1)} in the league" if is_first else "To be decided" for n in table
        )
        yield Box(row + 1, None, [Seat(None, origin) for origin in origins], going_on, row)


def _lined_up(column: Column, after: Column) -> Column:
    """Puts each match of two beside the seat that its winner took, if every winner took one."""
    if any(len(box.seats) != 2 for box in (*column.boxes, *after.boxes)):
        return column
    rows = {
        seat.lead: 2 * box.row + index
        for box in after.boxes
        for index, seat in enumerate(box.seats)
    }
    if after.rows == 1 and column.rows <= 2 and None in rows:
        return column._replace(leads_on=True)
    winners = [[seat.lead for seat in box.seats if seat.through] for box in column.boxes]
    if any(len(each) != 1 or each[0] not in rows for each in winners):
        return column
    boxes = [box._replace(row=rows[who]) for box, (who,) in zip(column.boxes, winners, strict=True)]
    return column._replace(
        rows=2 * after.rows, boxes=sorted(boxes, key=lambda box: box.row), leads_on=True, byes=()
    )
