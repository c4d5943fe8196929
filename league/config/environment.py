"""Turns environment variables into settings, refusing values that cannot work."""

import math
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from league.config.https import https_settings

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "league.config.postgresql"

_REDIS_CHECKS = ("required", "optional", "none", "CERT_REQUIRED", "CERT_OPTIONAL", "CERT_NONE")
_REDIS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return _sqlite(folder / "corner-office.sqlite3")
    if url.partition(":")[0] not in ("postgres", "postgresql", "sqlite"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql:// or sqlite://.")
    config: dict[str, Any] = environ.Env.db_url_config(url)
    if config["ENGINE"] == SQLITE:
        return _sqlite(config["NAME"])
    config["OPTIONS"] = {
        "connect_timeout": 5,
        # This affects only the statements of `league.sql`: the ORM never prepares a statement.
        "prepare_threshold": 2,
        **config.get("OPTIONS", {}),
        # Short time-outs, because `league.config.postgresql` tries again after each one. By default
        # the pool would pause for minutes between its attempts to reconnect.
        "pool": {"min_size": 1, "max_size": 10, "timeout": 2, "reconnect_timeout": 0.5},
    }
    return config | {"ENGINE": POSTGRESQL}


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": SQLITE,
        "NAME": path,
        "OPTIONS": {
            # A deferred transaction that has read cannot wait for the write lock; it just fails.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            # Without recursive triggers, INSERT OR REPLACE deletes an event unnoticed.
            "init_command": "PRAGMA synchronous=FULL; PRAGMA recursive_triggers=ON",
        },
    }


def redis_url() -> str:
    """`REDIS_URL`, checked, or "" if it is not set.

    Celery does not verify a TLS server by default. So this adds the options that make it do so,
    unless the URL turns them off.
    """
    url = os.environ.get("REDIS_URL", "")
    if not url:
        return ""
    if not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    try:
        parts = urlsplit(url)
        readable = parts.port != 0 and re.fullmatch(r"/?\d*", parts.path) and not parts.fragment
    except ValueError:
        readable = False
    if not readable:
        # The value is not quoted, since it may hold a password.
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://:password@redis.example.com:6379/0, "
            "with the password percent-encoded."
        )
    options = dict(parse_qsl(parts.query))
    if parts.scheme == "redis":
        return url
    check = options.setdefault("ssl_cert_reqs", "required")
    if check not in _REDIS_CHECKS:
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be required or none.")
    if check not in ("none", "CERT_NONE"):
        options.setdefault("ssl_check_hostname", "true")
    for name in _REDIS_FILES:
        if name in options and not os.access(options[name], os.R_OK):
            raise ImproperlyConfigured(f"In REDIS_URL, {name} cannot be read: {options[name]}")
    return f"{url.partition('?')[0]}?{urlencode(options)}"


def bot_pace() -> float:
    text = os.environ.get("CORNER_OFFICE_BOT_PACE") or "1"
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= 60:
        raise ImproperlyConfigured(f"CORNER_OFFICE_BOT_PACE must be 0 to 60 seconds, not {text!r}.")
    return seconds


def address_settings(public_url: str) -> dict[str, Any]:
    """The settings that follow from the address at which colleagues reach the service."""
    hosts = ["127.0.0.1", "localhost", "[::1]"]
    url = public_url.rstrip("/")
    if url:
        try:
            parts = urlsplit(url)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path:
            raise ImproperlyConfigured(
                f"The public address must look like https://cards.example.com, not {url!r}."
            )
        hosts.append(f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname)
    return {
        "PUBLIC_URL": url,
        "ALLOWED_HOSTS": hosts,
        "CSRF_TRUSTED_ORIGINS": [url] if url else [],
        **https_settings(url.lower().startswith("https:"), urlsplit(url).netloc),
    }
