"""For the templates with which games draw their views."""

from collections.abc import Sequence
from typing import TypeVar

from django import template

register = template.Library()

Item = TypeVar("Item")


@register.filter
def at(items: Sequence[Item] | None, index: int | None) -> Item | None:
    """`names|at:seat`, or None where there is no such item."""
    if not items or not isinstance(index, int) or not 0 <= index < len(items):
        return None
    return items[index]
