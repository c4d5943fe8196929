"""Folds a season's events into its state."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar, assert_never
from uuid import UUID

from msgspec.structs import replace

from league.members.house import EMPTY_SEATS
from league.seasons.domain import events as e
from league.seasons.domain.calendar import Calendar
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import Adjustment, Opening, Reason, Result, SeasonState

Value = TypeVar("Value")

_MAKES_SIDES = (
    e.SettingsChanged
    | e.PlayersEntered
    | e.PlayerWithdrew
    | e.EntryCancelled
    | e.PlayersMerged
    | e.TeamsSet
)
_SETS_TIME_GOING = e.SeasonCreated | e.SeasonScheduled | e.RoundOpened | e.SeasonResumed
_HAS_A_REASON = (
    e.ResultDisputed | e.ResultCorrected | e.ResultVoided | e.PointsAdjusted | e.AdjustmentTakenBack
)


def fold(state: SeasonState, events: Iterable[e.SeasonEvent], at: int) -> SeasonState:
    for event in events:
        state = evolve(state, event, at)
    return state


def evolve(state: SeasonState, event: e.SeasonEvent, at: int) -> SeasonState:
    """The state after an event that was written at the time `at`."""
    version = state.version + 1
    if isinstance(event, _HAS_A_REASON) and not getattr(event, "by", None):
        reason = Reason(event.reason, getattr(event, "match", None))
        state = replace(state, reasons=state.reasons.insert(version, reason))
    if not isinstance(event, e.ResultEvent):
        state = _schedule(state, event, at)
        sides = _sides(state) if isinstance(event, _MAKES_SIDES) else state.sides
        if isinstance(event, _SETS_TIME_GOING):
            state = replace(state, timed_from=at)
        return replace(state, version=version, schedule_version=version, sides=sides)
    match = UUID(event.match)
    before = state.results.get(match) or Result(match, at, version)
    result = _result(replace(before, revision=version, confirms_at=None), event)
    pending = state.pending_ids
    if result.pending != before.pending:
        pending ^= {match}
    results = state.results.insert(match, result)
    return replace(state, version=version, results=results, pending_ids=pending)


def _result(result: Result, event: e.ResultEvent) -> Result:
    if isinstance(event, e.ResultCorrected):
        result = replace(result, corrected_from=(*result.corrected_from, result))
    if isinstance(event, e.ResultRecorded | e.ResultReported | e.ResultCorrected):
        result = replace(result, played_at=event.played_at, placings=event.placings)
    match event:
        case e.ResultRecorded():
            return replace(
                result,
                status="counted",
                round=event.round,
                online=event.table_head is not None,
                import_key=event.import_key,
                label=event.label,
            )
        case e.ResultReported(round=number, by=by, confirms_at=at):
            return replace(result, status="reported", round=number, reporter=by, confirms_at=at)
        case e.ResultConfirmed(by=by) if by:
            return replace(result, status="counted", witnesses=(*result.witnesses, by))
        case e.ResultConfirmed() | e.ResultCorrected():
            return replace(result, status="counted")
        case e.ConfirmationPutOff(until=until):
            return replace(result, confirms_at=until)
        case e.ResultDisputed():
            return replace(result, status="disputed")
        case e.ResultVoided(round=number):
            return replace(result, status="void", round=number)
    assert_never(event)


def _schedule(state: SeasonState, event: e.ScheduleEvent, written_at: int) -> SeasonState:
    match event:
        case e.SeasonCreated(league, settings, rules):
            return replace(
                state, league=league, settings=settings, pairing_rules=rules, created_at=written_at
            )
        case e.SettingsChanged(settings):
            return _settings_changed(state, settings)
        case e.SeasonDeleted():
            return replace(state, deleted=True)
        case e.NextSeasonCreated(season):
            return replace(state, next_season=season)
        case e.SignUpOpened():
            return replace(state, signing_up=True)
        case e.SignUpClosed(too_few):
            return replace(state, signing_up=False, calendar=None if too_few else state.calendar)
        case e.WaitingListJoined(player):
            return replace(state, waiting=(*state.waiting, player))
        case e.WaitingListLeft(player):
            return replace(state, waiting=tuple(who for who in state.waiting if who != player))
        case e.PlayersEntered(players) | e.WaitingListMovedUp(players):
            return _entered(state, players)
        case e.PlayerWithdrew(player):
            return _withdrew(state, player)
        case e.EntryCancelled(player):
            return _entry_cancelled(state, player)
        case e.SeatVacated(number, player):
            return _vacated(state, number, player)
        case e.PlayersMerged(player, into):
            return _merged(state, player, into)
        case e.TeamsSet(teams):
            changed = {**state.teams, **teams}
            return replace(state, teams={who: team for who, team in changed.items() if team})
        case e.DivisionsEarned(finishers):
            return replace(state, earned=finishers)
        case e.DivisionsChosen(divisions):
            return replace(state, chosen_divisions={**state.chosen_divisions, **divisions})
        case e.DivisionsSet(divisions):
            return replace(state, divisions={**state.divisions, **divisions})
        case e.AbsenceNoted(player, number):
            return replace(state, away={**state.away, (number, player): None})
        case e.SubstituteSent(player, number, substitute):
            sent = state.ever_sat | {(number, player, substitute)}
            return replace(state, away={**state.away, (number, player): substitute}, ever_sat=sent)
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
            return _seated(state, number, _renamed(state.round(number), {one: other, other: one}))
        case e.SeatsCorrected(number, replaced):
            return _seats_corrected(state, number, dict(replaced))
        case e.SeasonScheduled(starts_at):
            return replace(state, calendar=Calendar(starts_at))
        case e.RoundOpened(_, starts_at, deadline):
            return replace(state, opened=(*state.opened, Opening(starts_at, deadline)))
        case e.RoundPostponed(number, until, skipped):
            return _postponed(state, number, until, skipped)
        case e.DeadlineMoved(number, table, until):
            return _deadline_moved(state, number, table, until)
        case e.StandInsCalled() | e.StandInsCalledToTable() | e.TieLeftToSeeding():
            return state
        case e.QualifierCalled(number, tables):
            return _qualifier_called(state, number, tables)
        case e.FinalsImported(number):
            return replace(state, imported_finals={**state.imported_finals, number: event})
        case e.SeasonPaused(at):
            return replace(state, paused_at=at)
        case e.SeasonResumed(at, skipped):
            return _resumed(state, at, skipped)
        case e.ServerWasOff(since, until, slipped):
            state = replace(state, timed_from=until, outages=(*state.outages, (since, until)))
            return replace(state, slipped_round=slipped or state.slipped_round)
        case e.PlayOutBegan() | e.PlayOutEnded():
            return replace(state, playing_out=isinstance(event, e.PlayOutBegan))
        case e.PointsAdjusted(player, points, counts_from):
            given = Adjustment(state.version + 1, player, points, counts_from)
            return replace(state, adjustments=(*state.adjustments, given))
        case e.AdjustmentTakenBack(version):
            kept = tuple(each for each in state.adjustments if each.version != version)
            gone = (each for each in state.adjustments if each.version == version)
            return replace(state, adjustments=kept, taken_back=(*state.taken_back, *gone))
        case e.ReasonEdited(version, note, about):
            return replace(state, reasons=state.reasons.insert(version, Reason(note, about)))
        case e.SeasonClosed(champions, title_rules):
            state = replace(state, rounds=state.rounds[: len(state.opened)], signing_up=False)
            return replace(state, champions=champions, title_rules=title_rules)
        case e.ChampionsChanged(champions):
            return replace(state, champions=champions)
    assert_never(event)


def _sides(state: SeasonState) -> dict[str, tuple[str, ...]]:
    if not state.settings.has_fixed_sides:
        return {}
    members: defaultdict[str, list[str]] = defaultdict(list)
    for who in state.entrants:
        if who in state.teams:
            members[state.teams[who]].append(who)
    sides: dict[str, tuple[str, ...]] = {}
    for team in members.values():
        playing = [who for who in team if who not in state.withdrawn]
        if len(playing) < state.settings.side_size:
            playing = [who for who in map(state.known_as, state.side(team[-1])) if who in team]
        side = tuple(dict.fromkeys([*playing, *team]))
        sides |= dict.fromkeys(side, side)
    return sides


def _settings_changed(state: SeasonState, settings: Settings) -> SeasonState:
    def kept(divisions: Mapping[str, int]) -> dict[str, int]:
        count = settings.divisions
        return {who: min(each, count) for who, each in divisions.items()} if count > 1 else {}

    divisions, chosen = kept(state.divisions), kept(state.chosen_divisions)
    return replace(state, settings=settings, divisions=divisions, chosen_divisions=chosen)


def _entered(state: SeasonState, players: tuple[str, ...]) -> SeasonState:
    return replace(
        state,
        entrants=tuple(dict.fromkeys(state.entrants + players)),
        withdrawn=state.withdrawn.difference(players),
        waiting=tuple(who for who in state.waiting if who not in players),
        # A player who is entered can no longer be a substitute in a round to come.
        away={
            (number, player): None if who in players and not state.is_open(number) else who
            for (number, player), who in state.away.items()
        },
    )


def _withdrew(state: SeasonState, player: str) -> SeasonState:
    # A player who has withdrawn needs no substitute in the rounds to come.
    away = {
        (number, who): None if who == player and not state.is_open(number) else substitute
        for (number, who), substitute in state.away.items()
    }
    return replace(state, withdrawn=state.withdrawn | {player}, away=away)


def _entry_cancelled(state: SeasonState, player: str) -> SeasonState:
    return replace(
        state,
        entrants=tuple(who for who in state.entrants if who != player),
        teams=_without(state.teams, player),
        divisions=_without(state.divisions, player),
        chosen_divisions=_without(state.chosen_divisions, player),
        away={key: substitute for key, substitute in state.away.items() if key[1] != player},
        apart=frozenset(pair for pair in state.apart if player not in pair),
    )


def _without(by_player: Mapping[str, Value], player: str) -> dict[str, Value]:
    return {who: value for who, value in by_player.items() if who != player}


def _vacated(state: SeasonState, number: int, player: str) -> SeasonState:
    away = {key: substitute for key, substitute in state.away.items() if key != (number, player)}
    seating, results = state.round(number), state.results
    if state.settings.is_cup and player in seating.byes:
        # A cup's draw must keep its shape, so an empty seat takes over the bye.
        seating = _renamed(seating, {player: next(s for s in EMPTY_SEATS if s not in seating.byes)})
    seating = replace(seating, byes=tuple(who for who in seating.byes if who != player))
    for fixture in state.fixtures(number):
        if player not in fixture.players:
            continue
        empty = next(seat for seat in EMPTY_SEATS if seat not in fixture.players)
        seating = _renamed(seating, {player: empty})
        if result := results.get(fixture.id):
            placings = tuple(
                replace(each, player=empty, substitute=None)
                if state.known_as(each.player) == player
                else each
                for each in result.placings
            )
            results = results.insert(fixture.id, replace(result, placings=placings))
    return replace(_seated(state, number, seating), away=away, results=results)


def _merged(state: SeasonState, player: str, into: str) -> SeasonState:
    def name(who: str) -> str:
        return into if who == player else who

    def merged(by_player: Mapping[str, Value]) -> dict[str, Value]:
        """Of two values, keep that of the record which has not withdrawn, or else `into`'s."""
        last_counts = sorted(by_player, key=lambda who: (who not in state.withdrawn, who == into))
        return {name(who): by_player[who] for who in last_counts}

    playing = set(map(name, state.field))
    earned = {name(each.player): each for each in state.earned}
    pairs = (frozenset(map(name, pair)) for pair in state.apart)
    return replace(
        state,
        entrants=tuple(dict.fromkeys(map(name, state.entrants))),
        withdrawn=frozenset(map(name, state.withdrawn)) - playing,
        teams=merged(state.teams),
        divisions=merged(state.divisions),
        chosen_divisions=merged(state.chosen_divisions),
        earned=tuple(replace(each, player=who) for who, each in earned.items()),
        waiting=tuple(who for who in dict.fromkeys(map(name, state.waiting)) if who not in playing),
        aliases={old: name(new) for old, new in state.aliases.items()} | {player: into},
        away={(n, name(who)): sub and name(sub) for (n, who), sub in state.away.items()},
        apart=frozenset(pair for pair in pairs if len(pair) == 2),
        rounds=tuple(_renamed(seating, {player: into}) for seating in state.rounds),
        champions=state.champions and tuple(dict.fromkeys(map(name, state.champions))),
    )


