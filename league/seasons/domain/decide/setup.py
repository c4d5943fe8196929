"""Creating a season, changing its settings, and deleting it."""

from msgspec.structs import replace

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.choices import SEATING, allowed_once_open, changed_settings
from league.seasons.domain.decide import divisions, sign_up, teams
from league.seasons.domain.decide.checks import (
    lookalikes,
    require_able,
    require_room,
    require_unclosed,
)
from league.seasons.domain.decide.online import require_no_pick_up_game
from league.seasons.domain.decide.seating import reseating
from league.seasons.domain.decision import Decision
from league.seasons.domain.divisions import most_divisions
from league.seasons.domain.evolve import fold
from league.seasons.domain.facts import Facts
from league.seasons.domain.orders import contradiction
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import SeasonState
from league.words import counted


def create(state: SeasonState, command: c.CreateSeason, facts: Facts, now: int) -> Decision:
    if state.version:
        raise Refusal(f"{facts.season} has been created already.", "exists")
    settings, players = command.settings, tuple(person.id for person in command.people)
    require_room(state, len(players))
    warnings, facts = lookalikes(command.people, facts), facts.including(command.people)
    require_able(settings, players, facts)
    if len(players) == 1 and settings.has_rounds and not (settings.has_sign_up or settings.repeat):
        raise Refusal(
            "Too few players: a season needs at least 2, and the roster has 1.", "too-few-players"
        )
    events: list[e.SeasonEvent] = [e.SeasonCreated(command.league, settings)]
    if players:
        events.append(e.PlayersEntered(players))
    change = teams.moves(state, command.teams, facts)
    events += [*change.events, *_scheduled(settings, command.starts_at)]
    draft = fold(state, events, now)
    if command.earned is None:
        _require_possible(draft, facts, now)
    chosen, unused = divisions.on_roster(draft, command.divisions, facts)
    events += [e.DivisionsEarned(tuple(command.earned))] if command.earned else []
    events += [*chosen, *sign_up.following_from(state.settings, draft, facts, now)]
    events += map(e.WaitingListJoined, command.waiting if settings.has_sign_up else ())
    created = reseating(f"Created {facts.season}.", state, events, change.facts, now)
    return replace(created, warnings=warnings + unused, notes=change.notes, people=command.people)


def _require_possible(draft: SeasonState, facts: Facts, now: int) -> None:
    """Refuse new settings that cannot be met. A season that follows another is not checked."""
    settings, closes = draft.settings, draft.sign_up_closes
    if settings.has_sign_up and closes is not None and closes <= now:
        message = f"Sign-up would have closed already, on {facts.when(draft, closes)}."
        raise Refusal(message, "too-early", "sign_up_until" if settings.sign_up_until else "starts")
    if settings.promote > 1 and settings.divisions == 1:
        raise Refusal("Promotion needs at least 2 divisions.", "bad-setting", "promote")
    if draft.field and not settings.has_sign_up and most_divisions(draft) < settings.divisions:
        needed = settings.divisions * settings.seats[0] * settings.side_size
        raise Refusal(
            f"{settings.divisions} divisions need at least {needed} players, and the roster has "
            f"{len(draft.field)}.",
            "too-few-players",
            "divisions",
        )


def change_settings(
    state: SeasonState, command: c.ChangeSettings, facts: Facts, now: int
) -> Decision:
    # The activity only chooses which ratings the results move, so a closed season may change it.
    if set(command.changes) != {"activity"} or command.starts_at is not None:
        require_unclosed(state)
    old, new = state.settings, changed_settings(state.settings, command.changes, now)
    if state.opened:
        _require_changeable(state, new)
        if command.starts_at is not None:
            message = f"{facts.season} has already started. Postpone a round instead."
            raise Refusal(message, "started", "starts")
    if old.side_size != new.side_size and state.results:
        message = "The season has results, so the size of its sides cannot change."
        raise Refusal(message, "fixed", "side_size")
    if old.side_size != new.side_size:
        require_no_pick_up_game(state, facts, "", "side_size")
    if old.has_rounds != new.has_rounds:
        message = "A ladder cannot become a season with fixtures, or the other way round."
        raise Refusal(message, "fixed", "pairing")
    require_able(new, [who for who in state.field if facts.people[who].bot], facts)
    events: list[e.SeasonEvent] = [] if new == old else [e.SettingsChanged(new)]
    events += _scheduled(new, command.starts_at)
    if not events:
        return Decision("Those are the settings already.")
    changed = {name for name in SEATING if getattr(old, name) != getattr(new, name)}
    if new.is_seeded and not state.opened and old.played.key != new.played.key:
        # Seeds come from the activity's ratings, so a new activity needs a new plan.
        changed.add("activity")
    # "online" and "either" are seated alike, and re-seating would undo the organiser's swaps.
    changed -= set() if "in-person" in (old.play, new.play) else {"play"}
    signing_up = sign_up.following_from(old, fold(state, events, now), facts, now)
    text = f"Changed the settings of {facts.season}."
    decision = Decision(text, events, reseats=not state.closed)
    if changed or signing_up:
        decision = reseating(text, state, [*events, *signing_up], facts, now)
    closing = sign_up.close_if_due(fold(state, decision.events, now), facts, now)
    if closing.events and set(command.changes) == {"sign_up_until"}:
        decision = replace(decision, text=closing.text)
    warnings = _on_scores(state, new) if old.lowest_wins != new.lowest_wins else []
    return replace(
        decision,
        events=[*decision.events, *closing.events],
        warnings=[*warnings, *closing.warnings],
    )


def _on_scores(state: SeasonState, new: Settings) -> list[str]:
    against = sum(bool(contradiction(each.placings, new.lowest_wins)) for each in state.counted())
    if not against:
        return []
    return [
        f"In {counted(against, 'result')}, somebody is now placed ahead of a better score. "
        "The places count until they are corrected."
    ]


def delete(state: SeasonState, facts: Facts) -> Decision:
    if kept := sum(result.status != "void" for result in state.results.values()):
        raise Refusal(
            f"{facts.season} has {counted(kept, 'result')}, so it cannot be deleted. "
            "Close it instead, or void its results first.",
            "season-has-results",
        )
    live = facts.live or (state.settings.play != "in-person" and state.unsettled())
    warnings = ["Its open tables have been abandoned."] if live else []
    text = f"Deleted {facts.season}. Its short name is free again."
    return Decision(text, [e.SeasonDeleted()], warnings)


def _require_changeable(state: SeasonState, new: Settings) -> None:
    for name in Settings.__struct_fields__:
        allowed = allowed_once_open(state.settings, name)
        if allowed is not None and getattr(new, name) not in allowed:
            only = f", except to '{allowed[-1]}'" if len(allowed) > 1 else ""
            message = f"The setting {name.replace('_', '-')} cannot change once a round has opened"
            raise Refusal(f"{message}{only}.", "fixed", name)
    if state.settings.finals != new.finals and state.round(len(state.opened)).stage != "league":
        raise Refusal("The finals have begun, so their size cannot change.", "fixed", "finals")
    if state.settings.third_place != new.third_place and state.next_round is None:
        message = "The final has opened, so it is too late to change the match for third place."
        raise Refusal(message, "fixed", "third_place")


def _scheduled(settings: Settings, starts_at: int | None) -> list[e.SeasonScheduled]:
    if starts_at is None:
        return []
    if not settings.has_rounds:
        message = "An open ladder has no rounds, so it has no start time."
        raise Refusal(message, "no-rounds", "starts")
    return [e.SeasonScheduled(starts_at)]
