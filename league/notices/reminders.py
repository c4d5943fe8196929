"""When to remind. A reminder is written ahead of its time, and is dropped if the plan changes."""

from collections.abc import Iterator
from functools import partial
from zoneinfo import ZoneInfo

from league import clock
from league.instants import DAY, MINUTE, to_datetime
from league.notices.models import Kind, Notice
from league.seasons.domain.state import SeasonState
from league.seasons.models import Fixture
from league.tables.domain.state import TableState

STARTS_SOON = 15 * MINUTE
_SATURDAY = 5


def for_season(state: SeasonState) -> list[Notice]:
    under_way = state.status in ("scheduled", "running")
    return [*_next_start(state), *_deadlines(state)] if under_way else []


def for_sitting(table: TableState, moved_at: int | None = None) -> Iterator[Notice]:
    """`moved_at` is the version of the event that moved the sitting, if that is to be announced."""
    at, now = table.sitting_at, clock.now()
    if at is not None and at > now:
        about = partial(
            Notice.of,
            league=table.opened.league,
            season=table.opened.season,
            round=Fixture.objects.values_list("round", flat=True).get(id=table.id),
            subject=table.id,
        )
        if moved_at:
            yield about(Kind.TABLE_MOVED, due=now, mark=moved_at)
        yield about(Kind.TABLE_STARTING, due=max(now, at - STARTS_SOON), mark=at)


def _next_start(state: SeasonState) -> Iterator[Notice]:
    """In person, the tables start with their round. Online, each has its own sitting."""
    number, now = state.next_round, clock.now()
    starts_at = number and state.starts_at(number)
    if starts_at and starts_at > now and state.settings.play == "in-person":
        due = max(now, starts_at - STARTS_SOON)
        yield Notice.of(
            Kind.TABLE_STARTING, state.league, due, season=state.id, round=number, mark=starts_at
        )


def _deadlines(state: SeasonState) -> Iterator[Notice]:
    now = clock.now()
    ends = {(each.round, state.deadline(each.round, each.number)) for each in state.unsettled()}
    for number, deadline in ends:
        if deadline is not None and deadline > now:
            due = _warning_at(state.opened[number - 1].starts_at, deadline, state.settings.zone)
            yield Notice.of(
                Kind.DEADLINE_NEAR,
                state.league,
                max(now, due),
                season=state.id,
                round=number,
                mark=deadline,
            )


def _warning_at(opened: int, deadline: int, zone: ZoneInfo) -> int:
    """A day ahead, or a quarter of a short round; on the Friday, if that would be a weekend."""
    due = deadline - min(DAY, (deadline - opened) // 4)
    days_off = to_datetime(due, zone).weekday() - _SATURDAY + 1
    friday = due - days_off * DAY
    return friday if days_off > 0 and friday >= (opened + deadline) // 2 else due
