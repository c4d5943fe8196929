"""Who plays: entering, withdrawing, absences and substitutes."""

from collections.abc import Sequence

from msgspec.structs import replace

from league.errors import Question, Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide import divisions, teams
from league.seasons.domain.decide.checks import (
    lookalikes,
    require_able,
    require_playing,
    require_room,
    require_unclosed,
)
from league.seasons.domain.decide.seating import reseating
from league.seasons.domain.decision import Decision
from league.seasons.domain.evolve import evolve, fold
from league.seasons.domain.facts import Facts, Person
from league.seasons.domain.state import SeasonState
from league.typed.names import hint


def enter(state: SeasonState, command: c.Enter, facts: Facts, now: int) -> Decision:
    require_unclosed(state)
    people, field = command.people, set(state.field)
    if not people:
        raise Refusal("Name the players to enter, or give a roster.", "nobody-named")
    require_room(state, len({person.id for person in people} - field))
    warnings, facts = lookalikes(people, facts), facts.including(people)
    require_able(state.settings, (person.id for person in people), facts)
    new = tuple(dict.fromkeys(person.id for person in people if person.id not in field))
    change = teams.moves(state, command.teams, facts)
    chosen, unused = divisions.on_roster(state, command.divisions, facts)
    warnings += unused
    if chosen and not new:
        moved = reseating("Set the divisions.", state, [*change.events, *chosen], change.facts, now)
        return replace(moved, people=people, notes=change.notes)
    if change.events and not new:
        return replace(teams.moved(state, change, now), people=people)
    if not new:
        who = people[0].name if len(people) == 1 else "Everybody listed"
        raise Refusal(f"{who} is already in {facts.season}.", "already-entered")
    events = _taking_over(state, [e.PlayersEntered(new), *change.events, *chosen], new, now)
    if state.is_drawn:
        # A newcomer may still partner somebody who is in the draw.
        after, drawn = fold(state, events, now), set(state.entrants)
        if any(drawn.isdisjoint(after.side(who)) for who in new):
            raise Refusal(
                "The cup has begun, so its draw is full. A newcomer can be sent as a substitute.",
                "draw-made",
            )
    entered = reseating(f"Entered {facts.names(new)}.", state, events, change.facts, now)
    if state.opened and not _may_get_a_seat(fold(state, entered.events, now), new):
        warnings.append("No round that is still to come has a seat for them.")
    if state.settings.capacity and len(new) > state.places_left:
        warnings.append(f"That is beyond the capacity of {state.settings.capacity}.")
    return replace(entered, people=people, warnings=warnings, notes=change.notes)


def withdraw(state: SeasonState, command: c.Withdraw, facts: Facts, now: int) -> Decision:
    if command.player in state.waiting and not state.closed:
        text = f"{facts.name(command.player)} has left the waiting list."
        return Decision(text, [e.WaitingListLeft(command.player)])
    require_playing(state, command.player, facts)
    if command.replacement:
        return _replace(state, command.player, command.replacement, facts, now)
    side = state.playing_side(command.player)
    text = f"{facts.names(side)} {'have' if len(side) > 1 else 'has'} withdrawn."
    gone = reseating(text, state, leaving(state, command.player), facts, now)
    return replace(gone, warnings=on_partners_left(state, command.player, facts))


def leaving(state: SeasonState, player: str) -> list[e.SeasonEvent]:
    """The events by which a player leaves, together with their partners."""
    return [_leaving(state, who) for who in state.playing_side(player)]


def on_partners_left(state: SeasonState, player: str, facts: Facts) -> list[str]:
    partners = [who for who in state.playing_side(player) if who != player]
    if not partners:
        return []
    return [
        f"A side withdraws together. To play on, enter {facts.names(partners)} again, "
        "in the same team as a new partner."
    ]


def _replace(state: SeasonState, player: str, other: Person, facts: Facts, now: int) -> Decision:
    """Replace one partner of a side. The side keeps its results and its place."""
    if not state.settings.has_fixed_sides:
        message = "Only a partner in doubles with fixtures can be replaced. Enter the newcomer."
        raise Refusal(message, "not-doubles", "replacement")
    if other.id in state.field:
        message = f"{other.name} is playing already, so cannot be a replacement."
        raise Refusal(message, "already-playing", "replacement")
    warnings, facts = lookalikes([other], facts), facts.including([other])
    require_able(state.settings, [other.id], facts)
    events: list[e.SeasonEvent] = [_leaving(state, player), e.PlayersEntered((other.id,))]
    events.append(e.TeamsSet({other.id: state.teams[player]}))
    partners = facts.names(who for who in state.playing_side(player) if who != player)
    text = f"{facts.name(player)} has withdrawn, and {other.name} now partners {partners}."
    replaced = reseating(text, state, _taking_over(state, events, [other.id], now), facts, now)
    return replace(replaced, people=[other], warnings=warnings)


def _taking_over(
    state: SeasonState, events: list[e.SeasonEvent], new: Sequence[str], now: int
) -> list[e.SeasonEvent]:
    """Adds events that make each new partner the old one's substitute at any open table.

    The seats of an open table never change, so the newcomer cannot simply be seated there.
    """
    after = fold(state, events, now)
    for fixture in after.unsettled() if after.sides else ():
        number = fixture.round
        for leaver in (who for who in fixture.players if who in after.withdrawn):
            busy = {sub for n, who, sub in after.ever_sat if n == number and who != leaver}
            busy.update(fixture.players)
            free = [who for who in after.playing_side(leaver) if who in new and who not in busy]
            if free and not after.substitute(number, leaver) and fixture.id not in after.results:
                events = [*events, sent := e.SubstituteSent(leaver, number, free[0])]
                after = evolve(after, sent, now)
    return events


