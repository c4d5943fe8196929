"""Who may give which command."""

from league.errors import Forbidden
from league.seasons.domain import commands as c
from league.seasons.domain.facts import Facts


def authorise(command: c.Command, facts: Facts) -> None:
    """Organisers may do anything. A player may deal with their own entry and results."""
    caller = facts.caller
    if caller.organiser:
        return
    match command:
        case c.Report(by=by) | c.Confirm(by=by) | c.Dispute(by=by) if by in (None, caller.player):
            if caller.player is None:
                raise Forbidden(f"Only a player of {facts.league} may do that.", "players-only")
            return
        case c.SignUp(own) | c.CancelSignUp(own) if own is None or caller.speaks_for(own):
            return
        case c.SitOut(player) | c.CancelAbsence(player) | c.Withdraw(player, None):
            if caller.speaks_for(player):
                return
        case c.SendSubstitute(player, _, other) if player == caller.player:
            if other.id in facts.people:
                return
    raise Forbidden(f"Only an organiser of {facts.league} may do that.", "organisers-only")


def speaker(command: c.Report | c.Confirm | c.Dispute, facts: Facts) -> str | None:
    """The player who is reporting, confirming or disputing, or None if an organiser is ruling."""
    return command.by if facts.caller.organiser else facts.caller.player
