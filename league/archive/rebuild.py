"""Recreates every projection from the log. No reactor runs, so nothing is sent or queued."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from games.absent import why_absent
from games.registry import stored_game
from league.log import store
from league.members.models import League
from league.seasons import rating_runs
from league.seasons.models import SavedRatings
from league.seasons.queries.ratings import activities_of
from league.tables.domain.events import CODEC, TableOpened
from league.tables.models import Table
from league.words import counted

Progress = Callable[[int, int], None]
"""Told how many streams are done, and of how many."""


class Rebuilt(NamedTuple):
    streams: int
    events: int
    left_out: list[str]
    """A sentence for each game that is not installed."""


def rebuild(progress: Progress = lambda done, total: None) -> Rebuilt:
    """Each stream changes at once, so play can go on.

    Only a game knows whose turn it is. So if a table's game is not installed, its rows are kept,
    and are made again only if they are missing.
    """
    streams, rebuilt, events, missing = store.streams(), 0, 0, Counter[str]()
    for done, stream in enumerate(streams, start=1):
        if why := _missing_game(stream):
            missing[why] += 1
        if not (why and Table.objects.filter(id=stream).exists()):
            rebuilt += 1
            events += store.reproject(stream)
        progress(done, len(streams))
    SavedRatings.objects.all().delete()
    rating_runs.forget()
    for league in League.objects.all():
        for activity in activities_of(league):
            rating_runs.keep_up(league.id, activity)
    left_out = [
        f"{why} So its {counted(tables, 'table')} could not be rebuilt in full, and any stored "
        "rows were kept."
        for why, tables in missing.items()
    ]
    return Rebuilt(rebuilt, events, left_out)


def _missing_game(stream: UUID) -> str:
    for first in store.read(stream, types=[TableOpened.type_name()]):
        if isinstance(opened := first.open(CODEC), TableOpened):
            return why_absent(stored_game(opened.game, opened.rules_version))
    return ""
