"""Closing a season, and its champions."""

from collections.abc import Sequence
from typing import NamedTuple

from league import clock
from league.errors import Refusal
from league.log.envelope import Actor
from league.members.models import League
from league.seasons import events as e
from league.seasons.evolution import load
from league.seasons.lineups import unsettled_slots
from league.seasons.models import Entry, Result, Season
from league.seasons.online import align_tables, open_tables
from league.seasons.planning import knockout_round
from league.seasons.ranking import ranking
from league.seasons.state import SeasonState
from league.seasons.times import later
from league.seasons.writing import locked, require_unclosed, write


class Honour(NamedTuple):
    season: Season
    champions: Sequence[str]


def close(season: Season, actor: Actor, *, early: bool = False) -> None:
    """Name the champions; players level at the top share the title.

    Results that are reported and undisputed are confirmed. `early` drops whatever is unplayed.
    """
    with locked(season) as state:
        _settle(season, actor, state, early)
        write(season, actor, e.SeasonClosed(_leaders(state)))
    align_tables(season)


def call_play_off(season: Season, actor: Actor) -> None:
    """Open one more table, for the players who are level at the top."""
    with locked(season) as state:
        _settle(season, actor, state, early=False)
        leaders, settings = _leaders(state), state.settings
        if settings.pairing == "ladder":
            raise Refusal("A ladder has no play-off. Report one more match, then close it.")
        if len(leaders) < 2:
            raise Refusal("Nobody is level at the top, so there is nothing to play off.")
        if len(leaders) > settings.seats[-1]:
            raise Refusal(f"{len(leaders)} players are level, more than one table seats.")
        number, now = len(state.opened) + 1, clock.now()
        deadline = later(now, settings.deadline or settings.every, settings.zone)
        planned = e.RoundsPlanned(number, (knockout_round(state, leaders, "play-off"),))
        write(season, actor, planned, e.RoundOpened(number, now, deadline))
        open_tables(season, load(season.id), number)


def review_champions(season: Season, actor: Actor) -> None:
    """After a correction, while `locked`: a closed season's title goes where it now belongs."""
    state = load(season.id)
    if state.champions is not None and set(leaders := _leaders(state)) != set(state.champions):
        write(season, actor, e.ChampionsChanged(leaders))


def roll_of_honour(league: League) -> list[Honour]:
    """The champions of each closed season, newest first."""
    entries = Entry.objects.filter(season__league=league, champion=True)
    champions: dict[Season, list[str]] = {}
    for entry in entries.select_related("season__summary", "player").order_by("season", "player"):
        champions.setdefault(entry.season, []).append(entry.player.name)
    return [Honour(season, names) for season, names in champions.items()]


def _leaders(state: SeasonState) -> tuple[str, ...]:
    """Whoever has never played cannot be champion, whatever bonus they hold."""
    rows = [row for row in ranking(state) if row.played and row.qualified]
    return tuple(row.player for row in rows if row.rank == rows[0].rank)


def _settle(season: Season, actor: Actor, state: SeasonState, early: bool) -> None:
    require_unclosed(state)
    if disputes := season.results.filter(status=Result.Status.DISPUTED).count():
        raise Refusal(f"Results still disputed: {disputes}. Confirm, correct or void them first.")
    reported = season.results.filter(status=Result.Status.REPORTED)
    write(season, actor, *(e.ResultConfirmed(str(result.id), None) for result in reported))
    tables, rounds = len(unsettled_slots(state)), len(state.rounds) - len(state.opened)
    # A draft that holds results was run from files, and its fixtures were never wanted.
    from_files = state.status == "draft" and season.results.exists()
    if (tables or rounds) and not (early or from_files):
        raise Refusal(
            f"Open tables without a result: {tables}. Rounds not opened: {rounds}. "
            "Play them, or close the season early."
        )
