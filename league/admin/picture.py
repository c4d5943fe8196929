"""The whole season as one picture, drawn like a bracket, with a column for each round."""

from functools import partial
from typing import Any
from uuid import UUID

from django.urls import reverse

from league import clock
from league.admin.dates import round_dates
from league.admin.menus import MATCH_ACTIONS
from league.admin.subjects import Desk
from league.seasons.domain.state import Fixture
from league.seasons.domain.titles import round_title
from league.seasons.domain.wording import place_rows, side_by_side, side_in_words
from league.seasons.queries.bracket import BracketMatch, BracketRound, BracketSeat
from league.seasons.queries.fixtures import table_status
from league.web.leagues.bracket import Cell, Column, Picture, laid_out

MOST_TABLES, MOST_IN_ALL = 32, 400
"""The most tables in one column, and in the whole picture.

A larger season shows only the rounds nearest to the current one.
"""


def picture_of(desk: Desk, first: int | None) -> dict[str, Any]:
    """For `_picture.html`: the rounds of the league, and then any bracket."""
    state = desk.state
    bracket = laid_out(state, first, partial(_cell, desk))
    drawn = {column.round.number for each in bracket.get("pictures", ()) for column in each.columns}
    plain = [
        number
        for number, seating in enumerate(state.rounds, start=1)
        if number not in drawn
        and seating.stage not in (["league"] if state.settings.is_cup else ["final"])
    ]
    shown = _around_now(desk, plain)
    pictures = [_dated(desk, each) for each in bracket.get("pictures", ())]
    if shown:
        rounds = Picture("", [_column(desk, number) for number in shown])
        if not state.settings.is_cup:
            pictures = [rounds, *(each._replace(title="Finals") for each in pictures)]
        else:
            pictures.append(rounds._replace(title="Play-off"))
    is_cut = len(shown) < len(plain) or any(len(state.round(n).tables) > MOST_TABLES for n in shown)
    return bracket | {"pictures": pictures, "picture_is_cut": is_cut}


def _around_now(desk: Desk, numbers: list[int]) -> list[int]:
    tallest = max((len(desk.state.round(number).tables) for number in numbers), default=0)
    room = MOST_IN_ALL // min(max(tallest, 1), MOST_TABLES)
    begun = sum(map(desk.state.is_open, numbers))
    start = max(0, min(begun - room // 2, len(numbers) - room))
    return numbers[start : start + room]


def _dated(desk: Desk, picture: Picture) -> Picture:
    """Every column has a line for its dates if any has, so that the matches stay level."""
    dates = [round_dates(desk.state, column.round.number) for column in picture.columns]
    if not any(dates):
        return picture
    pairs = zip(picture.columns, dates, strict=True)
    return picture._replace(
        columns=[each._replace(dates=text or "No date yet") for each, text in pairs]
    )


def _column(desk: Desk, number: int) -> Column:
    state, seating = desk.state, desk.state.round(number)
    waiting_first = sorted(state.fixtures(number), key=lambda each: state.is_settled(each.id))
    fixtures = sorted(waiting_first[:MOST_TABLES], key=lambda each: each.number)
    matches = [_match(desk, each) for each in fixtures]
    cells = [
        _cell(desk, match)._replace(division=state.division_at(fixture.players))
        for fixture, match in zip(fixtures, matches, strict=True)
    ]
    byes = [desk.names[who] for who in seating.byes]
    heading = BracketRound(
        number, round_title(state, number), "main", len(matches), False, matches, byes
    )
    lines = "plain" if seating.seated else "plain unseated"
    away = [desk.names[who] for who in state.sitting_out(number) if who not in state.withdrawn]
    return Column(heading, cells, lines, round_dates(state, number), away)


def _match(desk: Desk, fixture: Fixture) -> BracketMatch:
    state, name = desk.state, desk.names.__getitem__
    result, status = state.results.get(fixture.id), table_status(state, fixture)
    sides = state.sides_at([name(state.sitter(fixture.round, who)) for who in fixture.players])
    seats = [BracketSeat([side_in_words(side)], "", None, None, "", None, None) for side in sides]
    if result and result.placings and status != "void":
        seats = [
            BracketSeat(
                players=[each.who],
                origin="",
                seed=None,
                place=None if each.status else each.place,
                status=each.status,
                score=each.score,
                through=(status == "finished" and each.place == 1 and not each.status) or None,
            )
            for each in side_by_side(place_rows(result.placings, name))
        ]
    return BracketMatch(
        str(fixture.id), fixture.number, fixture.number - 1, status, False, 0, seats
    )


def _cell(desk: Desk, box: BracketMatch) -> Cell:
    """Links each table to what the organiser most likely wants to do with it."""
    if box.id is None or box.status == "scheduled":
        return Cell(box)
    match = desk.match(UUID(box.id))
    if box.status == "playing" and not desk.takes_reports:
        return Cell(box, link=reverse("table", args=[box.id]), action="Watch")
    if not (action := next((each for each in MATCH_ACTIONS if each.applies(match)), None)):
        return Cell(box)
    link = action.link(match.url).url
    if box.status != "playing":
        return Cell(box, link=link)
    late = match.fixture and desk.state.overdue(match.fixture, clock.now())
    return Cell(box, link=link, action="Overdue" if late else "Enter result")
