"""What a season that repeats does by itself, where any other would wait for its organiser."""

from league.errors import Refusal
from league.seasons.domain import commands as c
from league.seasons.domain import events as e
from league.seasons.domain.decide.closing import close
from league.seasons.domain.decide.rounds import open_round
from league.seasons.domain.decision import Decision
from league.seasons.domain.facts import Facts
from league.seasons.domain.formats import format_of
from league.seasons.domain.state import SeasonState
from league.seasons.domain.succession import lapses
from league.words import counted

_NOTHING = Decision("Nothing is due.")


def move_on(state: SeasonState, facts: Facts, now: int) -> Decision:
    """Cancel overdue tables, close the season or open a cup's next round, whichever is due.

    A dispute is never settled this way: it waits for the organiser.
    """
    if not state.runs_itself:
        return _NOTHING
    if lapsed := [fixture for fixture, at in lapses(state) if at <= now]:
        reason = str(facts.new_id("lapsed"))
        return Decision(
            f"Cancelled {counted(len(lapsed), 'table')}.",
            [e.ResultVoided(str(each.id), each.round, reason) for each in lapsed],
            notes={reason: "No result was reported in time."},
        )
    if format_of(state.settings).is_over(state):
        return close(state, c.Close(), facts, now)
    awaited = state.next_round and not state.round(state.next_round).seated
    if awaited and state.is_drawn and state.all_settled:
        # A table is void, so seeding has to say who goes on.
        return open_round(state, c.OpenRound(), facts, now)
    return _NOTHING


def note_next_season(state: SeasonState, command: c.NoteNextSeason, facts: Facts) -> Decision:
    if state.next_season:
        raise Refusal(f"The season after {facts.season} has just been created.", "followed")
    return Decision("Noted the next season.", [e.NextSeasonCreated(command.season)])
