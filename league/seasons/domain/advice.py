"""What the organiser should know about a season as it stands."""

from zoneinfo import ZoneInfo

from league.instants import DAY
from league.seasons.domain.divisions import going
from league.seasons.domain.facts import Facts
from league.seasons.domain.formats import format_of
from league.seasons.domain.formats.cups.progress import Progress
from league.seasons.domain.standing import (
    level_at_the_top,
    ranking,
    ties_for_the_finals,
    wrong_finalists,
)
from league.seasons.domain.state import SeasonState
from league.seasons.domain.titles import table_title
from league.typed.moments import readable
from league.words import counted


def on_sign_up(state: SeasonState) -> list[str]:
    """A warning if too few players signed up for the season to start by itself."""
    settings = state.settings
    waits = not (state.signing_up or state.next_start or state.opened or state.closed)
    if not (settings.has_sign_up and waits and state.has_too_few):
        return []
    return [
        f"Sign-up closed with {counted(len(state.field), 'player')}, and a table needs "
        f"{settings.seats[0]}, so the season has not started. An organiser can give it a "
        "later closing time and start, or enter more players."
    ]


def on_divisions(state: SeasonState, facts: Facts) -> list[str]:
    if not state.divisions or state.signing_up:
        return []
    divisions, wanted = state.by_division(state.leads(state.field)), state.settings.divisions
    found = [
        f"{facts.names(state.playing_side(leads[0]))} {'have' if state.sides else 'has'} nobody "
        f"to play in division {number}."
        for number, leads in divisions.items()
        if len(leads) == 1
    ]
    if len(divisions) < wanted and not state.opened:
        found.append(f"Only {len(divisions)} of the {wanted} divisions can be filled.")
    return found


def on_promotion(before: SeasonState, after: SeasonState, facts: Facts) -> list[str]:
    """A warning if a correction to a closed season changes who goes up or down."""
    if not (before.closed and after.divisions and after.aliases == before.aliases):
        return []
    old, new = (going(state, ranking(state)) for state in (before, after))
    if not (changed := [who for who in after.entrants if old.get(who) != new.get(who)]):
        return []
    return [
        f"That changes who goes up or down: {facts.names(changed)}. If the next season has been "
        "created, its divisions stay as they are until you move them there."
    ]


def on_seating(state: SeasonState, facts: Facts) -> list[str]:
    """A warning for each pair kept apart who must share a table, for want of players."""
    rounds: dict[frozenset[str], list[str]] = {}
    for number in state.rounds_to_come:
        for pair in state.unparted(number):
            rounds.setdefault(pair, []).append(str(number))
    return sorted(
        f"{' and '.join(sorted(map(facts.name, pair)))} are kept apart, but there are too few "
        f"tables, so they share one in round {', '.join(numbers)}. Have one of them sit out."
        for pair, numbers in rounds.items()
    )


def on_finals(state: SeasonState, facts: Facts) -> list[str]:
    """A warning if a correction has changed who belongs in a final that is already seated."""
    return [
        f"Round {number} of the season is a final, seated on results that have since changed. "
        f"Should be in it: {facts.names(missing) or 'nobody else'}. "
        f"Should not: {facts.names(extra) or 'nobody'}. "
        + ("It has opened, so it stands." if state.is_open(number) else "Re-seat to put it right.")
        for number, missing, extra in wrong_finalists(state)
    ]


def on_cup(state: SeasonState, facts: Facts) -> list[str]:
    """Warnings of corrections that came too late to change who went on, and of void tables."""
    if not state.is_drawn:
        return []

    def names(lead: str) -> str:
        return facts.names(state.playing_side(lead))

    progress, newest, found = Progress(state), len(state.opened), []
    for number, rightful, other in progress.overruled():
        played, later = progress.fixtures[number], progress.next_fixture(number, other)
        mend = later and later.round == newest and not state.closed
        found.append(
            f"{table_title(state, played)} now sends {names(rightful)} on, but {names(other)} "
            "has already gone on and played, so the bracket stays as it is."
            + (" To change that, void what has been played since." if mend else "")
        )
    if state.next_round and not state.round(state.next_round).seated:
        found += [
            f"{table_title(state, fixture)} is void, so it has no winner. Correct it to give its "
            "result, or open the next round to send the better seed on."
            for fixture in state.fixtures(newest)
            if state.is_void(fixture.id)
        ]
    return found


def on_ties(state: SeasonState, facts: Facts) -> list[str]:
    """Warnings of ties that a play-off could settle, or of a play-off that is no longer needed."""
    if state.closed:
        return []
    if moot := _moot_play_off(state):
        return [f"After a correction, the play-off of round {moot} would settle nothing. Void it."]
    if format_of(state.settings).is_over(state) and (top := level_at_the_top(state)):
        if state.runs_itself:
            return [f"{facts.names(top)} are level at the top, and share the title."]
        return [
            f"{facts.names(top)} are level at the top. Call a play-off, or they share the title "
            "when the season closes."
        ]
    return [
        f"{facts.names([*tie.through, *tie.out])} are level for a place in round "
        f"{state.next_round}. Call a play-off before it opens, or {facts.names(tie.through)} "
        f"will go through by {tie.settled_by}."
        for tie in ties_for_the_finals(state)
    ]


def _moot_play_off(state: SeasonState) -> int | None:
    number = len(state.opened)
    if number and state.round(number).stage == "play-off" and not state.all_settled:
        top = level_at_the_top(state)
        if not top or not set(top) <= set(state.round(number).tables[0]):
            return number
    return None


def on_outage(state: SeasonState, zone: ZoneInfo, now: int) -> list[str]:
    """Tells of the last outage and the season's new times, for a week after the outage."""
    if not state.outages or state.closed or now >= state.outages[-1][1] + 7 * DAY:
        return []
    since, until = (readable(at, zone) for at in state.outages[-1])
    said = [
        f"All or part of the server was down from {since} to {until}, "
        "and the season has had that time back."
    ]
    if state.signing_up and (closes := state.sign_up_closes):
        said.append(f"Sign-up closes on {readable(closes, zone)}.")
    for number in sorted({each.round for each in state.unsettled()}):
        if (deadline := state.opened[number - 1].deadline) > now:
            said.append(f"Round {number} runs until {readable(deadline, zone)}.")
    if opens := state.starts_at(1) if state.signing_up else state.next_start:
        said.append(f"Round {len(state.opened) + 1} opens on {readable(opens, zone)}.")
    return [" ".join(said)]
