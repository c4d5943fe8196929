from pathlib import Path
from typing import IO, Any
from uuid import UUID

import click

from league.cli.database import DataCommand, DataGroup
from league.cli.giving import season_command, tell
from league.cli.inputs import FILE, content_of, reads_a_file, tell_reading
from league.cli.orders import order_of, takes_an_order
from league.cli.output import (
    Output,
    format_option,
    print_table,
    prints_data,
    progress_bar,
    say,
    warn,
)
from league.errors import NotFound
from league.log.envelope import OPERATOR
from league.seasons.domain import commands as c
from league.seasons.domain.wording import side_by_side
from league.seasons.loading import load
from league.seasons.queries.finding import find_season
from league.seasons.queries.results import ResultRow, result_rows
from league.seasons.queries.results_file import COLUMNS, result_lines
from league.seasons.resolver import Resolver
from league.seasons.service import Receipt, execute, preview
from league.typed.numbers import parse_number

match_argument = click.argument("match", type=click.UUID)
version_argument = click.argument("version", type=click.IntRange(1, 2**31))
by_option = click.option("--by", metavar="NAME", help="Act as this player. Default: the organiser.")
date_option = click.option("--date", metavar="WHEN", help="When it was played.")
reason_option = click.option("--reason", required=True, help="Kept in the season's history.")


@click.command("list", cls=DataCommand)
@click.argument("slug")
@prints_data
def list_(slug: str, form: str, output: Path | None) -> None:
    """Print every result. As CSV or xlsx, those that count, ready to import."""
    state, out = load(find_season(slug).id), Output(form, output)
    rows = result_rows(state)
    if out.for_reading:
        print_table(
            ["id", "round", "label", "played_at", "status", "result", "points", "note"],
            map(_for_reading, rows),
        )
    else:
        out.show(rows, COLUMNS, result_lines(state))


def _for_reading(row: ResultRow) -> tuple[object, ...]:
    named = row.round if row.title == f"Round {row.round}" else row.title
    earned = (each.points for each in side_by_side(row.places))
    points = ", ".join(f"{round(each, 2):.12g}" for each in earned if each is not None)
    result = row.status, row.in_full, points, " ".join(row.remarks)
    return row.id, named, row.label, row.played_at, *result


def _print_id(receipt: Receipt) -> None:
    click.echo(receipt.match)
    tell(receipt)


@season_command(show=_print_id)
@takes_an_order
@click.option(
    "--table",
    type=click.UUID,
    help="The id of the table, or of an unconfirmed result to replace. "
    "Default: these players' oldest open table.",
)
@click.option(
    "--another",
    is_flag=True,
    help="Report this as another match between the same players. "
    "To replace an unconfirmed result instead, give --table ID.",
)
@by_option
@date_option
def report(
    resolve: Resolver, table: UUID | None, another: bool, by: str, date: str, **order: Any
) -> c.Report:
    """Report a match played in person, and print its id.

    NAMES run from first to last, with = between those who tie: Ann Bo=Cy Di

    In doubles, + joins partners: Ann+Bo Cy+Di
    """
    try:
        placings = order_of(resolve, **order)
    except NotFound as error:
        raise NotFound(f"{error} `corner-office season enter` adds a player.") from None
    return c.Report(
        placings, table, resolve.moment_if_any(date), another, resolve.player_if_any(by)
    )


@season_command()
@match_argument
@by_option
def confirm(resolve: Resolver, match: UUID, by: str | None) -> c.Confirm:
    """Confirm a reported result, so that it counts."""
    return c.Confirm(match, resolve.player_if_any(by))


@season_command()
@match_argument
@reason_option
@by_option
def dispute(resolve: Resolver, match: UUID, reason: str, by: str | None) -> c.Dispute:
    """Keep a reported result from counting."""
    return c.Dispute(match, reason, resolve.player_if_any(by))


@season_command()
@match_argument
@takes_an_order
@reason_option
@date_option
def correct(resolve: Resolver, match: UUID, reason: str, date: str, **order: Any) -> c.Correct:
    """Replace a result's order and scores, its date, or both."""
    return c.Correct(match, order_of(resolve, **order), reason, resolve.moment_if_any(date))


@season_command()
@match_argument
@reason_option
def void(resolve: Resolver, match: UUID, reason: str) -> c.Void:
    """Strike out a result, or cancel an open table."""
    return c.Void(match, reason)


@season_command()
@click.argument("name", metavar="PLAYER")
@click.option("--points", required=True, help="Negative for a penalty.")
@reason_option
@click.option("--date", metavar="WHEN", help="When it starts to count. Default: now.")
def adjust(resolve: Resolver, name: str, points: str, reason: str, date: str) -> c.Adjust:
    """Give a player a bonus or a penalty."""
    return c.Adjust(resolve.player(name), parse_number(points), reason, resolve.moment_if_any(date))


@season_command("take-back")
@version_argument
@reason_option
def take_back(resolve: Resolver, version: int, reason: str) -> c.TakeBack:
    """Cancel a bonus or a penalty. `season history` gives its VERSION."""
    return c.TakeBack(version, reason)


@season_command("edit-reason")
@version_argument
@reason_option
def edit_reason(resolve: Resolver, version: int, reason: str) -> c.EditReason:
    """Replace the reason that was given for a change. `season history` gives its VERSION."""
    return c.EditReason(version, reason)


@click.command("import", cls=DataCommand)
@click.argument("slug")
@click.argument("file", type=FILE)
@click.option("--add-players", is_flag=True, help="Enter every name that is not in the season.")
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and store nothing.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2026.")
@reads_a_file
@format_option
def import_(slug: str, file: IO[bytes], dry_run: bool, form: str, **options: Any) -> None:
    """Import results from CSV or xlsx; - reads standard input."""
    season = find_season(slug)
    with progress_bar("Reading"):
        command = Resolver(season).results(content_of(file), **options)
    tell_reading(command.reading)
    with progress_bar("Checking" if dry_run else "Importing") as progress:
        if dry_run:
            receipt = preview(season, OPERATOR, command)
        else:
            receipt = execute(season, OPERATOR, command, progress=progress)
    if dry_run:
        Output(form, None).show_rows(["row", "match", "date", "result"], receipt.imported.preview())
    warn(receipt.warnings)
    say(f"Would add {receipt.imported}" if dry_run else receipt.text)


results = DataGroup(
    "results",
    [list_, report, confirm, dispute, correct, void, adjust, take_back, edit_reason, import_],
    help="Report, import and correct results.",
)
