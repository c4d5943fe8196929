"""Chooses the time zone of a page. Other code gets it from `league.reader`."""

from collections.abc import Callable, Iterator
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from league import reader
from league.members.access import visible_leagues
from league.members.profiles import own_zone
from league.typed.zones import zone_names
from league.web.security import View

COOKIE = "zone"
"""The cookie in which zone.js stores the browser's zone."""
FIELD = "shown_in"
"""The hidden field that holds the zone in which a form showed its times.

The form is read in that zone, even if the reader's zone has changed since.
"""


class PageReader:
    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.home: Callable[[], str] | None = None

    @cached_property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(next(name for name in self._candidates() if name in zone_names()))

    @property
    def guessed(self) -> ZoneInfo | None:
        """The page's zone, if the page has used one and the reader has none of their own."""
        return self.zone if "zone" in vars(self) and not self._own else None

    @cached_property
    def _own(self) -> str:
        return own_zone(self._request.user)

    def _candidates(self) -> Iterator[str | None]:
        yield self._request.POST.get(FIELD)
        yield self._own
        yield self._request.COOKIES.get(COOKIE)
        yield self.home() if self.home else None
        yield visible_leagues(self._request.user).values_list("timezone", flat=True).first()
        yield "UTC"


def one_zone_a_page(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/"):
            return get_response(request)
        request.reader = page_reader = PageReader(request)  # type: ignore[attr-defined]
        with reader.answering(page_reader):
            return get_response(request)

    return middleware


def read_in(request: HttpRequest, zone: str) -> None:
    """Use `zone` for the rest of the request. For a form on which the reader chooses a zone."""
    request.reader.zone = ZoneInfo(zone)  # type: ignore[attr-defined]


def in_your_zone(more: str = "") -> str:
    """The help for a field that takes a time."""
    return f"In the time zone {reader.zone()}. {more}".strip()


def shown_in() -> SafeString:
    """The hidden field that every form which takes a time must include."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, reader.zone().key)


class MomentInput(forms.TextInput):
    """A date and time in the reader's zone."""

    input_type = "datetime-local"

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        return super().render(*args, **kwargs) + shown_in()
