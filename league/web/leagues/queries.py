"""Reading a page's query string."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from league.errors import Refusal
from league.sheets import name_key

Item = TypeVar("Item")


def number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    if text and not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(f"In this address, {name!r} must be a whole number.")
    return int(text) if text else None


def page_of(
    request: HttpRequest,
    items: Sequence[Item] | QuerySet[Any, Item],
    size: int = 50,
    name: str = "page",
) -> Page[Item]:
    """The page that the parameter `name` asks for, or the nearest that exists."""
    return Paginator(items, size).get_page(request.GET.get(name))


def named(name: str, wanted: str) -> bool:
    """Whether a search for `wanted` finds the name. An empty search finds everybody."""
    return not wanted or name_key(wanted) in name_key(name)
