"""The desk's actions, and where it offers each. `steps.py` picks the one to suggest next."""

from league.admin.actions import (
    creating,
    entries,
    points,
    programme,
    reporting,
    results,
    running,
    setup,
)
from league.admin.actions.base import Action
from league.admin.subjects import Desk, Match

SEASON_MENU: dict[str, list[type[Action[Desk]]]] = {
    "Players": [
        entries.Enter,
        entries.SitOut,
        entries.Substitute,
        entries.CancelAbsence,
        entries.SetTeam,
        programme.SetDivision,
        entries.Replace,
        entries.Rejoin,
        entries.Withdraw,
    ],
    "Rounds": [
        running.Start,
        programme.CloseSignUp,
        running.Resume,
        running.PlayOff,
        running.OpenRound,
        running.PostponeRound,
        running.Pause,
        running.EndPlayOut,
        entries.Swap,
        entries.KeepApart,
        entries.Reunite,
        entries.Reseat,
        running.FinishTables,
        running.PlayOut,
    ],
    "Results": [
        reporting.ReportLadderMatch,
        results.ImportResults,
        points.Adjust,
        points.TakeBack,
        points.EditReason,
    ],
    "Season": [
        setup.ChangeSettings,
        setup.SetActivity,
        setup.RenameSeason,
        creating.NextSeason,
        running.Close,
        setup.DeleteSeason,
    ],
}
"""In each menu, the dangerous actions come last."""

SEASON_ACTIONS = [action for menu in SEASON_MENU.values() for action in menu] + [running.Verify]

ENTRANT_ACTIONS: list[type[entries.PlayerAction]] = [
    entries.SitOut,
    entries.Substitute,
    entries.CancelAbsence,
    points.Adjust,
    entries.SetTeam,
    programme.SetDivision,
    entries.Replace,
    entries.Rejoin,
    entries.Withdraw,
]

MATCH_ACTIONS: list[type[Action[Match]]] = [
    reporting.ReportTable,
    results.Confirm,
    reporting.Correct,
    results.Dispute,
    running.PostponeTable,
    results.Void,
]
"""The likeliest come first: a match's main link is the first action that applies to it."""
