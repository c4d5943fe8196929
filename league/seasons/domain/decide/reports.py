"""Results of matches played in person: reporting, confirming and disputing."""

from collections.abc import Sequence
from uuid import UUID

from msgspec.structs import replace

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide import checks
from league.seasons.domain.decide.permissions import speaker
from league.seasons.domain.decide.same_match import (
    doubt_on_repeat,
    doubts_at_table,
    doubts_on_ladder,
    reported_before,
)
from league.seasons.domain.decision import Decision
from league.seasons.domain.facts import Facts
from league.seasons.domain.lineups import Lineup, agrees, tidy
from league.seasons.domain.sides import checked_sides, reporters
from league.seasons.domain.state import Fixture, Result, SeasonState
from league.seasons.domain.wording import order_in_words
from league.typed.moments import later


def report(state: SeasonState, command: c.Report, facts: Facts, now: int) -> Decision:
    """An organiser's report counts at once.

    A player's must be confirmed, by a player or by time.
    """
    checks.require_in_person(state)
    if command.played_at is not None:
        checks.require_past(state, command.played_at, facts, now)
    if state.settings.has_rounds:
        return _at_table(state, command, facts, now)
    return _on_ladder(state, command, facts, now)


def confirm(state: SeasonState, command: c.Confirm, facts: Facts) -> Decision:
    """Confirm a result, as a second player or an organiser. An organiser may overrule a dispute."""
    result, by = _pending(state, command, facts), speaker(command, facts)
    if by is not None:
        _require_party(state, result.placings, by, facts)
        if _reported_by(state, result, by):
            message = f"{facts.name(by)} reported this result, so somebody else must confirm it."
            if state.settings.side_size > 1:
                message = f"{facts.name(by)}'s side reported this, so an opponent must confirm it."
            raise Refusal(message, "own-report")
        if result.status == "disputed":
            message = "The result is disputed. Report it again, or ask the organiser."
            raise Refusal(message, "disputed")
    text = f"Confirmed. The result now counts: {order_in_words(result.placings, facts.name)}"
    return Decision(text, [e.ResultConfirmed(str(result.id), by)], match=result.id)


def dispute(state: SeasonState, command: c.Dispute, facts: Facts) -> Decision:
    """Keep a reported result from counting until it is reported again or the organiser rules."""
    result, by = _pending(state, command, facts), speaker(command, facts)
    if result.status == "disputed":
        raise Refusal("The result is already disputed.", "disputed")
    if by is not None:
        _require_party(state, result.placings, by, facts)
    reason, notes = checks.new_reason(command.reason, facts)
    text = (
        f"Disputed. It will not count as it stands: {order_in_words(result.placings, facts.name)}"
    )
    event = e.ResultDisputed(str(result.id), by, reason)
    return Decision(text, [event], notes=notes, match=result.id)


def confirm_undisputed(state: SeasonState, now: int) -> Decision:
    due = [each for each in state.pending() if each.confirms_at and each.confirms_at <= now]
    return Decision("Confirmed.", [e.ResultConfirmed(str(each.id), None) for each in due])


def _at_table(state: SeasonState, command: c.Report, facts: Facts, now: int) -> Decision:
    players, by = [each.player for each in command.placings], speaker(command, facts)
    fixture = state.find_fixture(command.match) if command.match else _table(state, players, facts)
    checks.require_open(state, fixture.round)
    earlier = _replaceable(state, state.results.get(fixture.id), facts)
    placings = Lineup.of(state, fixture).complete(command.placings, facts)
    placings = checked_sides(state, placings, facts, fixture)
    if by:
        _require_party(state, placings, by, facts)
        if earlier and earlier.status == "reported" and not _reported_by(state, earlier, by):
            if _repeats(state, earlier, placings, command):
                return _agreed(state, earlier, by, facts)
            raise Refusal(
                f"{facts.name(earlier.reporter or '')} has reported this table's result as "
                f"{checks.describe(state, earlier, facts)}. Confirm it or dispute it.",
                "already-reported",
                match=str(earlier.id),
            )
    checks.require_seen(state, earlier, command.seen, facts)
    filed = _filed(state, fixture.id, fixture.round, placings, command, facts, now)
    if earlier or command.another:
        return filed
    guessed_at = None if command.match else command.played_at or now
    doubts = doubts_at_table(state, placings, guessed_at, facts)
    return replace(filed, doubts=[*filed.doubts, *doubts])


