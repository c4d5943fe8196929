"""A season, and one of its matches, as one request finds them."""

from dataclasses import dataclass
from uuid import UUID

from django.urls import reverse
from django.utils.functional import cached_property

from league.members.models import Player
from league.members.players import names_in
from league.seasons.evolution import load
from league.seasons.lineups import slot_by_id
from league.seasons.models import Fixture, Result, Season
from league.seasons.state import Slot


class Desk:
    """Each thing is read once, however many actions ask whether they apply."""

    def __init__(self, season: Season) -> None:
        self.season = season
        self.state = load(season.id)
        self.settings = self.state.settings
        self.ladder = self.settings.pairing == "ladder"
        self.url = reverse("admin:seasons_season_change", args=[season.id])
        self.root = self.url.removesuffix("change/")
        self.actions_url = f"{self.root}do/"

    @property
    def has_rounds(self) -> bool:
        """Whether there is still a schedule to run."""
        return not self.ladder and not self.state.closed

    @property
    def takes_reports(self) -> bool:
        return self.settings.play != "online" and not self.state.closed

    @property
    def rounds_to_come(self) -> range:
        return range(len(self.state.opened) + 1, len(self.state.rounds) + 1)

    @cached_property
    def names(self) -> dict[str, str]:
        return names_in(self.season.league_id)

    @cached_property
    def unfinished_rounds(self) -> list[int]:
        """The rounds that have a table without a result, or have yet to open."""
        settled = self.season.results.filter(status__in=Result.SETTLED, round__isnull=False)
        waiting = Fixture.objects.filter(season=self.season).exclude(id__in=settled.values("id"))
        return sorted({*waiting.values_list("round", flat=True).distinct(), *self.rounds_to_come})

    def player(self, player: str) -> Player:
        return self.season.league.players.get(id=player)

    def match(self, match: UUID) -> "Match":
        """One of the season's own tables or results, or `NotFound`."""
        result = self.season.results.filter(id=match).first()
        seated = result is None or result.round is not None
        return Match(self, match, slot_by_id(self.state, match) if seated else None, result)


@dataclass(frozen=True)
class Match:
    desk: Desk
    id: UUID
    slot: Slot | None
    """A match on a ladder, or one imported beyond the fixtures, has none."""
    result: Result | None

    @property
    def status(self) -> str:
        return self.result.status if self.result else ""

    @property
    def opened(self) -> bool:
        return self.slot is None or self.desk.state.is_open(self.slot.round)

    @property
    def url(self) -> str:
        return f"{self.desk.root}matches/{self.id}/"
