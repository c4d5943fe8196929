"""A strict Content-Security-Policy: nothing inline, and nothing from another site."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def allow_company_sign_in(response: HttpResponse) -> HttpResponse:
    """For a page that has the button for company sign-in.

    Browsers check each redirect after a form against `form-action`. A provider may redirect to
    hosts that cannot be known beforehand, so all of `https:` is allowed.
    """
    if settings.COMPANY_ISSUER:
        issuer = urlsplit(settings.COMPANY_ISSUER)
        response["Content-Security-Policy"] = POLICY.replace(
            "form-action 'self'", f"form-action 'self' https: {issuer.scheme}://{issuer.netloc}"
        )
    return response
