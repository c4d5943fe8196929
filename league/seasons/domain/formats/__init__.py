"""The formats of a season: a league stage of some kind, and the finals that may follow it."""

from league.seasons.domain.formats.cups.cup import Cup
from league.seasons.domain.formats.knockout import Knockout
from league.seasons.domain.formats.ladder import Ladder
from league.seasons.domain.formats.round_robin import RoundRobin
from league.seasons.domain.formats.swiss import Swiss
from league.seasons.domain.settings import Pairing, Settings

_FORMATS: dict[Pairing, Knockout] = {
    "round-robin": Knockout(RoundRobin()),
    "swiss": Knockout(Swiss()),
    "ladder": Knockout(Ladder()),
    "knockout": Knockout(Cup()),
    "double-knockout": Knockout(Cup()),
}


def format_of(settings: Settings) -> Knockout:
    """The season's format, wrapped to add finals and play-offs. `.league` is the format itself."""
    return _FORMATS[settings.pairing]
