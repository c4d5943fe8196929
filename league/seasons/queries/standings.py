"""The standings as people see them, the same in commands, pages, the admin and the API."""

from collections.abc import Container, Sequence
from fractions import Fraction
from itertools import groupby
from uuid import UUID

import msgspec
from msgspec.structs import replace

from league.members.players import names_in
from league.scoring import Line, Standing, attendance_is_uneven
from league.scoring.scores import Scores, scores_for_and_against
from league.seasons.domain.divisions import Going, going
from league.seasons.domain.explaining import Reason, level_at_the_line, reasons_for
from league.seasons.domain.matches import for_standings
from league.seasons.domain.reach import Reach, ranks_in_reach, reach_in_words
from league.seasons.domain.standing import ranking, reached
from league.seasons.domain.state import SeasonState
from league.seasons.loading import load
from league.seasons.models import Season, Summary
from league.seasons.queries.leavers import withdrawn_by
from league.seasons.queries.ratings import rating_at, rating_history
from league.seasons.queries.remembering import remembered
from league.seasons.queries.team_names import teams_by_player
from league.words import ordinal

COLUMNS = ("rank", "player", "played", "wins", "points", "rating", "decided_by")


_OUTCOME_COLUMNS = ("draws", "losses", "score_for", "score_against", "score_difference")


class Row(msgspec.Struct, frozen=True, gc=False):
    """Scores for and against are null unless the season has outcome points or ranks by them."""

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
    draws: int
    losses: int
    outcomes: Sequence[str]
    """The form as W, D, L and F."""
    score_for: float | None = None
    score_against: float | None = None
    score_difference: float | None = None
    team: str | None = None
    reached: str | None = None
    """In a cup, how far the player got, such as `Semi-finals`, `Winner` or `Still in`."""
    tiebreak: str | None = None
    """The tie-break that placed the row among others on the same points, with its figures."""
    best_rank: int | None = None
    worst_rank: int | None = None
    """In the last rounds, the worst rank still possible after the planned rounds, before finals."""
    division: int | None = None
    """1 is the highest. The rows go division by division, and `rank` is within one."""
    going: Going | None = None
    """Whether the player holds a promotion or a relegation place."""

    @property
    def in_reach(self) -> str:
        ranks = dict.fromkeys(filter(None, [self.best_rank, self.worst_rank]))
        return " to ".join(map(ordinal, ranks))

    @property
    def recent(self) -> str:
        """The form as it is shown: outcomes in a table that has them, and otherwise places."""
        return " ".join(self.form if self.score_for is None else self.outcomes)

    @property
    def note(self) -> str:
        notes = {
            "withdrew": self.withdrawn,
            "too few matches": not self.qualified,
            f"forfeits: {self.forfeits}": self.forfeits,
        }
        return ", ".join(text for text, applies in notes.items() if applies)


def standings(
    season: Season, as_of: int | None = None, only: Container[str] | None = None
) -> list[Row]:
    """Every row, or `only` those of some players.

    Names and ratings can change while the season does not, so they are filled in each time.
    """
    state, _, rows, reasons = _ranked(season.id, stamp_of(season), as_of)
    rows = [row for row in rows if only is None or row.player_id in only]
    rivals = (
        who for row in rows if row.player_id in reasons for who in reasons[row.player_id].rival
    )
    names = names_in(season.league_id, {*rivals, *(row.player_id for row in rows)})
    ratings = rating_history(season.league_id, state.settings.played)
    teams = teams_by_player(state)
    return [
        replace(
            row,
            player=names[row.player_id],
            rating=rating_at(ratings, row.player_id, as_of),
            team=teams.get(row.player_id),
            tiebreak=reasons[row.player_id].told(names) if row.player_id in reasons else None,
        )
        for row in rows
    ]


def nameless_rows(season: Season, as_of: int | None = None) -> Sequence[Row]:
    """Rows without names, ratings, teams or tie-breaks: a cheap way to choose which to show."""
    return _ranked(season.id, stamp_of(season), as_of)[2]


