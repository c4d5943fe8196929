"""How every service appends to a season's stream."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from league.errors import Refusal
from league.log import store
from league.log.envelope import Actor, NewEvent
from league.seasons.events import SeasonEvent
from league.seasons.evolution import load
from league.seasons.models import Season
from league.seasons.state import SeasonState


@contextmanager
def locked(season: Season) -> Iterator[SeasonState]:
    """A transaction in which nobody else writes to the season, so tables may end together."""
    with transaction.atomic():
        store.lock(season.id)
        yield load(season.id)


def write(season: Season, actor: Actor, *events: SeasonEvent) -> None:
    """Append inside `locked`."""
    if events:
        version, _ = store.head(season.id)
        store.append(season.id, version, [NewEvent(event, actor) for event in events])


def require_unclosed(state: SeasonState) -> None:
    if state.closed:
        raise Refusal("The season is closed. Its results can still be corrected.")
