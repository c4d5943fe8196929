"""How an online table ended, as every page tells it."""

from typing import NamedTuple

from msgspec.structs import replace

from league.seasons.domain.events import Placing
from league.seasons.domain.sides import closed_up, finish_of, sides_in
from league.seasons.loading import load
from league.seasons.models import Result
from league.tables.domain.state import TableState


class Finish(NamedTuple):
    seats: tuple[int, ...]
    """One seat or, in doubles, the seats of a side."""
    place: int | None
    status: str
    """Why there is no place, such as `forfeit`."""
    score: str | None


def result_of(table: TableState) -> list[Finish]:
    """Best first. At a season's table it is the season's result, with any correction.

    It is empty until the match has ended, and once the season has struck it out.
    """
    if table.status != "finished":
        return []
    players, placings = _in_season(table) or _by_the_cards(table)
    finishes = []
    for side in sides_in(closed_up(placings)):
        seats = tuple(players.index(each.player) for each in side if each.player in players)
        finish = finish_of(side)
        if seats:
            place = None if finish.status else finish.place
            finishes.append(Finish(seats, place, finish.status, finish.score))
    return sorted(finishes, key=lambda each: (each.place is None, each.place or 0))


def _in_season(table: TableState) -> tuple[list[str], list[Placing]] | None:
    recorded = table.opened.season and Result.objects.filter(id=table.id).first()
    if not recorded:
        return None
    state = load(recorded.season_id)
    result = state.results[table.id]
    placings = [] if result.status == "void" else list(result.placings)
    if result.round is not None:
        return list(state.find_fixture(table.id).players), placings
    players = [state.known_as(seat.player) for seat in table.seats]
    return players, [replace(each, player=state.known_as(each.player)) for each in placings]


def _by_the_cards(table: TableState) -> tuple[list[str], list[Placing]]:
    """The outcome by the game's rules. It is by seat, since a player who rejoined has had two."""
    outcome = table.game.outcome(table.match)
    assert outcome is not None
    seats = [str(seat) for seat in range(len(table.seats))]
    return seats, [
        Placing(seats[seat], place, "forfeit")
        if seat in table.absent
        else Placing(seats[seat], place, score=str(score))
        for seat, (place, score) in enumerate(zip(outcome.places, outcome.scores, strict=True))
    ]
