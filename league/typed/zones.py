"""Time zones by name."""

from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from league.errors import Refusal

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_NO_CITIES = ("North", "South", "West", "Victoria")
"""Australian states in zone names. They are not taken as cities, as other places share them."""


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@cache
def _spellings() -> dict[str, str]:
    """Each zone by its name, and by its city. `Etc/GMT+1` has no city: `GMT+1` would mislead."""
    places = (zone.partition("/") for zone in zone_names())
    cities = {
        city: f"{region}/{city}"
        for region, _, city in places
        if region in _REGIONS and city not in _NO_CITIES
    }
    return {_key(name): zone for name, zone in (cities | {z: z for z in zone_names()}).items()}


def _key(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def clean_zone(name: str) -> str:
    """The zone's proper spelling, from that or from its city, such as `New York`."""
    known, wanted = _spellings(), _key(name)
    if wanted not in known:
        near = [zone for zone in known if zone.endswith(f"/{wanted}") and "etc/" not in zone]
        near = near or get_close_matches(wanted, known, n=1, cutoff=0.8)
        example = known[near[0]] if near else "Europe/London"
        raise Refusal(f"There is no time zone {name!r}. Use a name such as {example}.")
    return known[wanted]
