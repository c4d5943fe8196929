"""Decides whether a report is of a new match, or repeats one that is already reported."""

from collections.abc import Sequence

from league.errors import Question
from league.instants import MINUTE
from league.seasons.domain.decide.checks import day_of, describe
from league.seasons.domain.events import Placing
from league.seasons.domain.facts import Facts
from league.seasons.domain.lineups import agrees
from league.seasons.domain.sides import partnerships, reporters
from league.seasons.domain.state import Result, SeasonState

ANOTHER_MATCH = "another-match"
_LONGEST_DAY = 26 * 60 * MINUTE


def reported_before(
    state: SeasonState,
    placings: Sequence[Placing],
    played_at: int | None,
    speaker: str | None,
    facts: Facts,
    now: int,
) -> Result | None:
    """The result that this report repeats, or None for a new match.

    A report repeats a result with the same players and order that is pending, or that counts and
    was played the same day. The speaker must not have reported or confirmed that result already.

    Raises a `Question` if these players have a pending result which the report does not repeat.
    """
    sides = partnerships(state, placings)
    waiting = [
        result
        for result in state.pending()
        if partnerships(state, result.placings) == sides
        and (played_at is None or day_of(state, played_at) == day_of(state, result.played_at))
    ]
    counted = _counted_that_day(state, sides, played_at or now) if speaker else []
    for result in (*waiting, *counted):
        unheard = result.status != "disputed" and not _has_had_a_say(state, speaker, result)
        if unheard and agrees(state, placings, result):
            return result
    if waiting:
        raise _question(state, waiting[0], facts, "Is this another match, or that one?")
    return None


def doubts_on_ladder(
    state: SeasonState, placings: Sequence[Placing], played_at: int, facts: Facts
) -> list[Question]:
    """Asks if the same players have a counted result that day, or a pending one of any date."""
    sides = partnerships(state, placings)
    waiting = [each for each in state.pending() if partnerships(state, each.placings) == sides]
    return _doubts(state, [*_counted_that_day(state, sides, played_at), *waiting], facts)


def doubts_at_table(
    state: SeasonState, placings: Sequence[Placing], guessed_at: int | None, facts: Facts
) -> list[Question]:
    """Asks if the same result is already counted as an extra match.

    If the report named no table, `guessed_at` is its time, and that day's tables are checked too.
    """
    sides = partnerships(state, placings)
    extras = (r for r in state.results.values() if r.round is None and r.status == "counted")
    likely = [each for each in extras if partnerships(state, each.placings) == sides]
    likely += _counted_that_day(state, sides, guessed_at) if guessed_at else []
    return _doubts(state, [each for each in likely if agrees(state, placings, each)], facts)


def doubt_on_repeat(state: SeasonState, result: Result, facts: Facts) -> Question:
    return _question(state, result, facts, "If this is another match, report it as a new one.")


def _doubts(state: SeasonState, results: Sequence[Result], facts: Facts) -> list[Question]:
    ending = "If this is that match, it would count twice."
    return [_question(state, each, facts, ending) for each in results[-1:]]


def _counted_that_day(
    state: SeasonState, sides: frozenset[frozenset[str]], moment: int
) -> list[Result]:
    found = (
        result
        for result in state.results.values()
        if abs(result.played_at - moment) < _LONGEST_DAY
        and result.status == "counted"
        and partnerships(state, result.placings) == sides
        and day_of(state, result.played_at) == day_of(state, moment)
    )
    return sorted(found, key=lambda result: result.version)


def _has_had_a_say(state: SeasonState, player: str | None, result: Result) -> bool:
    if result.pending and player in reporters(state, result):
        return True
    return player in [state.known_as(who) for who in (result.reporter, *result.witnesses) if who]


def _question(state: SeasonState, result: Result, facts: Facts, ending: str) -> Question:
    what = describe(state, result, facts)
    if result.pending:
        being = "is disputed" if result.status == "disputed" else "is waiting to be confirmed"
        told = f"{facts.name(result.reporter or '')} has reported {what}. That {being}."
    else:
        told = f"These players already have a result: {what}."
    return Question(
        f"{told} {ending}",
        ANOTHER_MATCH,
        "another",
        match=str(result.id),
        revision=result.revision,
        pending=result.pending,
    )
