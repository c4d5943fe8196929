"""Company sign-in by OpenID Connect, read from the environment.

The client may be registered for `client_secret_post` or `client_secret_basic`. The first sign-in
after a restart finds out which by trying, so the provider may log one refused attempt.
"""

import os
import re
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

PROVIDER_ID = "company"

_PREFIX = "CORNER_OFFICE_OIDC_"
_REQUIRED = ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")
_LOOPBACK = ("127.0.0.1", "::1", "localhost")
# Microsoft Entra's addresses for any tenant. A token from one of them names the person's own tenant
# as its issuer. That never matches the address, so every sign-in would fail.
_ANY_TENANT = re.compile(
    r"//[^/]+/(common|organizations)/v2\.0(/|$)"
    r"|\.(microsoftonline\.\w+|microsoft\.com|windows\.net)(:\d+)?/(common|organizations)(/|$)",
    re.IGNORECASE,
)


def issuer() -> str:
    """The provider's address, or nothing when company sign-in is off."""
    missing = [_PREFIX + name for name in _REQUIRED if not _read(name)]
    if len(missing) == len(_REQUIRED):
        return ""
    if missing:
        raise ImproperlyConfigured(f"Company sign-in also needs {' and '.join(missing)}.")
    url = _read("ISSUER").rstrip("/")
    if not _is_safe(url):
        raise ImproperlyConfigured(
            f"{_PREFIX}ISSUER must look like https://login.example.com, not {url!r}."
        )
    if _ANY_TENANT.search(url):
        raise ImproperlyConfigured(
            f"{_PREFIX}ISSUER must name your own tenant, not `common` or `organizations`. Use "
            f"https://{urlsplit(url).netloc}/TENANT/v2.0, where TENANT is the "
            "Directory (tenant) ID on the application's Overview page in Microsoft Entra."
        )
    return url


def domains() -> list[str]:
    found = [each.strip().removeprefix("@").lower() for each in _read("DOMAIN").split(",")]
    if found == [""]:
        return []
    if not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", each) for each in found):
        raise ImproperlyConfigured(
            f"{_PREFIX}DOMAIN must look like example.com or example.com,example.org, "
            f"not {_read('DOMAIN')!r}."
        )
    return found


def providers() -> dict[str, Any]:
    app = {
        "provider_id": PROVIDER_ID,
        "name": "Company",
        "client_id": _read("CLIENT_ID"),
        "secret": _read("CLIENT_SECRET"),
        "settings": {"server_url": issuer(), "oauth_pkce_enabled": True},
    }
    return {"openid_connect": {"APPS": [app]}}


def _is_safe(url: str) -> bool:
    """Whether the URL is HTTPS, or HTTP to this machine. Only TLS proves who is answering."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    secure = parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in _LOOPBACK)
    return secure and bool(re.fullmatch(r"[\w.:\[\]-]+", parts.netloc))


def _read(name: str) -> str:
    return os.environ.get(_PREFIX + name, "").strip()
