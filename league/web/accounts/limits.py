"""The limits on signing in, as they apply to a request."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.members.attempts import (
    PER_ADDRESS,
    PER_MAILBOX,
    PER_USERNAME,
    TooManyAttempts,
    attempt,
    count_attempt,
)

Found = TypeVar("Found")


def password_attempt(request: HttpRequest, username: str) -> AbstractContextManager[None]:
    return attempt(
        {
            f"password from {_address(request)}": PER_ADDRESS,
            f"password of {username.casefold()}": PER_USERNAME,
        }
    )


def look_up(request: HttpRequest, find: Callable[[str], Found], secret: str) -> Found:
    """Finds what a link's secret stands for. Failures are counted apart from wrong passwords."""
    with attempt({f"link from {_address(request)}": PER_ADDRESS}):
        return find(secret)


def count_link_request(request: HttpRequest, email: str) -> None:
    """Counts every request, so that being refused does not reveal whether the address is known."""
    limits = {
        f"mail from {_address(request)}": PER_ADDRESS,
        f"mail to {email.lower()}": PER_MAILBOX,
    }
    count_attempt(limits, "requests for a link")


def too_many(request: HttpRequest, error: TooManyAttempts) -> HttpResponse:
    response = render(request, "400.html", {"cause": str(error)}, status=429)
    response["Retry-After"] = error.seconds
    return response


def _address(request: HttpRequest) -> str:
    # The server has already put a trusted proxy's X-Forwarded-For here.
    return str(request.META.get("REMOTE_ADDR"))
