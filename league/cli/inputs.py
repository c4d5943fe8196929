"""Arguments that several commands share."""

from collections.abc import Sequence
from typing import IO

import click

from games.registry import current_games
from league.cli.output import F, say, warn
from league.errors import Refusal
from league.sheets import MAX_BYTES, RosterRow
from league.sheets.reading import Reading
from league.sheets.roster import open_roster

FILE = click.File("rb")
"""A file to read, or - for standard input."""


def content_of(file: IO[bytes]) -> bytes:
    """At most one byte beyond the limit, which is enough for a reader to refuse it."""
    return file.read(MAX_BYTES + 1)


def reads_a_file(command: F) -> F:
    """Adds `--sheet` and `--encoding`."""
    command = click.option(
        "--encoding",
        metavar="NAME",
        help="A text file's encoding, such as windows-1251. Unicode and Windows-1252 are detected.",
    )(command)
    return click.option("--sheet", metavar="NAME", help="The workbook's sheet to read.")(command)


def tell_reading(reading: Reading) -> None:
    for sentence in reading.sentences():
        say(sentence)


def roster_in(file: IO[bytes] | None, sheet: str | None, encoding: str | None) -> list[RosterRow]:
    """Reads the roster, and prints how it was understood."""
    if file is None:
        if sheet or encoding:
            raise click.UsageError("--sheet and --encoding go with --roster.")
        return []
    rows, reading = open_roster(content_of(file), sheet=sheet, encoding=encoding)
    tell_reading(reading)
    warn(reading.warnings)
    return rows


def comma_list(text: str) -> list[str]:
    """Splits at commas only, so that an item may contain spaces."""
    return [part.strip() for part in text.split(",")] if text.strip() else []


def installed_games(*others: str) -> str:
    """The games' names, for a command's help."""
    return ", ".join([*current_games(), *others])


def game_options(pairs: Sequence[str]) -> dict[str, str]:
    options = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"Write an option as NAME=VALUE, such as hands=1, not {pair!r}.")
        options[name.strip().replace("-", "_")] = value.strip()
    return options
