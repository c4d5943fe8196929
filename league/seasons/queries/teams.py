"""The team table: teams by their members' mean points a match, so that size is no advantage."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import msgspec

from league.members.players import names_in
from league.scoring import Standing, competition_places
from league.seasons.models import Season
from league.seasons.queries.standings import ranked, shown
from league.seasons.queries.team_names import team_names
from league.typed.names import name_key

COLUMNS = ("rank", "team", "played", "points")


class TeamMember(msgspec.Struct, frozen=True):
    """`points` is their total, and `share` its part of the team's, from 0 to 1.

    There are no shares while the team has no points, or a member has fewer than none.
    """

    player: str
    played: int
    points: float
    share: float | None
    player_id: str

    def __str__(self) -> str:
        return self.player if self.share is None else f"{self.player} {self.share:.0%}"


class TeamRow(msgspec.Struct, frozen=True):
    """`played` adds up the members' matches, and `points` is the mean that one earned."""

    rank: int
    team: str
    played: int
    points: float
    members: Sequence[TeamMember]


def team_standings(season: Season, as_of: int | None = None) -> list[TeamRow]:
    """Best first. Teams with the same mean share a rank, and one that has not played is last."""
    state, table = ranked(season, as_of)
    titles, names = team_names(state), names_in(season.league_id)
    members: dict[str, list[Standing]] = {}
    for row in table:
        if row.player in state.teams and row.player in state.playing_side(row.player):
            members.setdefault(state.teams[row.player], []).append(row)
    means = {team: _mean(rows) for team, rows in members.items()}
    places = competition_places([None if mean is None else -mean for mean in means.values()])
    last = 1 + sum(mean is not None for mean in means.values())
    teams = [
        TeamRow(
            rank=place or last,
            team=titles[team],
            # Partners play the same matches, so count them once.
            played=rows[0].played if state.sides else sum(row.played for row in rows),
            points=shown(means[team] or Fraction(0)),
            members=_members(rows, names),
        )
        for (team, rows), place in zip(members.items(), places, strict=True)
    ]
    return sorted(teams, key=lambda each: (each.rank, name_key(each.team)))


def _mean(rows: Sequence[Standing]) -> Fraction | None:
    """As for one player's average: bonuses count, a forfeit is a 0, and a dropped result is out."""
    matches = sum(line.counted for row in rows for line in row.lines)
    return Fraction(sum(row.total for row in rows), matches) if matches else None


def _members(rows: Sequence[Standing], names: Mapping[str, str]) -> list[TeamMember]:
    total = sum(row.total for row in rows)
    shared = total and all(row.total >= 0 for row in rows)
    return [
        TeamMember(
            names[row.player],
            row.played,
            shown(row.total),
            shown(row.total / total) if shared else None,
            row.player,
        )
        for row in sorted(rows, key=lambda row: -row.total)
    ]