def _on_ladder(state: SeasonState, command: c.Report, facts: Facts, now: int) -> Decision:
    placings = checked_sides(state, tidy(command.placings, facts), facts)
    by = speaker(command, facts)
    # A ladder is open: any player of the league is entered by playing.
    field = set(state.field)
    new = tuple(each.player for each in placings if each.player not in field)
    checks.require_able(state.settings, new, facts)
    if by:
        _require_party(state, placings, by, facts)
    earlier = None
    if command.match:
        earlier = _replaceable(state, state.result(command.match), facts)
        checks.require_seen(state, earlier, command.seen, facts)
    elif not command.another:
        earlier = reported_before(state, placings, command.played_at, by, facts, now)
    events: list[e.SeasonEvent] = [e.PlayersEntered(new)] if new else []
    notes: dict[str, str] = {}
    if earlier and by:
        _require_party(state, earlier.placings, by, facts)
        if earlier.status != "disputed" and not _reported_by(state, earlier, by):
            if _repeats(state, earlier, placings, command):
                return _agreed(state, earlier, by, facts)
            reason, notes = checks.new_reason("Reported the same match differently.", facts)
            events.append(e.ResultDisputed(str(earlier.id), by, reason))
    match = earlier.id if earlier else facts.new_id("match")
    filed = _filed(state, match, None, placings, command, facts, now)
    doubts = [*filed.doubts]
    if not (earlier or command.another):
        doubts += doubts_on_ladder(state, placings, command.played_at or now, facts)
    warnings = [*filed.warnings]
    if back := [who for who in new if who in state.withdrawn]:
        warnings.append(f"{facts.names(back)} had withdrawn. Playing puts them back on the ladder.")
    events += filed.events
    return replace(filed, events=events, warnings=warnings, notes=notes, doubts=doubts)


def _filed(
    state: SeasonState,
    match: UUID,
    number: int | None,
    placings: tuple[e.Placing, ...],
    command: c.Report,
    facts: Facts,
    now: int,
) -> Decision:
    """Store the report: as a result if it is an organiser's, and otherwise as pending.

    A match that is reported again keeps its date, and its scores if its order is the same.
    """
    earlier, by, settings = state.results.get(match), speaker(command, facts), state.settings
    played_at = command.played_at
    if played_at is None:
        played_at = earlier.played_at if earlier else now
    if earlier and len(placings) == len(earlier.placings) and agrees(state, placings, earlier):
        placings = earlier.placings
    event: e.ResultEvent
    if by is None:
        verb, event = "Counted", e.ResultRecorded(str(match), number, played_at, placings)
    else:
        due = later(now, settings.confirm_after, settings.zone)
        verb, event = "Reported", e.ResultReported(str(match), number, played_at, placings, by, due)
    redated = None if earlier and earlier.played_at == played_at else command.played_at
    return Decision(
        f"{verb}: {order_in_words(placings, facts.name)}",
        [event],
        checks.warnings_on_scores(state, placings, earlier, facts),
        checks.doubts_on_date(state, redated, facts),
        match=match,
    )


def _agreed(state: SeasonState, result: Result, by: str, facts: Facts) -> Decision:
    outcome = "so it now counts" if result.pending else "and counts once"
    text = f"That match was reported already, {outcome}: {checks.describe(state, result, facts)}."
    doubts = [] if result.pending else [doubt_on_repeat(state, result, facts)]
    return Decision(text, [e.ResultConfirmed(str(result.id), by)], doubts=doubts, match=result.id)


def _repeats(
    state: SeasonState, result: Result, placings: Sequence[e.Placing], command: c.Report
) -> bool:
    days = {checks.day_of(state, at) for at in (result.played_at, command.played_at) if at}
    return len(days) == 1 and agrees(state, placings, result)


def _reported_by(state: SeasonState, result: Result, player: str) -> bool:
    """Whether the result is pending, and was reported by this player or their partner."""
    return result.pending and player in reporters(state, result)


def _replaceable(state: SeasonState, earlier: Result | None, facts: Facts) -> Result | None:
    if earlier and not earlier.pending:
        message = (
            f"This match already has a result, which is {earlier.status}: "
            f"{checks.describe(state, earlier, facts)}. Only an organiser's correction changes it."
        )
        raise Refusal(message, "has-result", match=str(earlier.id))
    return earlier


def _pending(state: SeasonState, command: c.Confirm | c.Dispute, facts: Facts) -> Result:
    result = state.result(command.match)
    if not result.pending:
        message = f"The result is already {result.status}. The organiser can correct it."
        raise Refusal(message, "settled")
    checks.require_seen(state, result, command.seen, facts)
    return result


def _require_party(
    state: SeasonState, placings: Sequence[e.Placing], player: str, facts: Facts
) -> None:
    if player not in state.people_in(placings):
        raise Refusal(f"{facts.name(player)} did not play in this match.", "not-in-match")


def _table(state: SeasonState, players: Sequence[str], facts: Facts) -> Fixture:
    """The oldest open table that has exactly these players.

    Failing that, the oldest that includes them all, so that the refusal can say who is missing.
    """
    if not state.opened:
        message = "No round has opened, so no table can have a result. Start the season."
        raise Refusal(message, "round-not-open")
    lineups = ((fixture, Lineup.of(state, fixture)) for fixture in state.unsettled())
    holding = [(fixture, lineup) for fixture, lineup in lineups if lineup.holds(players)]
    if not holding:
        message = f"No open table is waiting for a result between {facts.names(players)}."
        void = (each for each in state.open_fixtures() if state.is_void(each.id))
        if own := next((each for each in void if Lineup.of(state, each).fits(players)), None):
            message += f" Their match {own.id} is void. An organiser can correct it to a result."
        raise Refusal(message, "no-table")
    return next((fixture for fixture, lineup in holding if lineup.fits(players)), holding[0][0])
