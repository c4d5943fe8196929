"""Corrections. Each has a reason and is a new event, so no old event ever changes."""

from collections.abc import Sequence

from msgspec.structs import replace

from league.errors import Refusal
from league.members.house import EMPTY_SEATS
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide import checks
from league.seasons.domain.decision import Decision
from league.seasons.domain.facts import Facts
from league.seasons.domain.lineups import Lineup, players_of, require_entrants, tidy
from league.seasons.domain.sides import checked_sides
from league.seasons.domain.state import Result, SeasonState
from league.seasons.domain.wording import adjustment_in_words, bonus_or_penalty, order_in_words


def correct(state: SeasonState, command: c.Correct, facts: Facts, now: int) -> Decision:
    """A correction also settles a dispute, and undoes a void."""
    result = state.result(command.match)
    checks.require_seen(state, result, command.seen, facts)
    placings = _new_order(state, result, command.placings, facts)
    when = result.played_at if command.played_at is None else command.played_at
    checks.require_past(state, when, facts, now)
    if (placings, when, "counted") == (result.placings, result.played_at, result.status):
        raise Refusal("That is the result already.", "no-change")
    reason, notes = checks.new_reason(command.reason, facts)
    return Decision(
        f"Counted: {order_in_words(placings, facts.name)}",
        [e.ResultCorrected(str(result.id), when, placings, reason)],
        checks.warnings_on_scores(state, placings, result, facts) if command.placings else (),
        checks.doubts_on_date(state, command.played_at, facts),
        notes,
        match=result.id,
    )


def void(state: SeasonState, command: c.Void, facts: Facts) -> Decision:
    """Strike out a result, or cancel an open table that has none."""
    result = state.results.get(command.match)
    if result and result.status == "void":
        raise Refusal("The result is already void.", "no-change")
    checks.require_seen(state, result, command.seen, facts)
    number = result.round if result else state.find_fixture(command.match).round
    if number:
        checks.require_open(state, number)
    reason, notes = checks.new_reason(command.reason, facts)
    what = order_in_words(result.placings, facts.name) if result else "the table is cancelled"
    event = e.ResultVoided(str(command.match), number, reason)
    return Decision(f"Void: {what}", [event], notes=notes, match=command.match)


def adjust(state: SeasonState, command: c.Adjust, facts: Facts, now: int) -> Decision:
    name, points = facts.name(command.player), str(command.points)
    if command.player not in state.entrants:
        raise Refusal(f"{name} is not in the season.", "not-in-season", "player")
    if state.settings.is_cup:
        message = "A cup ranks players by how far they got, so it has no bonuses or penalties."
        raise Refusal(message, "no-points")
    if not command.points:
        raise Refusal("A bonus or penalty cannot be 0 points.", "no-change", "points")
    when = now if command.counts_from is None else command.counts_from
    checks.require_past(state, when, facts, now)
    reason, notes = checks.new_reason(command.reason, facts)
    name = facts.names(state.playing_side(command.player))
    text = f"Gave {name} a {bonus_or_penalty(points)}."
    return Decision(text, [e.PointsAdjusted(command.player, points, when, reason)], notes=notes)


def take_back(state: SeasonState, command: c.TakeBack, facts: Facts) -> Decision:
    """Cancel a bonus or penalty. The standings of every date become as if it was never given."""
    version = command.version
    if any(each.version == version for each in state.taken_back):
        raise Refusal("That has been taken back already.", "no-change", "version")
    given = next((each for each in state.adjustments if each.version == version), None)
    if given is None:
        message = f"Version {version} in the season's history is not a bonus or a penalty."
        raise Refusal(message, "no-adjustment", "version")
    reason, notes = checks.new_reason(command.reason, facts)
    text = f"Took back {adjustment_in_words(given, facts.name)}."
    return Decision(text, [e.AdjustmentTakenBack(version, reason)], notes=notes)


def edit_reason(state: SeasonState, command: c.EditReason, facts: Facts) -> Decision:
    """Reword a reason that an organiser gave. A player's reason for a dispute cannot be edited."""
    if (old := state.reasons.get(command.version)) is None:
        message = f"Version {command.version} in the season's history has no organiser's reason."
        raise Refusal(message, "no-reason", "version")
    note, notes = checks.new_reason(command.reason, facts)
    if notes[note] == facts.reasons.get(old.note):
        raise Refusal("That is the reason already.", "no-change", "reason")
    event = e.ReasonEdited(command.version, note, old.match)
    return Decision("Edited the reason. No result or points changed.", [event], notes=notes)


def _new_order(
    state: SeasonState, result: Result, placings: Sequence[e.Placing], facts: Facts
) -> tuple[e.Placing, ...]:
    old = result.placings
    if not placings:
        if not old:
            message = "The table has no result to bring back. Give the finishing order."
            raise Refusal(message, "order-needed")
        people = [who for each in old for who in set(state.people_in([each]))]
        if len(set(people)) < len(people):
            message = "Two of its players have since been merged. Give the finishing order."
            raise Refusal(message, "order-needed")
        if result.round and players_of(state, old) - set(state.find_fixture(result.id).players):
            message = "The table has other players now. Give the finishing order."
            raise Refusal(message, "order-needed")
        return old
    if result.round is None:
        require_entrants(state.entrants, placings, facts)
        sent = {state.known_as(each.player): each.substitute for each in old}
        tidied = tidy([replace(p, substitute=sent.get(p.player)) for p in placings], facts)
        return checked_sides(state, tidied, facts)
    fixture = state.find_fixture(result.id)
    lineup = Lineup.of(state, fixture)
    if old:
        # Take the excused from the old result: a player who has withdrawn since did play.
        excused = (state.known_as(each.player) for each in old if each.status == "excused")
        lineup = lineup._replace(excused=frozenset({*excused, *EMPTY_SEATS}))
    return checked_sides(state, lineup.complete(placings, facts), facts, fixture)
