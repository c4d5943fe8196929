"""Works out the notices that events call for, to be written in the same transaction.

These run with every move and every import. With nothing configured, a move costs no query and
an append to a season costs one, however many events it holds.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from uuid import UUID

from django.conf import settings

from league import sql
from league.log.envelope import Envelope
from league.log.subscriptions import Write
from league.members.models import League
from league.notices import open_tables, outbox, recap, reminders, turns
from league.notices.models import Kind, Notice
from league.seasons.domain import events as e
from league.seasons.domain.state import Result, SeasonState
from league.seasons.loading import after
from league.seasons.models import Fixture
from league.tables.domain.events import KeysRenewed, SittingBooked, SittingCalledOff
from league.tables.queries import loading

_SCHEDULE = frozenset(kind.type_name() for kind in e.ScheduleEvent.__args__)
_BOOKED = SittingBooked.type_name()
_CALLED_OFF = SittingCalledOff.type_name()
_IMPORTED = KeysRenewed.type_name()
_A_CHANNEL = "SELECT 1 FROM notices_channel WHERE league_id = %s AND active LIMIT 1"


def on_season(events: Sequence[Envelope]) -> Write | None:
    state = after(events)
    if state.deleted:
        return None
    is_replanned = any(event.type in _SCHEDULE for event in events)
    planned = reminders.for_season(state) if is_replanned else []
    # Reminders are always prepared, since a channel may be added before these events are stored.
    if not planned and not _anybody_listens(state.league):
        return None
    # One import can finish several rounds in any order. Sort by round, with the champion last.
    notices = sorted(_news(state, events), key=lambda notice: notice.round or math.inf)
    return partial(_put_if_anybody_listens, state.league, notices + planned)


def on_table(events: Sequence[Envelope]) -> Write | None:
    first = events[0]
    if first.type == _IMPORTED:
        return None
    notices = turns.calls(loading.after(events), first.time) if settings.EMAIL_IS_ON else []
    if first.version == 1:
        notices += open_tables.announcements(loading.after(events), first.time)
    if any(event.type == _CALLED_OFF for event in events):
        fixture = Fixture.objects.select_related("season").filter(id=first.stream).first()
        if fixture and _anybody_listens(fixture.season.league_id):
            notices.append(_called_off(fixture, first))
    return partial(outbox.put, notices) if notices else None


def on_booking(events: Sequence[Envelope]) -> Write | None:
    booked = [event.version for event in events if event.type == _BOOKED]
    if not booked or events[0].type == _IMPORTED:
        return None
    table = loading.after(events)
    if not table.opened.season:
        return None
    # A table's first sitting is announced with its round.
    moved_at = booked[-1] if events[0].version > 1 else None
    # The fixture's row may be stored along with these events, so make the notices afterwards.
    return lambda: _put_if_anybody_listens(
        table.opened.league, reminders.for_sitting(table, moved_at)
    )


def _put_if_anybody_listens(league: UUID | str, notices: Iterable[Notice]) -> None:
    if _anybody_listens(league):
        outbox.put(notices)


def _called_off(fixture: Fixture, event: Envelope) -> Notice:
    return Notice.of(
        Kind.TABLE_CALLED_OFF,
        fixture.season.league_id,
        event.time,
        season=fixture.season_id,
        round=fixture.round,
        subject=fixture.id,
        mark=event.version,
    )


def _anybody_listens(league: UUID | str) -> bool:
    """Plain SQL, since this is asked for each table of a round that opens, under the lock."""
    return settings.EMAIL_IS_ON or bool(sql.rows(_A_CHANNEL, [sql.uuid(league).hex]))


def _news(state: SeasonState, events: Sequence[Envelope]) -> Iterator[Notice]:
    now = events[0].time
    notice = partial(Notice.of, league=state.league, due=now, season=state.id)
    rounds: set[int | None] = set()
    counted: list[Result] = []
    for envelope in events:
        match envelope.open(e.CODEC):
            case e.SignUpOpened():
                yield notice(Kind.SIGN_UP_OPENED, mark=envelope.version)
            case e.WaitingListMovedUp(players):
                for who in players:
                    yield notice(Kind.MOVED_UP, subject=who, mark=envelope.version)
            case e.SignUpClosed(too_few=True):
                yield notice(Kind.TOO_FEW, mark=envelope.version)
            case e.ServerWasOff(until=until) if until == state.outages[-1][1]:
                yield notice(Kind.SERVER_WAS_OFF, mark=until)
            case e.RoundOpened(number):
                yield notice(Kind.ROUND_OPENED, round=number)
            case e.ResultReported(match, number, confirms_at=at):
                yield notice(Kind.RESULT_REPORTED, round=number, subject=match, mark=at)
            case e.ResultVoided(round=number):
                rounds.add(number)
            case e.ResultRecorded(match) | e.ResultConfirmed(match):
                counted.append(state.result(UUID(match)))
            case e.ResultCorrected(match):
                counted.append(result := state.result(UUID(match)))
                yield notice(
                    Kind.RESULT_CORRECTED, round=result.round, subject=match, mark=envelope.version
                )
            case e.SeasonClosed() | e.ChampionsChanged():
                yield notice(Kind.CHAMPION, mark=envelope.version)
    for number in filter(None, rounds.union(result.round for result in counted)):
        if state.round_is_settled(number):
            yield notice(Kind.ROUND_FINISHED, round=number)
    if counted:
        played = [result.played_at for result in counted]
        yield from recap.planned(League.objects.get(id=state.league), now, played)
