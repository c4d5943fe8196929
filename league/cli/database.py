"""Makes the database ready before a command uses it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from league.archive import sqlite_file
from league.config.home import setup_lock
from league.config.outages import DAMAGED, storage_fault
from league.errors import Refusal

_MIGRATION_LOCK = 0x434F_524E


class DataCommand(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        prepare_database()
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise Refusal(f"{refusal}{self._pointer(refusal)}") from None

    def _pointer(self, refusal: Refusal) -> str:
        """Text to add to a refusal: the id of any match, and the help of the option at fault."""
        match = f" Match: {refusal.params['match']}" if "match" in refusal.params else ""
        for option in self.params:
            if isinstance(option, click.Option) and option.name == refusal.field and option.help:
                return f"{match}\nSee {option.opts[0]}: {option.help}"
        return match


class DataGroup(click.Group):
    command_class = DataCommand

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def prepare_database() -> None:
    """Create and migrate the database if needed. If commands start together, only one does it."""
    try:
        with _alone():
            _migrate()
    except UnicodeDecodeError:
        if sqlite_file.is_damaged():
            raise Refusal(DAMAGED, "damaged") from None
        raise
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        if fault := storage_fault(error):
            raise Refusal(f"{name}: {fault}", "damaged" if fault == DAMAGED else "disk") from None
        raise Refusal(f"The database {name} cannot be used: {error}") from None


@contextmanager
def ready_to_read(room: Path | None) -> Iterator[None]:
    """Open the database for reading.

    SQLite writes beside its file even to read. If it cannot, this reads a copy made in `room`.
    """
    try:
        prepare_database()
    except (Refusal, OSError) as error:
        if connection.vendor != "sqlite" or getattr(error, "code", "disk") != "disk":
            raise
    else:
        yield
        return
    with sqlite_file.copied(room):
        _migrate()
        yield


def _migrate() -> None:
    if _migration_files() - set(MigrationRecorder(connection).applied_migrations()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _migration_files() -> set[tuple[str, str]]:
    """Each app's migrations by name, which is much quicker than importing them to build a plan."""
    return {
        (app.label, file.stem)
        for app in apps.get_app_configs()
        for file in Path(app.path, "migrations").glob("[!_~.]*.py")
    }


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with setup_lock(settings.DATA_FOLDER):
            if not connection.in_atomic_block:
                connection.cursor().execute("PRAGMA journal_mode=WAL")
            yield
        return
    import psycopg

    # Not through the pool, which would hide the reason for a failure behind a long time-out.
    with connection.wrap_database_errors:
        direct = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    with direct:
        direct.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
