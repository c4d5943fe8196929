"""Replaces the database with a backup: all of it, verified, or nothing."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import IO, Any, NamedTuple

import msgspec
from django.apps.registry import Apps
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from league.archive.backup import FORMAT, Backup, End, Rows
from league.archive.reading import MAX_LINE
from league.archive.rebuild import Progress
from league.archive.verify import Audit, verify_database
from league.errors import Refusal
from league.log.store import BATCH
from league.members.models import Account, League

Row = list[Any]
AnyLine = Backup | Rows | End | Row

_decode = msgspec.json.Decoder(AnyLine).decode


class Restored(NamedTuple):
    audit: Audit
    secret_key: str


def restore_backup(
    file: IO[bytes], *, overwrite: bool = False, progress: Progress = lambda done, total: None
) -> Restored:
    """The rows go into tables of the shape that they had, which are then migrated to today's."""
    lines = _lines(file)
    header = next(lines, None)
    if not isinstance(header, Backup):
        raise Refusal("This is not a Corner Office backup.")
    targets = _targets(header)
    # SQLite can change a table inside a transaction only if foreign keys were off before it began.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if not overwrite and (League.objects.exists() or Account.objects.exists()):
            raise Refusal("This installation is in use. Add --overwrite to replace all of it.")
        _drop_tables()
        then = MigrationExecutor(connection).migrate(targets).apps
        try:
            _load(then, lines)
            connection.check_constraints()
        except (LookupError, FieldDoesNotExist, ValidationError, DataError, IntegrityError):
            raise Refusal("The backup's rows do not fit its tables.") from None
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        return Restored(verify_database(progress), header.secret_key)


def _lines(file: IO[bytes]) -> Iterator[AnyLine]:
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            yield from map(_decode, iter(lambda: packed.readline(MAX_LINE), b""))
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, RecursionError):
        raise Refusal("The file is damaged, cut short, or not a Corner Office backup.") from None


def _targets(header: Backup) -> list[tuple[str, str]]:
    """An app that is not installed here, such as company sign-in's, is left out."""
    loader = MigrationExecutor(connection).loader
    targets = [each for each in header.migrations if each[0] in loader.migrated_apps]
    if header.format > FORMAT or any(each not in loader.graph.nodes for each in targets):
        raise Refusal("The backup comes from a newer Corner Office.")
    return targets


def _drop_tables() -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    ours = connection.introspection.django_table_names(only_existing=True, include_views=False)
    with connection.cursor() as cursor:
        for table in ours:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")
    executor = MigrationExecutor(connection)
    executor.recorder.migration_qs.filter(app__in=executor.loader.migrated_apps).delete()


def _load(then: Apps, lines: Iterable[AnyLine]) -> None:
    heading: Any = None
    count = 0
    for is_row, group in groupby(lines, lambda line: isinstance(line, list)):
        if not is_row:
            *_, heading = group
        elif isinstance(heading, Rows):
            count += _insert(then, heading, group)
    if heading != End(count):
        raise Refusal("The backup is cut short.")
    with connection.cursor() as cursor:
        models = then.get_models(include_auto_created=True)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _insert(then: Apps, heading: Rows, rows: Iterator[Any]) -> int:
    """In plain SQL, since saving a model would renew its automatic dates."""
    meta, quote = then.get_model(heading.model)._meta, connection.ops.quote_name
    fields: list[Any] = [meta.get_field(column) for column in heading.columns]
    columns, marks = ", ".join(quote(f.column) for f in fields), ", ".join(["%s"] * len(fields))
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            count += len(batch)
            cursor.executemany(
                f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({marks})",
                [_stored(fields, row, cursor.db) for row in batch],
            )
    return count


def _stored(fields: list[Any], row: Row, database: Any) -> Row:
    return [f.get_db_prep_save(f.to_python(row[i]), database) for i, f in enumerate(fields)]