def _seats_corrected(state: SeasonState, number: int, heirs: dict[str, str]) -> SeasonState:
    sat = {
        (n, heirs.get(seat, seat) if n == number else seat, by) for n, seat, by in state.ever_sat
    }
    sat.update((number, new, old) for old, new in heirs.items())
    state = _seated(state, number, _renamed(state.round(number), heirs))
    return replace(state, ever_sat=frozenset(sat))


def _seated(state: SeasonState, number: int, seating: e.Seating) -> SeasonState:
    return replace(state, rounds=(*state.rounds[: number - 1], seating, *state.rounds[number:]))


def _renamed(seating: e.Seating, names: dict[str, str]) -> e.Seating:
    return replace(
        seating,
        tables=tuple(tuple(names.get(who, who) for who in table) for table in seating.tables),
        byes=tuple(names.get(who, who) for who in seating.byes),
    )


def _qualifier_called(
    state: SeasonState, number: int, tables: tuple[tuple[str, ...], ...]
) -> SeasonState:
    def renumbered(old: int) -> int:
        return old + 1 if old >= number else old

    assert state.calendar
    finals = [e.Seating("final", seated=False)] * len(state.rounds_to_come)
    moved = {renumbered(n): start for n, start in state.calendar.moved.items()}
    return replace(
        state,
        rounds=(*state.rounds[: number - 1], e.Seating("qualifier", tables), *finals),
        calendar=replace(state.calendar, skipped=state.calendar.skipped - 1, moved=moved),
        away={(renumbered(n), who): substitute for (n, who), substitute in state.away.items()},
        table_deadlines={(renumbered(n), t): at for (n, t), at in state.table_deadlines.items()},
    )


def _postponed(state: SeasonState, number: int, until: int, skipped: int) -> SeasonState:
    assert state.calendar
    # Earlier rounds keep their times; later ones lose theirs only if they would come too soon.
    moved = {n: at for n, at in state.calendar.moved.items() if n > number and at > until}
    for earlier in range(len(state.opened) + 1, number):
        if (starts_at := state.starts_at(earlier)) is not None:
            moved[earlier] = starts_at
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
