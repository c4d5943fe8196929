import os
from contextlib import nullcontext
from pathlib import Path
from typing import IO

import click
from django.conf import settings

from league.archive import sqlite_file
from league.archive.backup import write_backup
from league.archive.export import export_season
from league.archive.importing import import_season
from league.archive.reading import verify_export
from league.archive.rebuild import rebuild as rebuild_projections
from league.archive.restore import restore_backup
from league.archive.verify import Audit, verify_database
from league.cli.database import DataCommand, prepare_database, ready_to_read
from league.cli.inputs import FILE
from league.cli.output import destination, progress_bar, say, warn
from league.config.home import store_secret_key
from league.config.outages import DAMAGED
from league.errors import Refusal
from league.seasons.queries.finding import find_season
from league.words import counted


@click.command(cls=DataCommand)
@click.argument("slug")
@click.option(
    "--output", type=Path, metavar="FILE", help="Write to this file, not to standard output."
)
def export(slug: str, output: Path | None) -> None:
    """Write a season as JSON Lines. Live hands are left out."""
    season = find_season(slug)
    with destination(output) as file, progress_bar("Exporting") as progress:
        file.writelines(export_season(season, progress))


@click.command("import", cls=DataCommand)
@click.argument("file", type=FILE)
def import_(file: IO[bytes]) -> None:
    """Check an exported season, and import it."""
    with progress_bar("Importing"):
        season = import_season(file)
    say(f"Imported the season {season.slug} into the league {season.league.slug}.")


@click.command()
@click.argument("file", type=FILE, required=False)
def verify(file: IO[bytes] | None) -> None:
    """Check the database, or an export: every event, deal, move, projection and champion."""
    if file is None:
        prepare_database()
        if sqlite_file.is_damaged():
            raise Refusal(DAMAGED)
    with progress_bar("Verifying") as progress:
        audit = verify_database(progress) if file is None else verify_export(file)
    click.echo(f"Verified {_extent(audit.agreed())}.")
    _tell(audit.unchecked)


@click.command(cls=DataCommand)
def rebuild() -> None:
    """Recreate every projection from the log. The server can keep running."""
    with progress_bar("Rebuilding") as progress:
        streams, events, left_out = rebuild_projections(progress)
    click.echo(f"Rebuilt {counted(streams, 'stream')} from {counted(events, 'event')}.")
    _tell(left_out)


@click.command()
@click.argument("path", metavar="FILE", type=Path)
def backup(path: Path) -> None:
    """Write the whole installation, secrets included, to one file."""
    if path.resolve().parent == settings.DATA_FOLDER:
        raise Refusal("Put the backup outside the data folder.")
    room = path.parent if path.is_file() or not path.exists() else None
    with destination(path) as file, ready_to_read(room), progress_bar("Backing up") as progress:
        rows = write_backup(file, progress)
    say(f"Backed up {counted(rows, 'row')} to {path}. It holds every secret, so keep it safe.")


@click.command()
@click.argument("file", type=FILE)
@click.option("--overwrite", is_flag=True, help="Replace an installation that is in use.")
def restore(file: IO[bytes], overwrite: bool) -> None:
    """Restore a backup, and verify it. Stop the server and workers first."""
    setting_aside = sqlite_file.set_aside_if_damaged() if overwrite else nullcontext()
    with setting_aside as aside, progress_bar("Restoring") as progress:
        prepare_database()
        audit, key = restore_backup(file, overwrite=overwrite, progress=progress)
    store_secret_key(settings.DATA_FOLDER, key)
    say(f"Restored and verified {_extent(audit)}.")
    warn(audit.unchecked)
    if aside:
        say(f"The damaged database is now {aside}.")
    if audit.disagreements:
        say("Some stored rows, or a champion, disagree with the events. `verify` lists them.")
    if os.environ.get("CORNER_OFFICE_SECRET_KEY", key) != key:
        say("CORNER_OFFICE_SECRET_KEY is not the backup's key, so sign-ins and links have ended.")


def _tell(sentences: list[str]) -> None:
    """Prints to standard output, since these sentences qualify the result just printed there."""
    for sentence in sentences:
        click.echo(sentence)


def _extent(audit: Audit) -> str:
    return (
        f"{counted(len(audit.heads), 'stream')}, {counted(audit.events, 'event')} "
        f"and {counted(audit.moves, 'move')}"
    )
