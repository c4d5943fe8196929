"""What an action acts on: a season or one of its matches, loaded for one request."""

from dataclasses import dataclass
from uuid import UUID

from django.urls import reverse
from django.utils.functional import cached_property

from league import reader
from league.members.players import names_in
from league.seasons.domain.state import Fixture, Result
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries.attention import Concern, cautions_of, concerns_of
from league.seasons.queries.timing.cautions import Caution
from league.seasons.resolver import Resolver


class Desk:
    """A season at the desk. Each property is read once, however many actions ask for it."""

    def __init__(self, season: Season) -> None:
        self.season, self.resolve = season, Resolver(season)
        self.state = load(season.id)
        self.settings = self.state.settings
        reader.visits(lambda: self.settings.timezone)
        self.ladder = not self.settings.has_rounds
        self.url = reverse("admin:seasons_season_change", args=[season.id])
        self.root = self.url.removesuffix("change/")
        self.actions_url = f"{self.root}do/"

    @property
    def desk(self) -> "Desk":
        """Lets an action write `subject.desk`, whether its subject is a season or a match."""
        return self

    @property
    def has_rounds(self) -> bool:
        """Whether there is still a schedule to run."""
        return not self.ladder and not self.state.closed

    @property
    def takes_reports(self) -> bool:
        return self.settings.play != "online" and not self.state.closed

    @cached_property
    def names(self) -> dict[str, str]:
        return names_in(self.season.league_id)

    @cached_property
    def unfinished_rounds(self) -> list[int]:
        """The rounds that have a table without a result, or have yet to open."""
        waiting = {fixture.round for fixture in self.state.unsettled()}
        return [*sorted(waiting), *self.state.rounds_to_come]

    @cached_property
    def concerns(self) -> list[Concern]:
        return concerns_of(self.season)

    @cached_property
    def cautions(self) -> list[Caution]:
        return cautions_of(self.season)

    def match(self, match: UUID) -> "Match":
        """One of the season's own tables or results, or `NotFound`."""
        result = self.state.results.get(match)
        seated = result is None or result.round is not None
        return Match(self, match, self.state.find_fixture(match) if seated else None, result)


@dataclass(frozen=True)
class Match:
    desk: Desk
    id: UUID
    fixture: Fixture | None
    """None for a ladder's match, and for an imported match that fits no fixture."""
    result: Result | None

    @property
    def status(self) -> str:
        return self.result.status if self.result else ""

    @property
    def opened(self) -> bool:
        return self.fixture is None or self.desk.state.is_open(self.fixture.round)

    @property
    def url(self) -> str:
        return f"{self.desk.root}matches/{self.id}/"
