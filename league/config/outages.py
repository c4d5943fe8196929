"""Tells whether an error lies with the database or its disk, and what the operator can do."""

import shutil
from pathlib import Path

from django.db import Error, InterfaceError, OperationalError, connection

from games.records import UnreadableRecord

RETRY_SECONDS = 2
LEAST_FREE_BYTES = 1024 * 1024

FULL = "The disk is full. Free some space on it."
READ_ONLY = "The database cannot be written to. Check its permissions, and those of its disk."
UNUSABLE = "The database's file cannot be read or written. Check its disk, quota and permissions."
DAMAGED = (
    "The database is damaged. Stop the server, and put a backup in its place with "
    "`corner-office restore FILE --overwrite`."
)
UNREADABLE = (
    "A stored event is unreadable. `corner-office verify` says which. If it is damaged, stop the "
    "server and put a backup in place with `corner-office restore FILE --overwrite`."
)

# Each key lists prefixes of SQLite's error names and of PostgreSQL's SQLSTATE codes.
_STORAGE = {
    ("SQLITE_FULL", "53100"): FULL,
    ("SQLITE_READONLY", "25006"): READ_ONLY,
    ("SQLITE_IOERR", "SQLITE_CANTOPEN", "58030"): UNUSABLE,
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"): DAMAGED,
}
# Temporary errors: a busy lock, a lost connection, a deadlock, a lack of memory, a shutdown.
_PASSING = ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "08", "40", "53", "57")
# These two kinds of damage have no code of their own.
_GARBLED = ("unsupported file format", "Could not decode to UTF-8")


def is_outage(error: BaseException | None) -> bool:
    if storage_fault(error):
        return True
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    # There is no code when the server never answered.
    return not _code(error) or _code(error).startswith(_PASSING)


def storage_fault(error: BaseException | None) -> str | None:
    """The cause and its remedy, if the error is a storage fault. The error is never quoted."""
    if not isinstance(error, Error):
        return None
    if str(error).startswith(_GARBLED):
        return DAMAGED
    fault = next((text for codes, text in _STORAGE.items() if _code(error).startswith(codes)), None)
    return FULL if fault == UNUSABLE and disk_is_full() else fault


def remedy(error: BaseException | None) -> str | None:
    """One line for an error that the operator must mend, and that a traceback would not explain."""
    return UNREADABLE if isinstance(error, UnreadableRecord) else storage_fault(error)


def disk_is_full() -> bool:
    """Whether SQLite's disk is full. Always false on PostgreSQL, whose disk we cannot see."""
    if connection.vendor != "sqlite":
        return False
    try:
        free = shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free
    except OSError:
        return False
    return free < LEAST_FREE_BYTES


def _code(error: Error) -> str:
    cause = error.__cause__
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
