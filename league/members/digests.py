"""Secrets are looked up by digest, so that a copy of the database lets nobody in."""

import hashlib


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
