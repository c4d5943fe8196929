"""The whole installation as one gzipped JSON Lines file, which either database can restore.

After a `Backup` line, each table that has rows is a `Rows` line and then an array for each row.
It holds every secret: live hands, their keys, and the installation's own.
"""

import gzip
from collections import deque
from typing import IO

import msgspec
from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from league.archive.lines import Line
from league.archive.rebuild import Progress
from league.errors import Refusal
from league.log import store
from league.log.chain import BadEvent, checked
from league.seasons.models import SavedRatings

FORMAT = 1


class Backup(Line, frozen=True):
    format: int
    migrations: list[tuple[str, str]]
    """Each app's latest migration, which says what shape the rows have."""
    secret_key: str


class Rows(Line, frozen=True):
    model: str
    columns: list[str]


class End(Line, frozen=True):
    rows: int


def write_backup(file: IO[bytes], progress: Progress = lambda done, total: None) -> int:
    """Write the database as of one moment, while play goes on. Returns the number of rows."""
    done = 0
    with store.snapshot(), gzip.GzipFile("", "wb", 3, file) as packed:

        def write(line: object) -> None:
            packed.write(msgspec.json.encode(line) + b"\n")

        _require_sound_log()
        write(Backup(FORMAT, MigrationLoader(connection).graph.leaf_nodes(), settings.SECRET_KEY))
        models = [m for m in apps.get_models(include_auto_created=True) if m is not SavedRatings]
        sizes = {model: model._base_manager.count() for model in models}
        total = sum(sizes.values())
        for model in (model for model, size in sizes.items() if size):
            columns = [field.attname for field in model._meta.concrete_fields]
            write(Rows(model._meta.label_lower, columns))
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
                write(row)
                done += 1
                if not done % store.BATCH:
                    progress(done, total)
        write(End(done))
    return done


def _require_sound_log() -> None:
    """`restore` would refuse a damaged log, so its backup must not replace a good one."""
    try:
        for stream in store.streams():
            deque(checked(store.read(stream)), maxlen=0)
    except BadEvent as error:
        raise Refusal(
            f"No backup was made, since it could not be restored. {error} Restore an earlier one."
        ) from None
