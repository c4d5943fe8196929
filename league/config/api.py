"""The settings of the REST API."""

import os

from league.errors import Refusal


def _requests_a_minute() -> int:
    text = os.environ.get("CORNER_OFFICE_API_RATE") or "6000"
    if not text.isdecimal():
        raise Refusal(
            f"CORNER_OFFICE_API_RATE must be a number of requests a minute, not {text!r}."
        )
    return int(text)


API_RATE = _requests_a_minute()

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": [
        "rest_framework.permissions.IsAuthenticatedOrReadOnly",
        "api.authentication.TokenMayWrite",
    ],
    "DEFAULT_THROTTLE_CLASSES": ["api.throttling.RequestsAMinute"],
    "DEFAULT_PARSER_CLASSES": ["api.parsers.LeaveUnread"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "api.openapi.TypedSchema",
    "EXCEPTION_HANDLER": "api.problems.handle",
    # The server has already put the client's own address in place of a trusted proxy's.
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Corner Office",
    "DESCRIPTION": (
        "Leagues, seasons and tables. Send `Authorization: Bearer TOKEN`, or use a signed-in "
        "browser; a public league can be read with neither. Errors are RFC 9457 problem details."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
    "SORT_OPERATIONS": False,
}
