"""`moves` and `hands`. CSV and JSON are written as they are read, so a season can be any size."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click
import msgspec

from league.archive import flat
from league.cli.database import DataCommand
from league.cli.output import Output, destination
from league.errors import Refusal
from league.seasons.queries.finding import find_season

MAX_HELD_ROWS = 50_000
"""The limit for xlsx and `--format table`, which hold all their rows in memory."""

_format = click.option(
    "--format", "form", type=click.Choice(["csv", "json", "table"]), default="csv"
)
_output = click.option(
    "--output", type=Path, metavar="FILE", help="Write a .csv, .xlsx or .json file instead."
)


@click.command(cls=DataCommand)
@click.argument("slug")
@_format
@_output
def moves(slug: str, form: str, output: Path | None) -> None:
    """Print every move of a season's finished hands, as CSV."""
    _write(flat.moves(find_season(slug)), Output(form, output))


@click.command(cls=DataCommand)
@click.argument("slug")
@_format
@_output
def hands(slug: str, form: str, output: Path | None) -> None:
    """Print each seat of a season's finished hands, as CSV."""
    _write(flat.hands(find_season(slug)), Output(form, output))


def _write(sheet: flat.Flat, out: Output) -> None:
    kind = out.file.suffix.lower() if out.file else f".{out.form}"
    if kind in (".csv", ".json"):
        pieces = sheet.csv(for_excel=bool(out.file)) if kind == ".csv" else _json(sheet)
        with destination(out.file) as file:
            file.writelines(pieces)
        return
    rows = list(islice(sheet.rows(), MAX_HELD_ROWS + 1))
    if len(rows) > MAX_HELD_ROWS:
        raise Refusal(f"There are more than {MAX_HELD_ROWS:,} rows. Write them as CSV or JSON.")
    out.show_rows(sheet.header, rows)


def _json(sheet: flat.Flat) -> Iterator[bytes]:
    yield b"["
    for number, row in enumerate(sheet.rows()):
        yield b",\n  " if number else b"\n  "
        yield msgspec.json.encode(dict(zip(sheet.header, row, strict=True)))
    yield b"\n]\n"
