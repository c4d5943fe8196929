"""The tables whose sitting cannot be booked within everybody's working hours."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import time
from itertools import groupby

from league.instants import to_datetime
from league.members.hours import WorkingHours
from league.seasons.domain.state import Fixture
from league.seasons.queries.timing import correspondence
from league.seasons.queries.timing.cautions import Caution
from league.seasons.queries.timing.outlook import Outlook
from league.tables.domain import booking
from league.words import counted, listed

_TOLD_IN_FULL = 4
_TOLD = 16
_OUT_OF_HOURS = (
    "Such a sitting is booked outside somebody's hours, and is called off unless they accept it."
)


def on_common_hours(outlook: Outlook) -> Iterator[Caution]:
    tables = outlook.tables
    parted = [each for each in tables if not outlook.share_an_hour(tables[each], each.round)]
    if parted:
        count = counted(len(parted), "table has", "tables have")
        text = f"{count} no common working hour: {_tables(outlook, parted)}. {_OUT_OF_HOURS}"
    elif people := _may_be_seated_together(outlook):
        text = (
            "A round that has yet to be seated may have tables with no common working hour, "
            f"among {_by_place(outlook, people)}. {_OUT_OF_HOURS}"
        )
    else:
        return
    if parted and all(outlook.share_an_hour(tables[each]) for each in parted):
        # The players do share hours, but the round misses them: it is short, or at a weekend.
        yield Caution(text, outlook.longer_rounds(1))
        return
    if outlook.lacks_only_sites:
        text += " If the roster gave everybody a site, tables could be kept within sites."
    yield Caution(text, [*outlook.by_site(), *correspondence.instead_of_sittings(outlook)])


def on_the_preferred_time(outlook: Outlook) -> Iterator[Caution]:
    if (wish := outlook.settings.time_of_day) is None:
        return
    unsuited = {each for each in set(outlook.hours.values()) if not _suits(each, wish, outlook.now)}
    if people := [who for who, hours in outlook.hours.items() if hours in unsuited]:
        yield Caution(
            f"An hour from {wish:%H:%M} is not within the working day of "
            f"{outlook.facts.names(people)}, so their sittings get the nearest time that is."
        )


def _suits(hours: WorkingHours, wish: time, now: int) -> bool:
    booked = booking.suggest([hours], now, now + booking.HORIZON, wish)
    return to_datetime(booked, hours.zone).time() == wish


def _may_be_seated_together(outlook: Outlook) -> list[str]:
    """A group with no common hour who may share a table in a round that is not yet seated."""
    state = outlook.state
    if all(state.round(number).seated for number in outlook.rounds):
        return []
    groups: dict[tuple[int, str], list[str]] = {}
    for who in outlook.hours:
        site = outlook.facts.people[who].site.casefold() if state.settings.by_site else ""
        groups.setdefault((state.division(who), site), []).append(who)
    return next((people for people in groups.values() if not outlook.share_an_hour(people)), [])


def _tables(outlook: Outlook, fixtures: Sequence[Fixture]) -> str:
    """Lists tables: the first few with their players, and the rest by number."""
    told = [
        f"{str(each).lower()} ({_by_place(outlook, outlook.tables[each])})"
        for each in fixtures[:_TOLD_IN_FULL]
    ]
    for number, rest in groupby(fixtures[_TOLD_IN_FULL:], lambda each: each.round):
        tables = [str(each.number) for each in rest]
        told.append(f"round {number}, {'tables' if tables[1:] else 'table'} {listed(tables)}")
    return "; ".join(told if len(told) <= _TOLD else [*told[:_TOLD], "more in later rounds"])


def _by_place(outlook: Outlook, players: Iterable[str]) -> str:
    """Such as `Ann and Bo in Kolkata, Cy in New York`."""
    places: dict[str, list[str]] = {}
    for who in players:
        if hours := outlook.hours.get(who):
            city = hours.zone.key.rpartition("/")[2].replace("_", " ")
            places.setdefault(city, []).append(outlook.facts.name(who))
    return ", ".join(f"{listed(names, 4)} in {city}" for city, names in places.items())
