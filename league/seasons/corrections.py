"""Mending the record, always with a reason. A further event does it; no old one changes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from uuid import UUID

from league import clock
from league.errors import Refusal
from league.log.envelope import Actor
from league.members.models import Player
from league.members.notes import write_reason
from league.members.players import names_in
from league.seasons import events as e
from league.seasons import lineups
from league.seasons.closing import review_champions
from league.seasons.lineups import Lineup
from league.seasons.matches import people_in
from league.seasons.models import Result, Season
from league.seasons.online import align_tables
from league.seasons.results import find_result
from league.seasons.state import SeasonState
from league.seasons.writing import locked, write


def correct(
    season: Season,
    actor: Actor,
    match: UUID,
    placings: Sequence[e.Placing],
    reason: str,
    played_at: int | None = None,
) -> None:
    """Replace a result, scores and all, or its date. That settles a dispute, or undoes a void."""
    with _amending(season, actor) as state:
        result, names = find_result(season, match), names_in(season.league_id)
        if not placings and not result.placings:
            raise Refusal("The table has no result to bring back. Give the finishing order.")
        final = _corrected(state, result, placings, names) if placings else result.placings
        if len(set(people := people_in(state, final))) < len(people):
            raise Refusal("Two of its players have since been merged. Give the finishing order.")
        when = result.played_at if played_at is None else lineups.check_played_at(state, played_at)
        if (final, when, Result.Status.COUNTED) == (
            result.placings,
            result.played_at,
            result.status,
        ):
            raise Refusal("That is the result already.")
        note = write_reason(season.league, reason)
        write(season, actor, e.ResultCorrected(str(match), when, final, note))


def void(season: Season, actor: Actor, match: UUID, reason: str) -> None:
    """Strike out a result, or cancel an open table that has none."""
    with _amending(season, actor) as state:
        result = season.results.filter(id=match).first()
        number = result.round if result else lineups.slot_by_id(state, match).round
        if result and result.status == Result.Status.VOID:
            raise Refusal("The result is already void.")
        if number and not state.is_open(number):
            raise Refusal(f"Round {number} has not opened.")
        write(
            season, actor, e.ResultVoided(str(match), number, write_reason(season.league, reason))
        )


def adjust(
    season: Season,
    actor: Actor,
    player: Player,
    points: Fraction,
    reason: str,
    counts_from: int | None = None,
) -> None:
    """Add a bonus or, with negative points, a penalty."""
    with _amending(season, actor) as state:
        if str(player.id) not in state.entrants:
            raise Refusal(f"{player.name} is not in the season.")
        if not points:
            raise Refusal("A bonus or penalty cannot be 0 points.")
        when = clock.now() if counts_from is None else lineups.check_played_at(state, counts_from)
        note = write_reason(season.league, reason)
        write(season, actor, e.PointsAdjusted(str(player.id), str(points), when, note))


@contextmanager
def _amending(season: Season, actor: Actor) -> Iterator[SeasonState]:
    with locked(season) as state:
        yield state
        review_champions(season, actor)
    align_tables(season)


def _corrected(
    state: SeasonState, result: Result, placings: Sequence[e.Placing], names: lineups.Names
) -> tuple[e.Placing, ...]:
    if result.round is None:
        lineups.require_entrants((each.player for each in placings), state.entrants, names)
        return lineups.tidy(placings, names)
    lineup = Lineup.of(state, lineups.slot_by_id(state, result.id))
    if old := result.placings:
        # Somebody who has withdrawn since then did play this match.
        excused = (state.known_as(each.player) for each in old if each.status == "excused")
        lineup = lineup._replace(excused=frozenset(excused))
    return lineup.complete(placings, names)
