"""Everybody meets everybody, in rounds that are all planned ahead."""

from league import pairing
from league.seasons.domain.events import Seating
from league.seasons.domain.formats.field import Field
from league.seasons.domain.formats.on_points import OnPoints
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import SeasonState


class RoundRobin(OnPoints):
    plays_cycles = True

    def check(self, settings: Settings) -> None:
        """A round robin accepts any settings."""

    def seat(self, state: SeasonState, field: Field) -> list[Seating]:
        left = state.settings.rounds - len(state.opened) if state.settings.rounds else None
        if left is not None and left < 1:
            return []
        return field.league_rounds(pairing.round_robin, state.leads(state.field), left)
