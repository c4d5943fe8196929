"""The words of an organiser's reasons, which are kept beside the log."""

from league.members.notes import notes_in
from league.seasons.domain.state import SeasonState


def reasons_in(state: SeasonState) -> dict[str, str]:
    """The text of each reason, by the id of its note."""
    return notes_in(state.league, [reason.note for reason in state.reasons.values()])
