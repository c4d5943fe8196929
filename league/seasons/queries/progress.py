"""How the standings came to be: the ranks after each round or, on a ladder, each day of play."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from cachetools import LRUCache
from msgspec.structs import replace

from league import reader
from league.instants import to_datetime
from league.scoring import Standing
from league.seasons.domain.formats import format_of
from league.seasons.domain.state import Result, SeasonState
from league.seasons.domain.titles import round_title
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries.remembering import remembered
from league.seasons.queries.standings import ranked, ranked_at, stamp_of

MOST_CHECKPOINTS = 12


class Checkpoint(NamedTuple):
    label: str
    time: int
    """When the last of the matches up to here was played."""
    ranks: Mapping[str, int]


class Movement(NamedTuple):
    since: str
    places: Mapping[str, int]
    """By player id, the places gained; places lost are negative."""


class _Stretch(NamedTuple):
    label: str
    matches: list[Result]


class _Known(NamedTuple):
    inputs: tuple[SeasonState, list[Result]]
    ranks: Mapping[str, int]


_known_ranks: LRUCache[tuple[UUID, int, int], _Known] = LRUCache(8 * MOST_CHECKPOINTS)
_lock = threading.Lock()


def movement(season: Season, as_of: int | None = None) -> Movement | None:
    """The places gained in the latest round or day of play. None for the first, and in a cup."""
    before = _previous(season.id, stamp_of(season), as_of, _zone(season))
    if before is None:
        return None
    _, table = ranked(season, as_of)
    gains = {row.player: before.ranks.get(row.player, row.rank) - row.rank for row in table}
    return Movement(before.label, gains)


def rank_history(season: Season) -> Sequence[Checkpoint]:
    """Oldest first, and ending with today's standings. A long season is sampled evenly."""
    return _rank_history(season.id, stamp_of(season), _zone(season))


def halfway(state: SeasonState) -> Checkpoint | None:
    """The ranks after half of the rounds or days of play, if there were 4 or more. Not in a cup."""
    stretches = _stretches(state, None, state.settings.zone)
    if len(stretches) < 4 or state.settings.is_cup:
        return None
    return _checkpoint(state, stretches[: len(stretches) // 2])


def spread(count: int, most: int) -> list[int]:
    """Up to `most` evenly spaced indices below `count`, the first and the last among them."""
    if count <= most:
        return list(range(count))
    return [step * (count - 1) // (most - 1) for step in range(most)]


def _zone(season: Season) -> ZoneInfo:
    """Days of play follow the reader's time zone, so that a match has one date on a page."""
    return reader.zone(load(season.id).settings.zone)


@remembered(32)
def _previous(season: UUID, stamp: UUID, as_of: int | None, zone: ZoneInfo) -> Checkpoint | None:
    state = load(season)
    earlier = _stretches(state, as_of, zone)[:-1]
    return _checkpoint(state, earlier) if earlier and not state.settings.is_cup else None


@remembered(16)
def _rank_history(season: UUID, stamp: UUID, zone: ZoneInfo) -> list[Checkpoint]:
    state = load(season)
    stretches = _stretches(state, None, zone)
    if not stretches:
        return []
    *earlier, _ = spread(len(stretches), MOST_CHECKPOINTS)
    latest = max(played.played_at for each in stretches for played in each.matches)
    today = _ranks(ranked_at(season, stamp)[1])
    return [
        *(_checkpoint(state, stretches[: index + 1]) for index in earlier),
        Checkpoint(stretches[-1].label, latest, today),
    ]


def _checkpoint(state: SeasonState, stretches: Sequence[_Stretch]) -> Checkpoint:
    matches = [played for each in stretches for played in each.matches]
    time = max(played.played_at for played in matches)
    # Rank as if only the rounds up to here had opened, so that later finals move nobody.
    last = max(played.round or 0 for played in matches)
    then = replace(state, opened=state.opened[:last])
    later_stages = any(each.stage != "league" for each in state.rounds[:last])
    if state.settings.is_cup:
        ranks = _ranks(format_of(state.settings).league.rank(state, matches, time))
    elif later_stages or state.imported_finals:
        ranks = _ranks(format_of(state.settings).rank(then, matches, time))
    else:
        ranks = _ranks_on_points(then, matches, time)
    return Checkpoint(stretches[-1].label, time, ranks)


def _ranks_on_points(state: SeasonState, matches: list[Result], time: int) -> Mapping[str, int]:
    """The ranks after these matches, cached until the matches or the rest of the state change.

    A new result leaves earlier days and rounds as they were, so their ranks can be used again.
    Comparing the inputs is quick, since a season's states share every part that has not changed.
    """
    blank = SeasonState(state.id)
    state = replace(state, version=0, results=blank.results, pending_ids=blank.pending_ids)
    key, inputs = (state.id, len(matches), time), (replace(state, reasons=blank.reasons), matches)
    with _lock:
        known = _known_ranks.get(key)
    if known is None or known.inputs != inputs:
        known = _Known(inputs, _ranks(format_of(state.settings).league.rank(state, matches, time)))
        with _lock:
            _known_ranks[key] = known
    return known.ranks


def _ranks(table: Sequence[Standing]) -> Mapping[str, int]:
    return {row.player: row.rank for row in table}


def _stretches(state: SeasonState, as_of: int | None, zone: ZoneInfo) -> list[_Stretch]:
    """The matches grouped by round, however late they were played, or by day if any has none."""
    matches = state.counted(as_of)
    by_round = all(played.round for played in matches)
    found: dict[int, _Stretch] = {}
    for played in matches:
        day = to_datetime(played.played_at, zone)
        key = played.round if by_round and played.round else day.toordinal()
        if key not in found:
            found[key] = _Stretch(
                round_title(state, key) if by_round else f"{day.day} {day:%b %Y}", []
            )
        found[key].matches.append(played)
    return [found[key] for key in sorted(found)]
