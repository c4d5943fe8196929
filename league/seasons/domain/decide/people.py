"""What merging two records of one person, or erasing a person, does to one season."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide.entries import leaving, on_partners_left
from league.seasons.domain.decide.seating import reseating
from league.seasons.domain.decision import Decision
from league.seasons.domain.facts import Facts
from league.seasons.domain.sides import ABSENT
from league.seasons.domain.state import Fixture, SeasonState


class _Seat(NamedTuple):
    entrant: str
    fixture: Fixture | None
    """None for a bye."""
    played: bool


def merge(state: SeasonState, command: c.Merge, facts: Facts, now: int) -> Decision:
    """Merge two records of a player.

    Where both have a seat in a round, an unused one is removed.
    """
    pair, text = {command.duplicate, command.into}, "Merged."
    known = {*state.entrants, *state.waiting, *state.away.values()}
    known.update(each.player for each in state.earned)
    # The season is locked and may have 100,000 results, so go through them only once.
    ids = {who for who in (*pair, *state.aliases) if state.known_as(who) in pair}
    played = {
        result.id: result
        for result in state.results.values()
        for each in result.placings
        if each.player in ids or each.substitute in ids
    }
    known.update(who for each in played.values() for who in state.people_in(each.placings))
    if command.duplicate not in known:
        return Decision(text)
    _require_one_side(state, command, facts)
    for result in played.values():
        theirs = [each for each in result.placings if not pair.isdisjoint(state.people_in([each]))]
        if len(theirs) > 1 and result.round is None and result.status != "void":
            raise _played_at_once(command, facts, "in one match")
    events: list[e.SeasonEvent] = []
    for number in range(1, len(state.opened) + 1):
        events += _spare_seats(state, number, command, facts)
    spare = list(_spare_substitutions(state, pair))
    events += [*spare, e.PlayersMerged(command.duplicate, command.into)]
    # Where two entries have become one, the rounds to come need seating again.
    if spare or pair <= {*state.entrants, *(each.player for each in state.earned)}:
        return reseating(text, state, events, facts, now)
    return Decision(text, events)


def erase(state: SeasonState, command: c.Erase, facts: Facts, now: int) -> Decision:
    who = command.player
    events: list[e.SeasonEvent] = leaving(state, who) if who in state.field else []
    events += [e.WaitingListLeft(who)] if who in state.waiting else []
    events += [
        e.AbsenceNoted(absentee, number)
        for (number, absentee), substitute in state.away.items()
        if substitute == who and not state.is_open(number)
    ]
    if state.closed or not events:
        return Decision("Erased.")
    warnings = on_partners_left(state, who, facts) if who in state.field else []
    return replace(reseating("Erased.", state, events, facts, now), warnings=warnings)


def _require_one_side(state: SeasonState, command: c.Merge, facts: Facts) -> None:
    pair = [command.duplicate, command.into]
    if not all(who in state.sides for who in pair):
        return
    partners = command.into in state.side(command.duplicate)
    left = state.withdrawn.intersection(pair)
    # Merging would carry the results of one side over to the other, if both have played.
    if not left or (not partners and left & state.have_begun()):
        being = "are partners" if partners else "are on two sides"
        raise Refusal(
            f"{facts.names(pair)} {being} in {facts.season}, which one person cannot be.",
            "two-sides",
        )


def _spare_seats(
    state: SeasonState, number: int, command: c.Merge, facts: Facts
) -> Iterator[e.SeasonEvent]:
    pair = {command.duplicate, command.into}
    seats = [_Seat(who, None, False) for who in state.round(number).byes if who in pair]
    seats += [
        _Seat(who, fixture, _has_played(state, fixture, who, facts))
        for fixture in state.fixtures(number)
        for who in fixture.players
        if who in pair or state.sitter(number, who) in pair
    ]
    if sum(seat.played for seat in seats) > 1:
        raise _played_at_once(command, facts, f"in round {number}")
    tables = [seat.fixture for seat in seats if seat.fixture and seat.fixture.id in facts.live]
    if len(set(tables)) < len(tables):
        raise Refusal(
            f"Both have a seat at {str(tables[0]).lower()} of {facts.season}, which is in play "
            "online. Merge them once it has finished.",
            "live-table",
        )
    # Keep the seat that was played. If neither was, keep that of the record which remains.
    seats.sort(key=lambda seat: (not seat.played, seat.entrant != command.into))
    for entrant, fixture, _ in seats[1:]:
        if entrant in pair:
            yield e.SeatVacated(number, entrant, str(fixture.id) if fixture else None)
        else:
            yield e.AbsenceNoted(entrant, number)


def _has_played(state: SeasonState, fixture: Fixture, entrant: str, facts: Facts) -> bool:
    if result := state.results.get(fixture.id):
        own = (each for each in result.placings if state.known_as(each.player) == entrant)
        return result.status != "void" and any(each.status not in ABSENT for each in own)
    live = facts.live.get(fixture.id)
    return bool(live and state.sitter(fixture.round, entrant) in map(state.known_as, live.moved))


def _played_at_once(command: c.Merge, facts: Facts, where: str) -> Refusal:
    return Refusal(
        f"{facts.names([command.duplicate, command.into])} both played at once in {facts.season}, "
        f"{where}. If they are one person, correct or void one of those results first.",
        "played-at-once",
    )


def _spare_substitutions(state: SeasonState, pair: set[str]) -> Iterator[e.SeasonEvent]:
    """Calls off the substitutions that would give one person two seats in a round to come."""
    entered, taken = not pair.isdisjoint(state.field), set()
    for (number, absentee), substitute in state.away.items():
        if substitute in pair and not state.is_open(number) and not state.closed:
            if absentee in pair:
                yield e.AbsenceCancelled(absentee, number)
            elif entered or number in taken:
                yield e.AbsenceNoted(absentee, number)
            taken.add(number)
