"""A season's bracket, laid out for a page and for the office TV."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from msgspec.structs import replace

from league.seasons.domain.state import SeasonState
from league.seasons.queries.agenda import sits_at
from league.seasons.queries.bracket import BracketMatch, BracketRound, bracket_rounds
from league.web.errors import shows_refusals
from league.web.leagues.queries import number
from league.web.leagues.visits import SeasonVisit, visit_season

_PAGE_ROWS = 16
_TV_SEATS, _TV_COLUMNS = 16, 5


class Cell(NamedTuple):
    match: BracketMatch
    own: bool = False
    link: str = ""
    action: str = ""
    joined: bool = False
    """Whether a line comes in from the column before."""
    division: int | None = None


class Column(NamedTuple):
    round: BracketRound
    cells: Sequence[Cell | None]
    """None is the gap that a bye leaves."""
    lines: str
    """How its winners are joined to the next column: `pairs`, `straight` or not at all."""
    dates: str = ""
    away: Sequence[str] = ()


class Picture(NamedTuple):
    title: str
    columns: Sequence[Column]


@shows_refusals
def bracket(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_season(request, slug=slug)
    return visit.render("bracket", **on_a_page(visit))


def on_a_page(visit: SeasonVisit) -> dict[str, Any]:
    return laid_out(visit.state, number(visit.request, "from"), lambda m: _cell(visit, m))


def laid_out(
    state: SeasonState, first: int | None, cell: Callable[[BracketMatch], Cell]
) -> dict[str, Any]:
    """The bracket's pictures, from round `first`.

    By default a large cup starts at the round being played, or at the first that fits on one
    screen.
    """
    if not (rounds := bracket_rounds(state)):
        return {}
    first = min(first or _first_shown(state, rounds, _PAGE_ROWS), rounds[-1].number)
    shown = [each for each in rounds if each.number >= first]
    starts = [each for each in rounds if each.section == "main" and each.rows > 2]
    return {
        "pictures": [_picture(*each, cell) for each in _sections(shown)],
        "first_shown": first,
        "starts": starts if len(starts) > 1 else [],
    }


def on_the_tv(state: SeasonState) -> list[Picture]:
    """Nobody can scroll a TV, so a bracket that is too tall is cut into parts."""
    pictures = []
    most = max(1, _TV_SEATS // state.settings.table_size)
    for title, section in _sections(bracket_rounds(state)):
        first = _first_shown(state, section, most)
        while len(rounds := [each for each in section if each.number >= first]) > _TV_COLUMNS:
            if first >= len(state.opened):
                break
            first += 1
        count = -(-rounds[0].rows // most)
        for index in range(count):
            parts = [_part(each, index, count) for each in rounds if each.rows >= count]
            name = " · ".join(filter(None, [title, f"Part {index + 1} of {count}" * (count > 1)]))
            if parts[0].matches:
                pictures.append(_picture(name, parts[:_TV_COLUMNS], Cell))
    return pictures


def _first_shown(state: SeasonState, rounds: Sequence[BracketRound], most: int) -> int:
    fits = next(each.number for each in rounds if each.rows <= most)
    return min(fits, max(len(state.opened), 1))


def _sections(rounds: Sequence[BracketRound]) -> Iterator[tuple[str, list[BracketRound]]]:
    losers = [each for each in rounds if each.section == "losers"]
    if main := [each for each in rounds if each.section != "losers"]:
        yield "Winners’ bracket" if losers else "", main
    if losers:
        yield "Losers’ bracket", losers


def _part(whole: BracketRound, index: int, count: int) -> BracketRound:
    top, bottom = (whole.rows * edge // count for edge in (index, index + 1))
    matches = [replace(m, row=m.row - top) for m in whole.matches if top <= m.row < bottom]
    return replace(whole, rows=bottom - top, matches=matches)


def _picture(
    title: str, rounds: Sequence[BracketRound], cell: Callable[[BracketMatch], Cell]
) -> Picture:
    columns: list[Column] = []
    joined: set[int] = set()
    for each, following in zip(rounds, [*rounds[1:], None], strict=True):
        cells = {m.row: cell(m)._replace(joined=m.row in joined) for m in each.matches}
        lines, joined = "", set()
        if each.leads_on and following:
            lines = "straight" if following.rows == each.rows else "pairs"
            joined = {row // 2 if lines == "pairs" else row for row in cells}
        columns.append(Column(each, [cells.get(row) for row in range(each.rows)], lines))
    return Picture(title, columns)


def _cell(visit: SeasonVisit, match: BracketMatch) -> Cell:
    """Links each match to what the visitor most likely wants to do with it."""
    if match.id is None:
        return Cell(match)
    state = visit.state
    own = sits_at(state, state.find_fixture(UUID(match.id)), [visit.player_id])
    if match.has_replay:
        return Cell(match, own, reverse("replay", args=[match.id, 1]), "Replay")
    if match.status == "playing":
        if visit.may_report and (own or visit.organiser):
            form = reverse("report", args=[visit.season.slug])
            return Cell(match, own, f"{form}?table={match.id}", "Report")
        if state.settings.play != "in-person":
            return Cell(match, own, reverse("table", args=[match.id]), "Play" if own else "Watch")
    return Cell(match, own, reverse("match", args=[match.id]))
