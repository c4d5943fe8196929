"""The names of teams. They are kept outside the log, since one may hold a person's name."""

from league.members.notes import notes_in
from league.seasons.domain.state import SeasonState


def team_names(state: SeasonState) -> dict[str, str]:
    """By id, the name of each team that has a member."""
    return dict(sorted(notes_in(state.league, set(state.teams.values())).items()))


def teams_by_player(state: SeasonState) -> dict[str, str]:
    names = team_names(state)
    return {player: names[team] for player, team in state.teams.items()}
