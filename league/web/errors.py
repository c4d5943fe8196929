"""Turns the errors that a person can mend into pages."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.errors import GameError, MissingGame
from league.errors import Hidden, NotFound, Refusal
from league.tables import held_open

Arguments = ParamSpec("Arguments")
Response = TypeVar("Response", bound=HttpResponseBase)


def error_page(request: HttpRequest, error: Refusal | GameError) -> HttpResponse:
    status = 404 if isinstance(error, NotFound) else 400
    page = f"{status}.html"
    if isinstance(error, held_open.TooManyOpen):
        headers = {"Retry-After": held_open.RETRY_SECONDS}
        return HttpResponse(str(error), "text/plain", 429, headers=headers)
    if isinstance(error, Hidden) and request.user.is_anonymous:
        page = "accounts/members_only.html"
    return render(request, page, {"cause": str(error)}, status=status)


def shows_refusals(
    view: Callable[Concatenate[HttpRequest, Arguments], Response],
) -> Callable[Concatenate[HttpRequest, Arguments], Response | HttpResponse]:
    """`NotFound` becomes a 404 page, and any other refusal a 400, each naming its cause."""

    @wraps(view)
    def guarded(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Response | HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except (Refusal, GameError) as error:
            return error_page(request, error)

    return guarded


class MissingGames(MiddlewareMixin):
    """Shows an explanation if a page needs a game that has been uninstalled."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error_page(request, error) if isinstance(error, MissingGame) else None