def columns_of(state: SeasonState) -> tuple[str, ...]:
    """The columns of a standings file. Those that only some seasons have come last."""
    outcomes = _OUTCOME_COLUMNS if state.settings.shows_outcomes else ()
    others = {"team": state.teams, "reached": state.settings.is_cup, "division": state.divisions}
    return (*COLUMNS, *outcomes, *(name for name, applies in others.items() if applies))


def ranked(season: Season, as_of: int | None = None) -> tuple[SeasonState, Sequence[Standing]]:
    """The exact ranking, remembered until the season's projections change."""
    return ranked_at(season.id, stamp_of(season), as_of)


def ranked_at(
    season: UUID, stamp: UUID, as_of: int | None = None
) -> tuple[SeasonState, Sequence[Standing]]:
    """Like `ranked`, for a caller that already has the season's stamp."""
    return _ranked(season, stamp, as_of)[:2]


def stamp_of(season: Season) -> UUID:
    return Summary.objects.values_list("stamp", flat=True).get(season=season)


def advice(season: Season) -> str:
    state, table = ranked(season)
    playing = (each for each in table if each.player not in state.withdrawn)
    divisions = ([*rows] for _, rows in groupby(playing, lambda row: state.division(row.player)))
    by_total = state.settings.rank_by == "total" and not state.settings.is_cup
    if by_total and not state.closed and any(map(attendance_is_uneven, divisions)):
        return "Attendance is uneven. Ranking by average, with a minimum attendance, may be fairer."
    return ""


def on_reach(state: SeasonState, rows: Sequence[Row]) -> str:
    """What the ranks in reach mean, or nothing while everybody can still finish anywhere."""
    ranges = {(row.division, row.best_rank, row.worst_rank) for row in rows if row.best_rank}
    return reach_in_words(state) if len(ranges) > len({each[0] for each in ranges}) else ""


def shown(points: Fraction) -> float:
    """The only place where points are rounded."""
    return float(round(points, 4))


def place_mark(line: Line) -> str:
    return "F" if line.forfeit else str(line.place or "-")


@remembered(32)
def _ranked(
    season: UUID, stamp: UUID, as_of: int | None
) -> tuple[SeasonState, list[Standing], list[Row], dict[str, Reason]]:
    state = load(season)
    table = ranking(state, as_of)
    withdrawn = withdrawn_by(state, as_of)
    reach = ranks_in_reach(state, table) if as_of is None else {}
    rows = [_row(each, each.player in withdrawn, reach.get(each.player)) for each in table]
    if state.settings.shows_outcomes:
        league = (each for each in state.counted(as_of) if state.stage_of(each) == "league")
        scores = scores_for_and_against(for_standings(state, league))
        rows = [_with_scores(row, scores[state.side(row.player_id)[0]]) for row in rows]
    reasons = reasons_for(state, table, as_of)
    if state.divisions:
        moves = going(then := replace(state, withdrawn=withdrawn), table)
        reasons |= level_at_the_line(then, table, moves)
        rows = [
            replace(row, division=state.division(row.player_id), going=moves.get(row.player_id))
            for row in rows
        ]
    if stages := reached(state, as_of):
        rows = [replace(row, reached=stages.get(row.player_id)) for row in rows]
    return state, table, rows, reasons


def _with_scores(row: Row, scores: Scores) -> Row:
    return replace(
        row,
        score_for=shown(scores.scored),
        score_against=shown(scores.conceded),
        score_difference=shown(scores.difference),
    )


def _outcome(line: Line) -> str:
    return "F" if line.forfeit else "W" if line.won else "D" if line.drawn else "L"


def _row(standing: Standing, withdrawn: bool, reach: Reach | None) -> Row:
    draws = [line.place for line in standing.lines].count(1) - standing.wins
    return Row(
        rank=standing.rank,
        player="",
        played=standing.played,
        wins=standing.wins,
        points=shown(standing.points),
        rating=0,
        decided_by=standing.decided_by,
        form=[place_mark(line) for line in standing.form],
        streak=standing.streak,
        forfeits=standing.forfeits,
        qualified=standing.qualified,
        withdrawn=withdrawn,
        player_id=standing.player,
        draws=draws,
        losses=standing.played - standing.wins - draws,
        outcomes=[_outcome(line) for line in standing.form],
        best_rank=reach.best if reach else None,
        worst_rank=reach.worst if reach else None,
    )
