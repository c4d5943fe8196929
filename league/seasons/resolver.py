"""Turns the names, times and files that people give into what a command holds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.functional import cached_property

from league import clock, reader
from league.errors import Refusal
from league.members.players import Directory, names_in
from league.seasons.creation import entering
from league.seasons.domain import commands as c
from league.seasons.domain.choices import changed_settings
from league.seasons.domain.events import Placing
from league.seasons.domain.facts import Person
from league.seasons.domain.orders import Hand, Line, read_order, side_key
from league.seasons.domain.settings import Settings
from league.seasons.facts import person_of
from league.seasons.loading import load
from league.seasons.models import Season
from league.sheets import RosterRow
from league.sheets.dates import DateOrder
from league.sheets.limits import MAX_PLAYERS
from league.sheets.results import open_results
from league.sheets.settling import Rules
from league.typed.moments import parse_as_of, parse_moment
from league.typed.names import name_key


class Resolver:
    def __init__(self, season: Season) -> None:
        self._season = season

    @cached_property
    def _directory(self) -> Directory:
        return Directory(self._season.league)

    @cached_property
    def _settings(self) -> Settings:
        return load(self._season.id).settings

    def player(self, name: str) -> str:
        """The id of a player or a house bot. An unknown name is refused, with any near misses."""
        return self._directory.id_of(name)

    def player_if_any(self, name: str | None) -> str | None:
        return None if name is None else self.player(name)

    def person(self, name: str, *, add: bool) -> Person:
        """A player of the league. With `add`, a name that it does not know is a new player."""
        directory = self._directory
        return person_of(directory.get(name) or (directory.add if add else directory.find)(name))

    def entries(self, rows: Sequence[RosterRow], team: str = "") -> c.Enter:
        return entering(self._season.league, rows, team)

    def side(self, text: str) -> str:
        """The `side_key` of one player, or of partners with + between them, in any order."""
        return side_key(map(self.player, sorted(self._split(text, "+"), key=name_key)))

    def order(self, names: Iterable[str]) -> Hand:
        """From sides that run from first to last, with = between those who tie."""
        return [
            (self.side(name), place)
            for place, text in enumerate(names, start=1)
            for name in self._split(text, "=")
        ]

    def placings(self, lines: Sequence[Line], hands: Sequence[Hand]) -> list[Placing]:
        return read_order(lines, hands, lowest_wins=self._settings.lowest_wins)

    def _split(self, text: str, sign: str) -> list[str]:
        """Splits at the sign, unless the whole text is a player's name."""
        if self._directory.get(text):
            return [text]
        parts = [part.strip() for part in text.split(sign)]
        if len(parts) > 1 and not all(parts):
            raise Refusal(f"In {text!r}, put a name on each side of the {sign}.", "no-name")
        return parts

    def moment(self, text: str) -> int:
        """A typed time. With no offset, it is in the reader's zone on a page, else the season's."""
        return parse_moment(text, reader.zone(self._settings.zone), clock.now())

    def moment_if_any(self, text: str | None) -> int | None:
        return None if text is None else self.moment(text)

    def as_of(self, text: str | None) -> int | None:
        return parse_as_of(text, reader.zone(self._settings.zone), clock.now())

    def settings(self, changes: Mapping[str, Any], starts: str | None) -> c.ChangeSettings:
        """Outside a page, a start that comes with a new time zone is in that zone."""
        zone = reader.zone(changed_settings(self._settings, changes).zone)
        return c.ChangeSettings(
            changes, parse_moment(starts, zone, clock.now()) if starts else None
        )

    def results(
        self,
        content: bytes | str,
        *,
        date_order: DateOrder | None = None,
        add_players: bool = False,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> c.ImportResults:
        matches, reading = open_results(
            content,
            Rules(self._settings.lowest_wins, self._settings.side_size),
            names_in(self._season.league_id).values(),
            date_order=date_order,
            sheet=sheet,
            encoding=encoding,
            most_names=MAX_PLAYERS,
        )
        finishes = (finish for match in matches for finish in match.finishes)
        ids, new = {}, []
        for name in dict.fromkeys(
            name for f in finishes for name in (f.name, f.substitute) if name
        ):
            if not self._directory.knows(name):
                new.append(self.person(name, add=True))
            ids[name] = self.player(name)
        return c.ImportResults(matches, ids, reading, new, add_players)
