"""iCalendar feeds (RFC 5545).

An entry's UID names what it is, never when, and its SEQUENCE is made of stream versions, which
only grow. So a calendar that reads the feed again moves an entry instead of adding another.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from uuid import uuid5

from icalendar import Calendar, Event, Timezone, TimezoneStandard, vText

from league import clock
from league.instants import MINUTE, to_datetime
from league.log import store
from league.members.access import players_of, playing_as
from league.members.models import Account
from league.members.players import names_in
from league.notices.links import link
from league.seasons.domain.state import Fixture, SeasonState
from league.seasons.domain.titles import round_in_words
from league.seasons.domain.wording import table_in_words
from league.seasons.loading import load
from league.seasons.models import Season
from league.tables.domain.events import CODEC, SittingBooked
from league.tables.models import Table
from league.typed.moments import readable

_LENGTH = 60 * MINUTE


def season_feed(season: Season) -> bytes:
    """Every round, and the sittings that have yet to begin."""
    diary = _Diary(season)
    return _calendar(season.name, [*diary.rounds(), *diary.sittings()])


def own_feed(account: Account) -> bytes:
    """One entry for each round that the account plays in, at its sitting once that is booked."""
    players = players_of(account)
    leagues = playing_as(account).values("league")
    seasons = Season.objects.filter(league__in=leagues).exclude(summary__status="draft")
    entries = (entry for season in seasons for entry in _Diary(season).matches(players))
    return _calendar("Corner Office", entries)


class _Diary:
    def __init__(self, season: Season) -> None:
        self.season, self.state = season, load(season.id)
        self.names = names_in(season.league_id)
        numbers = range(1, len(self.state.rounds) + 1)
        self.numbers = [each for each in numbers if self.state.starts_at(each) is not None]

    def rounds(self) -> Iterator[Event]:
        for number in self.numbers:
            yield self._entry(f"round/{number}", number, None)

    def sittings(self) -> Iterator[Event]:
        booked = Table.objects.filter(season=self.season.id).exclude(sitting_at=None)
        tables = {table.id: table for table in booked}
        for fixture in self.state.open_fixtures():
            if table := tables.get(fixture.id):
                yield self._entry(
                    f"table/{fixture.id}", fixture.round, fixture, table.sitting_at, table.version
                )

    def matches(self, players: Collection[str]) -> Iterator[Event]:
        state = self.state
        cancelled = {each.id for each in state.results.values() if each.status == "void"}
        entered = [who for who in state.field if who in players]
        for number in self.numbers:
            if state.will_seat_everybody(number):
                for who in entered:
                    if (number, who) not in state.away:
                        yield self._entry(f"seat/{number}/{who}", number, None)
            for fixture, who in _seats(state, number, players):
                if fixture.id not in cancelled:
                    yield self._entry(
                        f"seat/{number}/{who}", number, fixture, *self._booking(fixture)
                    )

    def _booking(self, fixture: Fixture) -> tuple[int | None, int]:
        """The latest booking's time and version.

        Read from the log: the row drops it at the start.
        """
        if self.state.is_open(fixture.round) and self.state.settings.play != "in-person":
            for envelope in reversed(
                list(store.read(fixture.id, types=[SittingBooked.type_name()]))
            ):
                booked = envelope.open(CODEC)
                assert isinstance(booked, SittingBooked)
                return booked.at, envelope.version
        return None, 0

    def _entry(
        self,
        what: str,
        number: int,
        fixture: Fixture | None,
        sitting: int | None = None,
        version: int = 0,
    ) -> Event:
        state = self.state
        start = sitting or state.starts_at(number)
        deadline = state.deadline(number, fixture.number if fixture else None)
        assert start is not None
        assert deadline is not None
        title = f"{self.season}: {round_in_words(state, number)}"
        title += f", table {fixture.number}" if fixture else ""
        names = [self.names[who] for who in state.expected_at(fixture)] if fixture else []
        lines = [table_in_words(state.sides_at(names))] if fixture else []
        lines.append(f"The deadline is {readable(deadline, state.settings.zone)}.")
        page = (
            link("table", fixture.id) if fixture and sitting else link("fixtures", self.season.slug)
        )
        meets = sitting or (fixture and state.settings.play == "in-person")
        status = "TENTATIVE" if state.paused_at and start > state.paused_at else "CONFIRMED"
        entry = Event()
        for name, value in {
            "uid": str(uuid5(state.id, what)),
            "sequence": state.schedule_version + version,
            "dtstamp": to_datetime(clock.now()),
            "dtstart": to_datetime(start),
            "dtend": to_datetime(start + _LENGTH),
            "summary": title,
            "description": "\n".join([*lines, page]).strip(),
            "status": status,
            "transp": "OPAQUE" if meets else "TRANSPARENT",
            **({"url": page} if page else {}),
        }.items():
            entry.add(name, value)
        return entry


def _seats(
    state: SeasonState, number: int, players: Collection[str]
) -> Iterator[tuple[Fixture, str]]:
    """Each table at which one of the players sits, and the entrant whose seat that is."""
    for table, seated in enumerate(state.round(number).tables, start=1):
        for who in seated:
            if state.sitter(number, who) in players and not state.excused(number, who):
                yield state.fixture(number, table), who


def _calendar(name: str, entries: Iterable[Event]) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Corner Office//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    # The standard names (RFC 7986), then the ones that Outlook and Apple read.
    # The library escapes a value only where it knows the property, or is told that it is text.
    calendar.add("name", vText(name))
    calendar.add("refresh-interval", timedelta(hours=1), parameters={"VALUE": "DURATION"})
    calendar.add("x-wr-calname", vText(name))
    calendar.add("x-published-ttl", "PT1H")
    for entry in entries:
        calendar.add_component(entry)
    if not calendar.subcomponents:
        calendar.add_component(_utc())
    feed: bytes = calendar.to_ical()
    return feed


def _utc() -> Timezone:
    """A calendar must have at least one component. A time zone is one that shows nothing."""
    rule = TimezoneStandard()
    rule.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (a zone's rule is in local time)
    rule.add("tzoffsetfrom", timedelta())
    rule.add("tzoffsetto", timedelta())
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(rule)
    return zone
