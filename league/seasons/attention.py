"""What a season needs from its organiser."""

from collections.abc import Iterator
from uuid import UUID

import msgspec

from league import clock
from league.members.players import names_in
from league.seasons.evolution import load
from league.seasons.finals import misplaced_finalists
from league.seasons.lineups import unsettled_slots
from league.seasons.models import Result, Season
from league.seasons.online import finishing_by_itself, live_slots
from league.seasons.standings import advice
from league.seasons.state import SeasonState, Slot


class Concern(msgspec.Struct, frozen=True):
    text: str
    match: UUID | None = None

    def __str__(self) -> str:
        return f"{self.text} Match: {self.match}" if self.match else self.text


def needs_attention(season: Season) -> list[Concern]:
    state = load(season.id)
    texts = finals_warnings(season)
    if state.closed:
        return [Concern(text) for text in texts]
    unsettled = unsettled_slots(state)
    texts += seating_warnings(state)
    if state.opened and state.next_round is None and not unsettled:
        texts.append("Every table has a result. Close the season to name its champion.")
    texts.append(advice(season))
    return [*_stuck_matches(season, state, unsettled), *map(Concern, filter(None, texts))]


def _stuck_matches(season: Season, state: SeasonState, unsettled: list[Slot]) -> Iterator[Concern]:
    names, now, live = names_in(season.league_id), clock.now(), set(live_slots(state))
    pending = season.results.filter(status__in=Result.PENDING).in_bulk()
    for result in pending.values():
        if result.status == Result.Status.DISPUTED:
            who = ", ".join(names[each.player] for each in result.placings)
            yield Concern(f"A result is disputed: {who}.", result.id)
    for slot in unsettled:
        late = state.overdue(slot, now) and slot.id not in pending
        if late and not (slot in live and finishing_by_itself(slot)):
            who = ", ".join(names[player] for player in slot.players)
            yield Concern(f"Round {slot.round}, table {slot.number} is overdue: {who}.", slot.id)


def seating_warnings(state: SeasonState) -> list[str]:
    """Where the field has become too small to part a pair kept apart."""
    rounds: dict[frozenset[str], list[str]] = {}
    for number in range(len(state.opened) + 1, len(state.rounds) + 1):
        for pair in state.unparted(number):
            rounds.setdefault(pair, []).append(str(number))
    names = names_in(state.league, {who for pair in rounds for who in pair})
    return sorted(
        f"{' and '.join(sorted(names[who] for who in pair))} are kept apart, but for want of "
        f"tables they share one in round {', '.join(numbers)}. Have one of them sit out."
        for pair, numbers in rounds.items()
    )


def finals_warnings(season: Season) -> list[str]:
    """Where a correction has changed who should be in a final that is already seated."""
    state, names = load(season.id), names_in(season.league_id)
    return [
        f"Round {number} of the season is a final, seated on results that have since changed. "
        f"Should be in it: {', '.join(names[who] for who in missing) or 'nobody else'}. "
        f"Should not: {', '.join(names[who] for who in extra) or 'nobody'}. "
        + ("It has opened, so it stands." if state.is_open(number) else "Re-seat to put it right.")
        for number, missing, extra in misplaced_finalists(state)
    ]
