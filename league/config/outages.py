"""Tells a database that cannot answer just now from a fault that will happen again."""

from django.db import InterfaceError, OperationalError

RETRY_SECONDS = 2

# A lost connection, a deadlock, a lack of disk or memory, a lock not had, a shutdown.
_POSTGRESQL = ("08", "40", "53", "55P03", "57")
_SQLITE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")


def is_outage(error: BaseException | None) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    if name := getattr(error.__cause__, "sqlite_errorname", None):
        return bool(name.startswith(_SQLITE))
    # There is no state when the server never answered.
    state = getattr(error.__cause__, "sqlstate", None)
    return state is None or bool(state.startswith(_POSTGRESQL))
