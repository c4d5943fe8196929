"""A season's bracket, with names and results, as people see it."""

from collections.abc import Mapping, Sequence

import msgspec

from league.members.players import names_in
from league.seasons.domain.bracket import Box, Seat, bracket_of
from league.seasons.domain.formats.cups.draw import Section
from league.seasons.domain.sides import closed_up
from league.seasons.domain.state import SeasonState
from league.seasons.queries.fixtures import table_status
from league.typed.numbers import typed_number


class BracketSeat(msgspec.Struct, frozen=True):
    """A seat has no `players` until a side has earned it. `origin` says how it is earned."""

    players: Sequence[str]
    origin: str
    seed: int | None
    place: int | None
    status: str
    score: str | None
    through: bool | None

    def __str__(self) -> str:
        notes = ", ".join(filter(None, [self.mark, "through" if self.through else ""]))
        return f"{self.name} ({notes})" if notes else self.name or self.origin

    @property
    def name(self) -> str:
        return " + ".join(self.players)

    @property
    def mark(self) -> str:
        """What is shown beside the name: a score, or why there is none."""
        if self.status:
            return {"forfeit": "F", "excused": "away"}.get(self.status, self.status)
        return typed_number(self.score) if self.score is not None else ""


class BracketMatch(msgspec.Struct, frozen=True):
    """A match has no `id` until its round is seated. Its best `going_on` seats go on."""

    id: str | None
    table: int
    row: int
    status: str
    has_replay: bool
    going_on: int
    seats: Sequence[BracketSeat]


class BracketRound(msgspec.Struct, frozen=True):
    """One column of the picture. Its matches stand in `rows` rows, counted from 0.

    With `leads_on`, each winner goes to the match beside theirs in the section's next column.
    """

    number: int
    name: str
    section: Section
    rows: int
    leads_on: bool
    matches: Sequence[BracketMatch]
    byes: Sequence[str]


def bracket_rounds(
    state: SeasonState, names: Mapping[str, str] | None = None
) -> list[BracketRound]:
    """The bracket's columns. A preview passes `names`, since its new players are not yet saved."""
    names = names or names_in(state.league)
    return [
        BracketRound(
            number=column.round,
            name=column.name,
            section=column.section,
            rows=column.rows,
            leads_on=column.leads_on,
            matches=[_match(state, box, names) for box in column.boxes],
            byes=[names[who] for lead in column.byes for who in state.playing_side(lead)],
        )
        for column in bracket_of(state)
    ]


def _match(state: SeasonState, box: Box, names: Mapping[str, str]) -> BracketMatch:
    result = state.results.get(box.fixture.id) if box.fixture else None
    return BracketMatch(
        id=str(box.fixture.id) if box.fixture else None,
        table=box.table,
        row=box.row,
        status=table_status(state, box.fixture) if box.fixture else "unseated",
        has_replay=bool(result and result.online),
        going_on=box.going_on,
        seats=[_seat(state, box, seat, names) for seat in box.seats],
    )


def _seat(state: SeasonState, box: Box, seat: Seat, names: Mapping[str, str]) -> BracketSeat:
    result = state.results.get(box.fixture.id) if box.fixture else None
    placings = closed_up(result.placings) if result and result.status != "void" else ()
    own = next(
        (each for each in placings if state.side(state.known_as(each.player))[0] == seat.lead), None
    )
    return BracketSeat(
        players=[names[who] for who in state.playing_side(seat.lead)] if seat.lead else [],
        origin=seat.origin,
        seed=seat.seed,
        place=own.place if own and not own.status else None,
        status=own.status if own else "",
        score=own.score if own else None,
        through=seat.through,
    )
