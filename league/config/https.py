"""What follows from an `https` public address. The service itself always speaks plain HTTP."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

_SCHEME = "HTTP_X_FORWARDED_PROTO"


def https_settings(secure: bool, host: str) -> dict[str, Any]:
    return {
        "SESSION_COOKIE_SECURE": secure,
        "CSRF_COOKIE_SECURE": secure,
        "SECURE_PROXY_SSL_HEADER": (_SCHEME, "https") if secure else None,
        "SECURE_SSL_REDIRECT": secure,
        "SECURE_SSL_HOST": host,
        "SECURE_HSTS_SECONDS": 365 * 24 * 60 * 60 if secure else 0,
    }


def presume_https(get_response: View) -> View:
    """Treats a request as HTTPS unless the proxy says that it was plain HTTP.

    Otherwise a request with no `X-Forwarded-Proto` would be redirected. That would loop for ever
    behind a proxy that sets no such header, and would fail a health check.
    """
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        request.META.setdefault(_SCHEME, "https")
        return get_response(request)

    return middleware
