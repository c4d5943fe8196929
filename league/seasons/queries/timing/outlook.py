"""The tables to come, and when their players are at work."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.utils.functional import cached_property

from league import clock
from league.instants import SECOND
from league.members.hours import WorkingHours
from league.members.models import League, Player
from league.seasons.domain.facts import Facts
from league.seasons.domain.state import Fixture, SeasonState
from league.seasons.queries.timing.cautions import Remedy
from league.tables.domain import booking
from league.typed.moments import interval_in_words, parse_interval

_MOST_WEEKS = 52


class Outlook:
    def __init__(self, league: League, state: SeasonState, facts: Facts, rounds: range) -> None:
        self.state, self.settings, self.facts, self.rounds = state, state.settings, facts, rounds
        self.now = clock.now()
        self.hours = _hours_of_people(league, state, facts)
        self.round_length = self.settings.deadline or self.settings.every
        self._shared: dict[tuple[frozenset[WorkingHours], int | None], bool] = {}

    @cached_property
    def tables(self) -> dict[Fixture, list[str]]:
        """Who is expected at each table."""
        fixtures = (each for number in self.rounds for each in self.state.fixtures(number))
        return {fixture: self.state.expected_at(fixture) for fixture in fixtures}

    def share_an_hour(self, players: Iterable[str], number: int | None = None) -> bool:
        """Whether the players share a working hour in that round or, if undated, in a week."""
        key = frozenset(self.hours[who] for who in players if who in self.hours), number
        if key not in self._shared:
            self._shared[key] = booking.share_an_hour(key[0], *self._span(number))
        return self._shared[key]

    def longer_rounds(self, weeks: int) -> list[Remedy]:
        if weeks > _MOST_WEEKS:
            return []
        length, changes = f"{weeks * 7}d", {}
        # The interval is fixed once a round has opened, but rounds may overlap.
        if not self.state.opened and parse_interval(self.settings.every) < timedelta(weeks=weeks):
            changes["every"] = length
        if self.settings.deadline or not changes:
            changes["deadline"] = length
        return [Remedy(f"give each round {interval_in_words(length)}", changes)]

    def by_site(self) -> list[Remedy]:
        """The remedy of seating by site, if every site can fill a table and shares an hour."""
        sites = {who: self.facts.people[who].site.casefold() for who in self.state.field}
        if all(sites.values()) and self._could_sit_by(sites):
            return [Remedy("keep each table within a site", {"by_site": True})]
        return []

    @property
    def lacks_only_sites(self) -> bool:
        """Whether some players have no site, and making each time zone a site would be a remedy."""
        unplaced = not all(self.facts.people[who].site for who in self.state.field)
        return unplaced and self._could_sit_by({w: each.zone.key for w, each in self.hours.items()})

    def _could_sit_by(self, site_of: Mapping[str, str]) -> bool:
        if self.settings.by_site or self.settings.is_cup or self.settings.divisions > 1:
            return False
        sites: dict[str, list[str]] = {}
        for who, site in site_of.items():
            sites.setdefault(site, []).append(who)
        least = self.settings.seats[0] * self.settings.side_size
        return len(sites) > 1 and all(
            self.share_an_hour(people) and len(people) >= least for people in sites.values()
        )

    def _span(self, number: int | None) -> tuple[int, int]:
        opens = self.state.starts_at(number) if number else None
        ends = self.state.deadline(number) if number else None
        if opens is not None and ends is not None and ends > self.now:
            return max(opens, self.now), ends
        since = max(self.now, self.state.starts_at(1) or 0)
        return since, since + int(timedelta(weeks=1).total_seconds()) * SECOND


def _hours_of_people(league: League, state: SeasonState, facts: Facts) -> dict[str, WorkingHours]:
    """Each person's working hours. In a preview, the league and its roster may be unsaved."""
    rows = Player.objects.filter(league_id=league.id).select_related("account")
    saved, hours = {str(row.id): row for row in rows}, {}
    for who in (*state.field, *filter(None, state.away.values())):
        if (person := facts.people.get(who)) and not person.bot:
            player = saved.get(who) or Player()
            player.league, player.timezone = league, person.timezone
            hours[who] = WorkingHours.of(player)
    return hours
