"""What a season needs from its organiser."""

from league import clock
from league.members.players import names_in
from league.seasons.evolution import load
from league.seasons.finals import misplaced_finalists
from league.seasons.lineups import unsettled_slots
from league.seasons.models import Result, Season
from league.seasons.online import finishing_by_itself, live_slots
from league.seasons.standings import advice


def needs_attention(season: Season) -> list[str]:
    state, names, now = load(season.id), names_in(season.league_id), clock.now()
    if state.closed:
        return finals_warnings(season)
    pending = dict(season.results.filter(status__in=Result.PENDING).values_list("id", "status"))
    notes = [
        f"The result of match {match} is disputed."
        for match, status in pending.items()
        if status == Result.Status.DISPUTED
    ]
    unsettled = unsettled_slots(state)
    late = [slot for slot in unsettled if state.overdue(slot, now) and slot.id not in pending]
    finishing = {slot for slot in live_slots(state) if slot in late and finishing_by_itself(slot)}
    notes += [
        f"Round {slot.round}, table {slot.number} is overdue: "
        f"{', '.join(names[who] for who in slot.players)} (match {slot.id})."
        for slot in late
        if slot not in finishing
    ]
    notes += finals_warnings(season)
    if state.opened and state.next_round is None and not unsettled:
        notes.append("Every table has a result. Close the season to name its champion.")
    return notes + [text for text in [advice(season)] if text]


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
