"""Who had withdrawn by a moment in the past."""

from league.log import store
from league.seasons.domain import events as e
from league.seasons.domain.evolve import evolve
from league.seasons.domain.state import SeasonState

_COMINGS_AND_GOINGS = [
    kind.type_name()
    for kind in (e.PlayersEntered, e.PlayerWithdrew, e.EntryCancelled, e.PlayersMerged)
]


def withdrawn_by(state: SeasonState, as_of: int | None) -> frozenset[str]:
    """The players who had withdrawn by `as_of`.

    Two records that have since been merged count as withdrawn only if neither was still playing.
    """
    if as_of is None:
        return state.withdrawn
    then = SeasonState(state.id)
    for envelope in store.read(state.id, types=_COMINGS_AND_GOINGS):
        if envelope.time <= as_of and envelope.version <= state.version:
            then = evolve(then, envelope.open(e.CODEC), envelope.time)
    return frozenset(map(state.known_as, then.withdrawn)) - {*map(state.known_as, then.field)}
