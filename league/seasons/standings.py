"""The standings as people see them, the same in commands, pages, the admin and the API."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from uuid import UUID

import msgspec

from league.members.players import names_in
from league.scoring import Line, Standing, attendance_is_uneven
from league.seasons.evolution import load
from league.seasons.models import Season, Summary
from league.seasons.ranking import ranking
from league.seasons.ratings import rating_at, rating_history
from league.seasons.state import SeasonState

COLUMNS = ("rank", "player", "played", "wins", "points", "rating", "decided_by")


class Row(msgspec.Struct, frozen=True):
    rank: int
    player: str
    played: int
    wins: int
    points: float
    rating: int
    decided_by: str | None
    form: Sequence[str]
    """The last five places, oldest first: F is a forfeit, and - a match not finished."""
    streak: int
    forfeits: int
    qualified: bool
    withdrawn: bool
    player_id: str

    @property
    def note(self) -> str:
        notes = {
            "withdrew": self.withdrawn,
            "too few matches": not self.qualified,
            f"forfeits: {self.forfeits}": self.forfeits,
        }
        return ", ".join(text for text, applies in notes.items() if applies)


def standings(season: Season, as_of: int | None = None) -> list[Row]:
    state, table = ranked(season, as_of)
    names = names_in(season.league_id)
    ratings = rating_history(season.league_id, state.settings.game)
    return [
        Row(
            rank=each.rank,
            player=names[each.player],
            played=each.played,
            wins=each.wins,
            points=shown(each.points),
            rating=rating_at(ratings, each.player, as_of),
            decided_by=each.decided_by,
            form=[place_mark(line) for line in each.form],
            streak=each.streak,
            forfeits=each.forfeits,
            qualified=each.qualified,
            withdrawn=each.player in state.withdrawn,
            player_id=each.player,
        )
        for each in table
    ]


def ranked(season: Season, as_of: int | None = None) -> tuple[SeasonState, Sequence[Standing]]:
    """The exact ranking, remembered until the season's projections change."""
    stamp = Summary.objects.values_list("stamp", flat=True).get(season=season)
    return _ranked(season.id, stamp, as_of)


def advice(season: Season) -> str:
    state, table = ranked(season)
    playing = [each for each in table if each.player not in state.withdrawn]
    if state.settings.rank_by == "total" and not state.closed and attendance_is_uneven(playing):
        return "Attendance is uneven. Ranking by average, with a minimum attendance, may be fairer."
    return ""


def shown(points: Fraction) -> float:
    """The only place where points are rounded."""
    return float(round(points, 4))


def place_mark(line: Line) -> str:
    return "F" if line.forfeit else str(line.place or "-")


@lru_cache(maxsize=32)
def _ranked(season: UUID, stamp: UUID, as_of: int | None) -> tuple[SeasonState, list[Standing]]:
    state = load(season)
    return state, ranking(state, as_of)
