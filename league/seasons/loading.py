"""Rebuilds a season from its events."""

from collections.abc import Sequence
from uuid import UUID

from league.log.envelope import Envelope
from league.log.folding import Fold
from league.log.store import Tail
from league.seasons.domain.events import CODEC, SeasonCreated
from league.seasons.domain.evolve import evolve
from league.seasons.domain.state import SeasonState


def _apply(state: SeasonState, envelope: Envelope) -> SeasonState:
    return evolve(state, envelope.open(CODEC), envelope.time)


_seasons = Fold(lambda first: _apply(SeasonState(first.stream), first), _apply, remembers=128)


def load(season: UUID) -> SeasonState:
    """A season with no events yet is at version 0."""
    return with_tail(season)[0]


def with_tail(season: UUID) -> tuple[SeasonState, Tail]:
    """For a writer: the season, and the very event that it was folded up to."""
    kind = SeasonCreated.type_name()
    if found := _seasons.load(season):
        return found.state, Tail(season, kind, found.last.version, found.last.hash)
    return SeasonState(season), Tail(season, kind)


def after(events: Sequence[Envelope]) -> SeasonState:
    """The season, for a subscriber that has been given these events."""
    return _seasons.after(events).state
