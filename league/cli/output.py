"""Data goes to standard output, or to a file; progress and remarks go to standard error."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO, Any, NamedTuple, TypeVar

import click
import msgspec
from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from league.errors import Refusal
from league.sheets import write_csv, write_xlsx

F = TypeVar("F", bound=Callable[..., Any])
Rows = Iterable[Sequence[object]]

_SUFFIXES = (".csv", ".xlsx", ".json")


format_option = click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"]), default="table"
)


def prints_data(command: F) -> F:
    """Adds `--format` and `--output`, which reach the command as `form` and `output`."""
    command = click.option(
        "--output", type=Path, metavar="FILE", help="Write a .csv, .xlsx or .json file instead."
    )(command)
    return format_option(command)


class Output(NamedTuple):
    form: str
    file: Path | None

    @property
    def for_reading(self) -> bool:
        return self.form == "table" and self.file is None

    def show(self, value: object, header: Sequence[str], rows: Rows) -> None:
        """Print `value` as JSON, or the rows as CSV or as a table."""
        if self.for_reading:
            return print_table(header, rows)
        kind = self.file.suffix.lower() if self.file else f".{self.form}"
        if kind not in _SUFFIXES:
            raise Refusal(f"The output file's name must end in {', '.join(_SUFFIXES)}.")
        if kind == ".json":
            content = msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"
        elif kind == ".xlsx":
            content = write_xlsx(header, list(rows), self.file.stem if self.file else "")
        else:
            # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
            content = write_csv(header, list(rows)).encode("utf-8-sig" if self.file else "utf-8")
        with destination(self.file) as file:
            file.write(content)
        return None

    def show_rows(self, header: Sequence[str], rows: Rows) -> None:
        rows = list(rows)
        self.show([dict(zip(header, row, strict=True)) for row in rows], header, rows)

    def show_structs(self, items: Sequence[object], *columns: str) -> None:
        self.show(items, columns, ([getattr(item, name) for name in columns] for item in items))


def print_table(header: Sequence[str], rows: Rows) -> None:
    rows = list(rows)
    columns = [
        Column(
            name.replace("_", " ").capitalize(),
            justify="right" if any(isinstance(row[i], int | float) for row in rows) else "left",
            overflow="fold",
            # Ids are there to be copied, so they are never broken across lines.
            min_width=36 if name == "id" else None,
        )
        for i, name in enumerate(header)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)


def say(message: str) -> None:
    click.echo(message, err=True)


def warn(messages: Iterable[object]) -> None:
    for message in messages:
        say(f"Note: {message}")


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    console = Console(stderr=True)
    columns = (
        TextColumn(label, markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    with Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def destination(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that appears whole or not at all."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    elif not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.")
    else:
        path = path.resolve()  # A link is followed, not replaced.
        try:
            handle, name = mkstemp(dir=path.parent, prefix=f".{path.name}.")
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
        draft = Path(name)
        try:
            # Closed on every way out, since Windows neither moves nor deletes an open file.
            with os.fdopen(handle, "wb") as file:
                yield file
                # Sync before renaming, or a power cut could replace a good file with an empty one.
                file.flush()
                os.fsync(handle)
            draft.replace(path)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            raise Refusal(f"There is no room for {path}, so it was not written.") from None
        finally:
            draft.unlink(missing_ok=True)
