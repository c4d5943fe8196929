"""Members enter themselves, until the closing time. Beyond the capacity they wait for a place."""

from msgspec.structs import replace

from league.errors import Forbidden, Refusal
from league.seasons.domain import advice
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide.checks import require_able, require_unclosed
from league.seasons.domain.decide.entries import leaving
from league.seasons.domain.decide.seating import reseating
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import SeasonState
from league.words import ordinal


def sign_up(state: SeasonState, command: c.SignUp, facts: Facts, now: int) -> Decision:
    """Enter the player, or put them on the waiting list. Asking twice changes nothing."""
    who = _meant(command.player, facts)
    name = facts.name(who)
    if who in state.field and not state.closed:
        return Decision(f"{name} is already in {facts.season}.")
    if not state.takes_sign_ups(now):
        raise Refusal(f"{facts.season} is not open for sign-up. Ask an organiser.", "no-sign-up")
    if who in state.waiting:
        return Decision(f"{name} is {ordinal(state.waiting.index(who) + 1)} on the waiting list.")
    require_able(state.settings, [who], facts)
    if who in facts.caller.bots and state.settings.play == "in-person":
        raise Refusal(f"{name} is a bot, and bots cannot play in person.", "bot-cannot-play")
    if state.places_left <= 0:
        place = ordinal(len(state.waiting) + 1)
        text = f"{facts.season} is full, so {name} is {place} on the waiting list."
        return Decision(text, [e.WaitingListJoined(who)])
    text = f"{name} is in {facts.season}."
    return replace(reseating(text, state, [e.PlayersEntered((who,))], facts, now), reseats=False)


def cancel(state: SeasonState, command: c.CancelSignUp, facts: Facts, now: int) -> Decision:
    """Cancel a sign-up. Refused once the season has begun, so a stale page withdraws nobody."""
    require_unclosed(state)
    who = _meant(command.player, facts)
    name = facts.name(who)
    if who in state.waiting:
        return Decision(f"{name} has left the waiting list.", [e.WaitingListLeft(who)])
    if who not in state.field:
        return Decision(f"{name} is not in {facts.season}.")
    if state.opened or not state.settings.has_rounds:
        raise Refusal(f"{facts.season} has begun with {name} in it. Withdraw instead.", "started")
    side = state.playing_side(who)
    text = f"{facts.names(side)} {'have' if len(side) > 1 else 'has'} left {facts.season}."
    return replace(reseating(text, state, leaving(state, who), facts, now), reseats=False)


def close_if_due(state: SeasonState, facts: Facts, now: int) -> Decision:
    """Close sign-up and make the plan. With too few players, the season goes back to a draft."""
    if not state.signing_up or state.takes_sign_ups(now):
        return Decision("No sign-up is due to close.")
    closed = e.SignUpClosed(too_few=state.has_too_few)
    decision = reseating("Sign-up has closed.", state, [closed], facts, now)
    after = fold(state, decision.events, now)
    return replace(decision, warnings=advice.on_sign_up(after))


def following_from(
    old: Settings, state: SeasonState, facts: Facts, now: int
) -> list[e.SeasonEvent]:
    """Opens or closes sign-up to suit a change of settings. `state` has the new settings."""
    new, closes, starts = state.settings, state.sign_up_closes, state.starts_at(1)
    if state.opened or not new.has_sign_up:
        return [e.SignUpClosed()] if state.signing_up else []
    is_asked_for = not old.has_sign_up or old.sign_up_until != new.sign_up_until
    opens = is_asked_for and not state.signing_up and (closes is None or closes > now)
    if (opens or state.signing_up) and closes and starts and closes > starts:
        raise Refusal(
            f"Sign-up would close on {facts.when(state, closes)}, after round 1 opens on "
            f"{facts.when(state, starts)}. Move one of the two.",
            "sign-up-too-late",
            "sign_up_until",
        )
    return [e.SignUpOpened()] if opens else []


def _meant(player: str | None, facts: Facts) -> str:
    if (who := player or facts.caller.player) is None:
        raise Forbidden(f"Only a player of {facts.league} can sign up.", "players-only")
    return who
