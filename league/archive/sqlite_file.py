"""Works on SQLite's file itself, when the file is damaged or its folder is read-only."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from django.db import DatabaseError, connection

from league.config.outages import DAMAGED, storage_fault
from league.errors import Refusal

_DATA = ("", "-wal")
"""The newest changes may be only in the write-ahead log."""
_ALL = (*_DATA, "-shm")


def is_damaged() -> bool:
    """Reads the whole file."""
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            return bool(cursor.fetchall() != [("ok",)])
    except UnicodeDecodeError:
        return True  # SQLite's complaint quotes the garbled schema.
    except DatabaseError as error:
        if storage_fault(error) == DAMAGED:
            return True
        raise


@contextmanager
def set_aside_if_damaged() -> Iterator[Path | None]:
    """Moves a damaged file aside and yields its new path. It is put back if the block fails."""
    if not is_damaged():
        yield None
        return
    connection.close()
    path = _path()
    aside = Path(mkdtemp(prefix="damaged-", dir=path.parent), path.name)
    _move(path, aside)
    try:
        yield aside
    except BaseException:
        connection.close()
        for new in _files(path, _ALL):
            new.unlink()
        _move(aside, path)
        aside.parent.rmdir()
        raise


@contextmanager
def copied(room: Path | None) -> Iterator[None]:
    """Until the block ends, the connection is to a private copy in that folder."""
    connection.close()
    path = _path()
    with TemporaryDirectory(prefix=".corner-office-", dir=room) as folder:
        before = _stamps(path)
        if path not in before:
            raise Refusal(f"There is no database at {path}.")
        for file in before:
            shutil.copyfile(file, Path(folder, file.name))
        if _stamps(path) != before:
            raise Refusal("The database changed while it was being copied. Stop the server first.")
        connection.settings_dict["NAME"] = Path(folder, path.name)
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = path


def _path() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def _files(path: Path, endings: tuple[str, ...]) -> list[Path]:
    return [file for ending in endings if (file := Path(f"{path}{ending}")).is_file()]


def _move(path: Path, to: Path) -> None:
    for file in _files(path, _ALL):
        file.rename(to.with_name(file.name))


def _stamps(path: Path) -> dict[Path, tuple[int, int]]:
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in _files(path, _DATA)}