def _leaving(state: SeasonState, player: str) -> e.PlayerWithdrew | e.EntryCancelled:
    """A withdrawal, which keeps the player's results, or else a cancelled entry.

    The entry is cancelled if round 1 has yet to open and the player has no result, bonus or
    penalty.
    """
    begun = state.opened or not state.settings.has_rounds
    if begun or any(state.known_as(each.player) == player for each in state.adjustments):
        return e.PlayerWithdrew(player)
    if any(player in state.people_in(result.placings) for result in state.results.values()):
        return e.PlayerWithdrew(player)
    return e.EntryCancelled(player)


def sit_out(state: SeasonState, command: c.SitOut, facts: Facts, now: int) -> Decision:
    """A notified absence, which is no forfeit."""
    who, number, name = command.player, command.round, facts.name(command.player)
    _require_yet_to_play(state, who, number, facts, now)
    if (number, who) in state.away and not state.substitute(number, who):
        raise Refusal(f"{name} is already sitting round {number} out.", "already-away")
    text = f"{name} sits out round {number}."
    if partners := [each for each in state.playing_side(who) if each != who]:
        text += f" Without a substitute, that goes for {facts.names(partners)} too."
    return _change(text, state, e.AbsenceNoted(who, number), facts, now)


def send_substitute(
    state: SeasonState, command: c.SendSubstitute, facts: Facts, now: int
) -> Decision:
    """The points go to the player, and the rating to the substitute."""
    who, number, other = command.player, command.round, command.substitute
    _require_yet_to_play(state, who, number, facts, now)
    new = [] if other.id in facts.people else [other]
    near = hint(other.name, facts.current_names()) if new else ""
    doubts = [Question(f"{other.name} is a new player.{near}", "look-alike")] if near else []
    facts = facts.including(new)
    require_able(state.settings, [other.id], facts)
    busy = [each for table in state.round(number).tables for each in table]
    busy += [sub for (n, _), sub in state.away.items() if n == number and sub]
    if other.id in state.field or other.id in busy:
        message = f"{other.name} is playing already, so cannot be a substitute."
        raise Refusal(message, "already-playing", "substitute")
    if state.has_seen_other_cards(number, who, other.id):
        message = f"{other.name} was sent for somebody else at that table."
        raise Refusal(message, "already-playing", "substitute")
    name = f"{other.name}, who is new to the league," if new else other.name
    text = f"{name} plays round {number} for {facts.name(who)}."
    sent = _change(text, state, e.SubstituteSent(who, number, other.id), facts, now)
    return replace(sent, people=new, doubts=doubts)


def cancel_absence(
    state: SeasonState, command: c.CancelAbsence, facts: Facts, now: int
) -> Decision:
    who, number, name = command.player, command.round, facts.name(command.player)
    require_playing(state, who, facts)
    if (number, who) not in state.away:
        raise Refusal(f"{name} has not said that they will miss round {number}.", "not-away")
    if state.is_open(number):
        raise Refusal(f"Round {number} has opened without {name}.", "round-open")
    text = f"{name} plays round {number} after all."
    return _change(text, state, e.AbsenceCancelled(who, number), facts, now)


def _change(
    text: str,
    state: SeasonState,
    event: e.AbsenceNoted | e.SubstituteSent | e.AbsenceCancelled,
    facts: Facts,
    now: int,
) -> Decision:
    """Decide a change to an absence.

    Re-seating undoes the organiser's swaps, so it is done only if who needs a seat has changed.
    """
    seat = event.round, event.player
    was, still = state.excused(*seat), evolve(state, event, now).excused(*seat)
    if still and not isinstance(event, e.AbsenceNoted):
        text += " A partner is still away, so the side sits the round out."
    if state.is_open(event.round) or was == still:
        return Decision(text, [event])
    return reseating(text, state, [event], facts, now)


def _may_get_a_seat(state: SeasonState, players: tuple[str, ...]) -> bool:
    return any(
        not seating.seated or any(who in table for table in seating.tables for who in players)
        for seating in map(state.round, state.rounds_to_come)
    )


def _require_yet_to_play(
    state: SeasonState, player: str, number: int, facts: Facts, now: int
) -> None:
    require_playing(state, player, facts)
    own = [fixture for fixture in state.fixtures(number) if player in fixture.players]
    name = facts.name(player)
    if state.is_open(number) and not own:
        raise Refusal(f"Round {number} has opened without {name}.", "round-open")
    if own and own[0].id in state.results:
        raise Refusal(f"{name}'s table in round {number} already has a result.", "has-result")
    if not own or facts.caller.organiser:
        return
    if (live := facts.live.get(own[0].id)) and player in map(state.known_as, live.moved):
        message = f"{name} has begun the match of round {number}, so it is too late to give notice."
        raise Refusal(message, "too-late")
    if state.overdue(own[0], now):
        message = f"The deadline of round {number} has passed, so it is too late to give notice."
        raise Refusal(message, "too-late")
