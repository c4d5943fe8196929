"""Folds a season's schedule events into its state."""

from collections.abc import Iterable
from functools import reduce
from typing import assert_never
from uuid import UUID

from msgspec.structs import replace

from league.log.envelope import Envelope
from league.log.folding import Fold
from league.seasons import events as e
from league.seasons.state import Opening, SeasonState
from league.seasons.times import Calendar


def _create(first: Envelope) -> SeasonState:
    created = first.open(e.SCHEDULE)
    assert isinstance(created, e.SeasonCreated)
    return replace(begin(first.stream, created), version=first.version)


def _apply(state: SeasonState, envelope: Envelope) -> SeasonState:
    return replace(evolve(state, envelope.open(e.SCHEDULE)), version=envelope.version)


_seasons = Fold(_create, _apply, remembers=32, types=e.SCHEDULE.names)


def load(season: UUID) -> SeasonState:
    found = _seasons.load(season)
    assert found
    return found.state


def begin(season: UUID, created: e.SeasonCreated) -> SeasonState:
    return SeasonState(season, created.league, created.settings)


def fold(state: SeasonState, events: Iterable[e.ScheduleEvent]) -> SeasonState:
    return reduce(evolve, events, state)


def evolve(state: SeasonState, event: e.ScheduleEvent) -> SeasonState:
    match event:
        case e.SeasonCreated(settings=settings) | e.SettingsChanged(settings):
            return replace(state, settings=settings)
        case e.PlayersEntered(players):
            return _entered(state, players)
        case e.PlayerWithdrew(player):
            return _withdrew(state, player)
        case e.PlayersMerged(player, into):
            return _merged(state, player, into)
        case e.AbsenceNoted(player, number):
            return replace(state, away={**state.away, (number, player): None})
        case e.SubstituteSent(player, number, substitute):
            return replace(state, away={**state.away, (number, player): substitute})
        case e.AbsenceCancelled(player, number):
            away = {key: who for key, who in state.away.items() if key != (number, player)}
            return replace(state, away=away)
        case e.PairKeptApart(pair):
            return replace(state, apart=state.apart | {frozenset(pair)})
        case e.PairReunited(pair):
            return replace(state, apart=state.apart - {frozenset(pair)})
        case e.RoundsPlanned(first, rounds):
            return replace(state, rounds=state.rounds[: first - 1] + rounds)
        case e.PlayersSwapped(number, (one, other)):
            swapped = _renamed(state.round(number), {one: other, other: one})
            rounds = (*state.rounds[: number - 1], swapped, *state.rounds[number:])
            return replace(state, rounds=rounds)
        case e.SeasonScheduled(starts_at):
            return replace(state, calendar=Calendar(starts_at))
        case e.RoundOpened(_, starts_at, deadline):
            return replace(state, opened=(*state.opened, Opening(starts_at, deadline)))
        case e.RoundPostponed(number, until, skipped):
            return _postponed(state, number, until, skipped)
        case e.DeadlineMoved(number, table, until):
            return _deadline_moved(state, number, table, until)
        case e.StandInsCalled(numbers):
            return replace(state, left_to_bots=state.left_to_bots.union(numbers))
        case e.SeasonPaused(at):
            return replace(state, paused_at=at)
        case e.SeasonResumed(at, skipped):
            return _resumed(state, at, skipped)
        case e.PointsAdjusted():
            return replace(state, adjustments=(*state.adjustments, event))
        case e.SeasonClosed(champions) | e.ChampionsChanged(champions):
            return replace(state, champions=champions, rounds=state.rounds[: len(state.opened)])
    assert_never(event)


def _entered(state: SeasonState, players: tuple[str, ...]) -> SeasonState:
    return replace(
        state,
        entrants=tuple(dict.fromkeys(state.entrants + players)),
        withdrawn=state.withdrawn.difference(players),
        # Whoever has a seat of their own can no longer fill somebody else's.
        away={
            (number, player): None if who in players and not state.is_open(number) else who
            for (number, player), who in state.away.items()
        },
    )


def _withdrew(state: SeasonState, player: str) -> SeasonState:
    # Whoever has left has no seat to come for a substitute to fill.
    away = {
        (number, who): None if who == player and not state.is_open(number) else substitute
        for (number, who), substitute in state.away.items()
    }
    return replace(state, withdrawn=state.withdrawn | {player}, away=away)


def _merged(state: SeasonState, player: str, into: str) -> SeasonState:
    def name(who: str) -> str:
        return into if who == player else who

    playing = set(map(name, state.field))
    pairs = (frozenset(map(name, pair)) for pair in state.apart)
    return replace(
        state,
        entrants=tuple(dict.fromkeys(map(name, state.entrants))),
        withdrawn=frozenset(map(name, state.withdrawn)) - playing,
        aliases={old: name(new) for old, new in state.aliases.items()} | {player: into},
        away={(n, name(who)): sub and name(sub) for (n, who), sub in state.away.items()},
        apart=frozenset(pair for pair in pairs if len(pair) == 2),
        rounds=tuple(_renamed(seating, {player: into}) for seating in state.rounds),
        champions=state.champions and tuple(dict.fromkeys(map(name, state.champions))),
    )


def _renamed(seating: e.Seating, names: dict[str, str]) -> e.Seating:
    return replace(
        seating,
        tables=tuple(tuple(names.get(who, who) for who in table) for table in seating.tables),
        byes=tuple(names.get(who, who) for who in seating.byes),
    )


def _postponed(state: SeasonState, number: int, until: int, skipped: int) -> SeasonState:
    assert state.calendar
    # Earlier rounds keep their times; later ones lose theirs only if they would come too soon.
    moved = {n: at for n, at in state.calendar.moved.items() if n > number and at > until}
    for earlier in range(len(state.opened) + 1, number):
        moved[earlier] = state.starts_at(earlier) or until
    calendar = replace(
        state.calendar, moved=moved | {number: until}, skipped=state.calendar.skipped + skipped
    )
    return replace(state, calendar=calendar)


def _deadline_moved(state: SeasonState, number: int, table: int | None, until: int) -> SeasonState:
    if table is not None:
        return replace(state, table_deadlines={**state.table_deadlines, (number, table): until})
    moved = replace(state.opened[number - 1], deadline=until)
    return replace(state, opened=(*state.opened[: number - 1], moved, *state.opened[number:]))


def _resumed(state: SeasonState, at: int, skipped: int) -> SeasonState:
    paused_at, calendar = state.paused_at or at, state.calendar

    def extended(deadline: int) -> int:
        return deadline + at - paused_at if deadline > paused_at else deadline

    if calendar:
        moved = {n: start for n, start in calendar.moved.items() if start > at and not skipped}
        calendar = replace(calendar, moved=moved, skipped=calendar.skipped + skipped)
    return replace(
        state,
        paused_at=None,
        calendar=calendar,
        opened=tuple(replace(each, deadline=extended(each.deadline)) for each in state.opened),
        table_deadlines={key: extended(until) for key, until in state.table_deadlines.items()},
    )
