"""The addresses that notices and calendars carry."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.urls import reverse

from league.errors import NotFound


def site_address() -> str:
    return settings.PUBLIC_URL or settings.SERVING_AT


def link(page: str, *arguments: object) -> str:
    """The page's full address, or nothing if the site's own is unknown."""
    root = site_address()
    return root and root + reverse(page, args=arguments)


def sign(purpose: str, subject: UUID) -> str:
    """The secret for a URL. It needs the secret key, so it cannot be made from the database."""
    return _signer(purpose).sign(subject.hex)


def unsign(purpose: str, secret: str) -> UUID:
    with suppress(BadSignature):
        return UUID(_signer(purpose).unsign(secret))
    raise NotFound("This link is not complete.")


def _signer(purpose: str) -> Signer:
    return Signer(salt=f"notices.{purpose}", sep=".")
