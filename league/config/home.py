"""The data folder, which holds the embedded database and the secret key."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

_KEY_FILE = "secret-key"


def data_folder() -> Path:
    chosen = os.environ.get("CORNER_OFFICE_HOME")
    folder = Path(chosen).expanduser() if chosen else user_data_path("corner-office", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder}: {error.strerror}. "
            "Set CORNER_OFFICE_HOME to a folder that you can write to."
        ) from None
    return folder.resolve()


def setup_lock(folder: Path) -> FileLock:
    """Held while the key is made or the database migrated, since commands may start together."""
    return FileLock(folder / "setup.lock")


def secret_key(folder: Path) -> str:
    path = folder / _KEY_FILE
    try:
        if not path.exists():
            with setup_lock(folder):
                if not path.exists():
                    store_secret_key(folder, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path}: {error.strerror}.") from None


def store_secret_key(folder: Path, key: str) -> None:
    draft = folder / f"{_KEY_FILE}.new"
    draft.touch(mode=0o600)
    draft.write_text(key)
    draft.replace(folder / _KEY_FILE)
