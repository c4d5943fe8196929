"""Decides a command: the events that follow from it, or a refusal."""

from typing import assert_never

from msgspec.structs import replace

from league.errors import NotFound
from league.seasons.domain import advice
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide import (
    checks,
    closing,
    corrections,
    cup_files,
    cups,
    entries,
    importing,
    online,
    outages,
    people,
    repeating,
    reports,
    rounds,
    seating,
    setup,
    sign_up,
    teams,
)
from league.seasons.domain.decide.permissions import authorise
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.planning import plan
from league.seasons.domain.standing import leaders, title_is_misplaced, wrong_finalists
from league.seasons.domain.state import SeasonState

_MOVES_THE_STANDINGS = (
    e.ResultEvent
    | e.PointsAdjusted
    | e.AdjustmentTakenBack
    | e.PlayersMerged
    | e.SettingsChanged
    | e.FinalsImported
)


def decide(state: SeasonState, command: c.Command, facts: Facts, now: int) -> Decision:
    if state.deleted:
        raise NotFound(f"{facts.season} has been deleted.")
    authorise(command, facts)
    decision = _decide(state, command, facts, now)
    if isinstance(command, c.RecordOnlineResult):
        # This runs inside a table's last move, so the costly checks below are skipped. An online
        # result cannot move a title, or change a final that is already seated.
        return _with_next_round(decision, state, facts, now) if state.settings.is_cup else decision
    after, facts = fold(state, decision.events, now), facts.including(decision.people)
    if after.entrants != state.entrants or after.withdrawn != state.withdrawn:
        checks.require_room(state, len(after.field) - len(state.field))
    if after.settings.is_cup and decision.events:
        for event in decision.events:
            cups.require_a_winner(after, event, facts)
        decision = cups.followed(decision, after, facts, now)
        after = fold(state, decision.events, now)
    if decision.reseats and facts.caller.organiser:
        decision = _with(
            decision, advice.on_seating(after, facts) + advice.on_divisions(after, facts)
        )
    if any(isinstance(event, _MOVES_THE_STANDINGS) for event in decision.events):
        decision = _follow_the_standings(decision, after, facts, now)
        decision = _with(decision, advice.on_promotion(state, after, facts))
        if facts.caller.organiser:
            known = advice.on_cup(state, facts)
            news = [text for text in advice.on_cup(after, facts) if text not in known]
            decision = _with(decision, news)
    return decision


def _with_next_round(decision: Decision, state: SeasonState, facts: Facts, now: int) -> Decision:
    """Adds the seating of a cup's next round, if this result was the last one awaited.

    The scheduler opens that round later, once the table that finished is unlocked.
    """
    after = fold(state, decision.events, now)
    return replace(
        decision,
        events=[*decision.events, *plan(after, facts)] if after.all_settled else decision.events,
    )


def _follow_the_standings(
    decision: Decision, state: SeasonState, facts: Facts, now: int
) -> Decision:
    """Adds what new standings require: moving the title, and re-seating an unopened final."""
    events: list[e.SeasonEvent] = []
    warnings = []
    if title_is_misplaced(state):
        events.append(e.ChampionsChanged(champions := leaders(state)))
        warnings.append(f"The title moves to {facts.names(champions) or 'nobody'}.")
    if any(not state.is_open(wrong.round) for wrong in wrong_finalists(state)):
        events += plan(state, facts)
        warnings.append("That changes who is in the finals, so they have been seated again.")
    state = fold(state, events, now)
    if facts.caller.organiser:
        warnings += [
            *advice.on_finals(state, facts),
            *advice.on_ties(state, facts),
        ]
    return _with(replace(decision, events=[*decision.events, *events]), warnings)


def _with(decision: Decision, warnings: list[str]) -> Decision:
    return replace(decision, warnings=[*decision.warnings, *warnings])


def _decide(state: SeasonState, command: c.Command, facts: Facts, now: int) -> Decision:
    match command:
        case c.CreateSeason():
            return setup.create(state, command, facts, now)
        case c.ChangeSettings():
            return setup.change_settings(state, command, facts, now)
        case c.DeleteSeason():
            return setup.delete(state, facts)
        case c.NoteNextSeason():
            return repeating.note_next_season(state, command, facts)
        case c.SignUp():
            return sign_up.sign_up(state, command, facts, now)
        case c.CancelSignUp():
            return sign_up.cancel(state, command, facts, now)
        case c.CloseDueSignUp():
            return sign_up.close_if_due(state, facts, now)
        case c.Enter():
            return entries.enter(state, command, facts, now)
        case c.Withdraw():
            return entries.withdraw(state, command, facts, now)
        case c.SetTeam():
            return teams.set_team(state, command, facts, now)
        case c.SetDivision():
            return seating.set_division(state, command, facts, now)
        case c.SitOut():
            return entries.sit_out(state, command, facts, now)
        case c.SendSubstitute():
            return entries.send_substitute(state, command, facts, now)
        case c.CancelAbsence():
            return entries.cancel_absence(state, command, facts, now)
        case c.Merge():
            return people.merge(state, command, facts, now)
        case c.Erase():
            return people.erase(state, command, facts, now)
        case c.KeepApart():
            return seating.keep_apart(state, command, facts, now)
        case c.Swap():
            return seating.swap(state, command, facts, now)
        case c.Reseat():
            return seating.reseat(state, facts)
        case c.SeatNextRound():
            return seating.seat_next_round(state, command, facts)
        case c.OpenRound():
            return rounds.open_round(state, command, facts, now)
        case c.OpenDueRound():
            return rounds.open_due_round(state, facts, now)
        case c.Postpone():
            return rounds.postpone(state, command, facts, now)
        case c.Pause():
            return rounds.pause(state, facts, now)
        case c.Resume():
            return rounds.resume(state, facts, now)
        case c.MakeUpForOutages():
            return outages.make_up(state, command, now)
        case c.CallStandIns():
            return online.call_stand_ins(state, command, facts)
        case c.PlayOut():
            return online.play_out(state, facts)
        case c.EndPlayOut():
            return online.end_play_out(state)
        case c.RecordOnlineResult():
            return online.record_result(state, command, facts)
        case c.Report():
            return reports.report(state, command, facts, now)
        case c.Confirm():
            return reports.confirm(state, command, facts)
        case c.Dispute():
            return reports.dispute(state, command, facts)
        case c.ConfirmUndisputed():
            return reports.confirm_undisputed(state, now)
        case c.ImportResults() if state.settings.is_cup:
            return cup_files.import_rounds(state, command, facts, now)
        case c.ImportResults():
            return importing.import_results(state, command, facts, now)
        case c.Correct():
            return corrections.correct(state, command, facts, now)
        case c.Void():
            return corrections.void(state, command, facts)
        case c.Adjust():
            return corrections.adjust(state, command, facts, now)
        case c.TakeBack():
            return corrections.take_back(state, command, facts)
        case c.EditReason():
            return corrections.edit_reason(state, command, facts)
        case c.CallPlayOff():
            return closing.call_play_off(state, facts, now)
        case c.MoveOn():
            return repeating.move_on(state, facts, now)
        case c.Close():
            return closing.close(state, command, facts, now)
    assert_never(command)
