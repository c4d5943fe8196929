"""A season's online tables: opening them, and keeping them in line with what the season says."""

from collections.abc import Iterator, Sequence
from functools import partial
from uuid import UUID

from games.records import Record
from league import clock
from league.members.house import EMPTY_SEATS, HOUSE_BOT, HOUSE_BOTS
from league.members.models import Player
from league.seasons import downtime
from league.seasons.domain import events as e
from league.seasons.domain.state import Fixture, SeasonState
from league.seasons.loading import load
from league.tables.domain.attendance import GRACE, is_blameless
from league.tables.domain.booking import suggest
from league.tables.domain.events import (
    ClockStopped,
    SeatTaken,
    Sitter,
    SittingBooked,
    StandInSeated,
    TableAbandoned,
    Timing,
)
from league.tables.domain.state import TableState
from league.tables.models import Table
from league.tables.queries import loading
from league.tables.queries.hours import hours_of, working_hours
from league.tables.sittings import arrange
from league.tables.transaction import Dealt, intervene, new_table


def new_tables(state: SeasonState, number: int) -> Iterator[Dealt]:
    if state.settings.play == "in-person":
        return
    bots = _bots(state)
    for fixture in state.fixtures(number):
        if fixture.id in state.results:
            # A walkover.
            continue
        sitters = [state.sitter(number, player) for player in fixture.players]
        yield new_table(
            fixture.id,
            league=UUID(state.league),
            season=state.id,
            game=state.settings.rules,
            options=state.settings.options,
            seats=[Sitter(player, bots.get(player)) for player in sitters],
            timing=_timing(state),
            then=partial(_arrangements, state, fixture),
        )


def live_fixtures(state: SeasonState) -> list[Fixture]:
    """The tables that are being played online, oldest first."""
    if state.settings.play == "in-person":
        return []
    playing = Table.objects.filter(season=state.id, status="playing").values_list("id", flat=True)
    live = set(playing)
    return [fixture for fixture in state.open_fixtures() if fixture.id in live]


def finishing_by_itself(fixture: Fixture) -> bool:
    return not any(seat.is_person for seat in loading.load(fixture.id).seats)


def align_tables(season: UUID, events: Sequence[e.SeasonEvent] = ()) -> None:
    """Bring each live table in line with the season, and with the events just written to it.

    Always lock a table before its season, so never call this while holding a season's lock.
    """
    playing = Table.objects.filter(season=season, status="playing").order_by()
    # Read the tables before the season, so that the season knows each of them.
    if not (tables := list(playing.values_list("id", "timed", "deadline"))):
        return
    state, now = load(season), clock.now()
    orders = [event for event in events if not isinstance(event, e.ResultEvent)]
    for table, timed, deadline in tables:
        if state.closed or state.deleted or state.is_settled(table):
            intervene(table, lambda _: [TableAbandoned()])
            continue
        if state.settings.missing_game:
            continue  # The scheduler looks again once the game is installed.
        if not state.settings.has_rounds:
            if not _suits_the_ladder(state, loading.load(table)):
                intervene(table, lambda _: [TableAbandoned()])
            continue
        fixture = state.find_fixture(table)
        if timed and deadline != _deadline(state, fixture):
            intervene(table, partial(_arrangements, state, fixture))
        due = state.deadline(fixture.round, fixture.number) or 0
        overdue = state.overdue(fixture, now) and not downtime.swallowed(state, due)
        corrected = state.settings.is_cup and bool(state.ever_sat)
        if table not in state.results and (overdue or corrected or _has_absentees(state, fixture)):
            decide = partial(_changes, state, fixture, overdue)
            if decide(loading.load(table)):
                intervene(table, decide)
        for event in orders if timed else ():
            _obey(state, fixture, event)


def _suits_the_ladder(state: SeasonState, table: TableState) -> bool:
    """The ladder may have changed since the table opened. A match that is under way plays on."""
    settings = state.settings
    if len(table.seats) % settings.side_size:
        return False
    return settings.has_pick_up_games or not table.gathering


