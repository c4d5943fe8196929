"""How to say who may use a route.

    get("season", world.readers, world.live.slug)
    post("tv-link", ORGANISER, world.live.slug, data={"revoke": "1"})

That is the route's name, the roles that are let in, and the route's arguments.
"""

from functools import partial
from typing import NamedTuple

from django.urls import reverse


class Expectation(NamedTuple):
    method: str
    route: str
    who: frozenset[str]
    url: str
    data: object = None
    """A form, or for the API a JSON value or the bytes of a file."""
    must_work: bool = True
    """If not, it is enough to get past the door: the form may be wrong, or change nothing."""
    by_secret: bool = False
    """The address holds a secret, which is the right to see what it leads to."""
    rulebook: bool = False
    """It names every card of a game, and so gives none away."""


def expect(method, route, who, *arguments, query="", url=None, **details):
    """A route without a name goes by its pattern, and needs a `url`."""
    url = (url or reverse(route, args=arguments)) + (f"?{query}" if query else "")
    return Expectation(method, route, who, url, **details)


get, post, put, patch, delete = (
    partial(expect, method) for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
)
