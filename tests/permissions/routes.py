"""Every route in the URLconf."""

from typing import NamedTuple

from django.urls import URLResolver, get_resolver


class Route(NamedTuple):
    name: str
    """With its namespace. A route that has no name goes by its pattern."""
    pattern: str
    methods: list[str]
    """Known only for the API's own routes."""


def every_route(patterns=None, prefix="", namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from every_route(each.url_patterns, pattern, inner)
        else:
            methods = getattr(getattr(each.callback, "cls", None), "operations", ())
            yield Route(namespace + each.name if each.name else pattern, pattern, list(methods))
