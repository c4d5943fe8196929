"""Whether a match by correspondence fits its round, and which settings would make it."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from datetime import timedelta
from itertools import islice
from math import ceil

from games.table_protocol import manners_of
from league.members.hours import WorkingHours
from league.seasons.queries.timing.cautions import Caution, Remedy
from league.seasons.queries.timing.outlook import Outlook
from league.tables.domain import estimate
from league.typed.moments import interval_in_words, parse_interval
from league.words import counted

_TABLES_TIMED = 3


def on_length(outlook: Outlook) -> Iterator[Caution]:
    match = _Match(outlook)
    if match.fits():
        return
    where = " at a table with no common working hour" if match.parted else ""
    text = (
        f"A match will not fit its round, so stand-ins would finish it. By correspondence it takes "
        f"some {estimate.days_in_words(match.days())}{where}, and a round lasts "
        f"{interval_in_words(outlook.round_length)}."
    )
    remedies = match.remedies()
    if not match.parted:
        remedies.append(Remedy("play each match at one sitting", {"pace": "live"}))
    for by_site in outlook.by_site() if match.parted else ():
        local = _Match(outlook, within_sites=True)
        remedies += [by_site] if local.fits() else map(by_site.along_with, local.remedies())
    yield Caution(text, remedies)


def instead_of_sittings(outlook: Outlook) -> list[Remedy]:
    match, remedy = _Match(outlook), Remedy("play by correspondence", {"pace": "correspondence"})
    if match.fits():
        return [remedy]
    return [remedy.along_with(each) for each in (*match.longer_rounds(), *match.shorter())]


class _Match:
    def __init__(self, outlook: Outlook, *, within_sites: bool = False) -> None:
        self._outlook, self._settings = outlook, outlook.settings
        self.parted = [] if within_sites else self._parted()

    def _parted(self) -> list[tuple[WorkingHours | None, ...]]:
        """Each seat's hours, for a few of the tables whose players share no working hour."""
        outlook, seats = self._outlook, self._settings.rules.seats
        found = dict.fromkeys(
            tuple(map(outlook.hours.get, players))
            for players in outlook.tables.values()
            if len(players) in seats and not outlook.share_an_hour(players)
        )
        return list(islice(found, _TABLES_TIMED))

    def days(self, move_hours: int | None = None, options: Mapping[str, object] = {}) -> float:
        """A match's length in working days, with the season's settings unless others are given."""
        settings = self._settings
        game, hours = settings.rules, move_hours or settings.move_hours
        chosen, seats = {**settings.options, **options}, settings.table_size * settings.side_size
        return max(
            [
                estimate.working_days(game, chosen, seats, hours),
                *(estimate.working_days_apart(game, chosen, each, hours) for each in self.parted),
            ]
        )

    def fits(self, move_hours: int | None = None, options: Mapping[str, object] = {}) -> bool:
        weeks, rest = divmod(parse_interval(self._outlook.round_length), timedelta(weeks=1))
        days, hours = divmod(rest / timedelta(hours=1), 24)
        last_week = min(estimate.WORKING_WEEK, days + min(1, hours / estimate.WORKING_DAY))
        return self.days(move_hours, options) <= weeks * estimate.WORKING_WEEK + last_week

    def remedies(self) -> list[Remedy]:
        return [*self.longer_rounds(), *self._quicker(), *self.shorter()]

    def longer_rounds(self, options: Mapping[str, object] = {}) -> list[Remedy]:
        return self._outlook.longer_rounds(ceil(self.days(options=options) / estimate.WORKING_WEEK))

    def _quicker(self) -> list[Remedy]:
        shorter = range(1, self._settings.move_hours)
        if hours := bisect_left(shorter, True, key=lambda hours: not self.fits(hours)):
            return [Remedy(f"allow {counted(hours, 'working hour')} a move", {"move_hours": hours})]
        return []

    def shorter(self) -> list[Remedy]:
        options = manners_of(self._settings.rules).first_options
        if not options or self._outlook.state.opened or self.days(options=options) >= self.days():
            return []
        short = Remedy("play a short match", options=options)
        if self.fits(options=options):
            return [short]
        # Where moves wait overnight, a full match needs rounds of months.
        return [*map(short.along_with, self.longer_rounds(options))] if self.parted else []