def rebook_lost_sittings(state: SeasonState) -> None:
    """Nobody is to blame for missing a sitting while the server was off."""
    past = Table.objects.filter(season=state.id, status="playing", sitting_at__lte=clock.now())
    for table in past.values_list("id", flat=True):
        if _rebooking(state, loading.load(table)):
            intervene(table, partial(_rebooking, state))


def _rebooking(state: SeasonState, table: TableState) -> list[Record]:
    at, deadline, now = table.sitting_at, table.deadline, clock.now()
    if not (table.awaits_sitting and at and deadline and deadline > now):
        return []
    if not any(since < at + GRACE for since, _ in downtime.outages(at)):
        return []
    return [SittingBooked(suggest(working_hours(table), now, deadline, state.settings.time_of_day))]


def _obey(state: SeasonState, fixture: Fixture, event: e.SeasonEvent) -> None:
    match event:
        case e.StandInsCalled(rounds) if fixture.round in rounds:
            intervene(fixture.id, _stand_ins)
        case e.StandInsCalledToTable(fixture.round, fixture.number):
            intervene(fixture.id, _stand_ins)
        case e.SettingsChanged() if state.settings.play == "either":
            intervene(fixture.id, _stop_an_unused_clock)


def _stand_ins(table: TableState) -> list[Record]:
    """Stand-ins take every seat, and the result counts as the players' own."""
    return [StandInSeated(n, blameless=True) for n, seat in enumerate(table.seats) if seat.is_held]


def _stop_an_unused_clock(table: TableState) -> list[Record]:
    """Players who may now meet in person must not be timed out online."""
    unused = table.pace == "correspondence" and table.clock_runs and not table.someone_has_moved
    return [ClockStopped()] if unused else []


def _timing(state: SeasonState) -> Timing:
    chosen = state.settings
    seconds = chosen.move_seconds if chosen.pace == "live" else chosen.move_hours * 60 * 60
    return Timing(chosen.pace, seconds)


def _deadline(state: SeasonState, fixture: Fixture) -> int | None:
    """None while the season is paused, or a result reported in person awaits confirmation."""
    waits = state.paused_at or fixture.id in state.results
    return None if waits else state.deadline(fixture.round, fixture.number)


def _arrangements(state: SeasonState, fixture: Fixture, table: TableState) -> list[Record]:
    settings, deadline = state.settings, _deadline(state, fixture)
    return arrange(
        table, deadline, online_only=settings.play == "online", preferred=settings.time_of_day
    )


def _has_absentees(state: SeasonState, fixture: Fixture) -> bool:
    return state.expected_at(fixture) != list(fixture.players)


def _changes(
    state: SeasonState, fixture: Fixture, overdue: bool, table: TableState
) -> list[Record]:
    # Where a table may be played in person, one that nobody began online goes to the organiser.
    finish = overdue and (state.settings.play == "online" or table.someone_has_moved)
    events: list[Record] = []
    for number, (player, seat) in enumerate(zip(fixture.players, table.seats, strict=True)):
        sitter = state.sitter(fixture.round, player)
        if (
            sitter != state.known_as(seat.player)
            and player not in EMPTY_SEATS
            and (state.substitute(fixture.round, player) or state.settings.is_cup)
        ):
            events.append(SeatTaken(number, Sitter(sitter, _bots(state).get(sitter))))
        elif seat.is_held and state.excused(fixture.round, player):
            events.append(StandInSeated(number, blameless=False))
        elif seat.is_held and finish:
            events.append(StandInSeated(number, is_blameless(table, number, hours_of)))
    return events


def _bots(state: SeasonState) -> dict[str, str]:
    players = Player.objects.filter(league_id=state.league).exclude(bot="")
    bots = {str(player): bot for player, bot in players.values_list("id", "bot")}
    return bots | dict.fromkeys(HOUSE_BOTS, HOUSE_BOT)
