"""What a season needs from its format."""

from collections.abc import Sequence
from typing import Protocol

from league.scoring import Standing
from league.seasons.domain.events import Seating
from league.seasons.domain.formats.field import Field
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import Result, SeasonState


class Format(Protocol):
    """What differs between formats. Other code calls these, and never tests for a format."""

    @property
    def plays_cycles(self) -> bool:
        """Whether its length can be given as the number of times that everybody meets."""

    def check(self, settings: Settings) -> None:
        """Refuse the settings that make no sense for it."""

    def seat(self, state: SeasonState, field: Field) -> list[Seating]:
        """Seats every round that has not opened. One that must wait for results is not `seated`."""

    def round_name(self, state: SeasonState, number: int, table: int | None = None) -> str:
        """The round's name or, given a table, that table's name for it, such as `Third place`."""

    def with_byes(self, state: SeasonState, results: Sequence[Result]) -> list[Result]:
        """The results, with one more for each bye that scores."""

    def rank(
        self, state: SeasonState, results: Sequence[Result], as_of: int | None = None
    ) -> list[Standing]:
        """Every entrant, best first, from results that count and the bonuses given by `as_of`."""

    def is_over(self, state: SeasonState) -> bool:
        """Whether all that it had planned has been played."""
