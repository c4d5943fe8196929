from pathlib import Path
from typing import IO, Any, Literal
from uuid import UUID

import click

from league.cli.database import DataGroup
from league.cli.inputs import FILE, content_of
from league.cli.orders import read_order, takes_an_order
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
from league.members.models import Player
from league.members.players import Directory
from league.seasons import corrections
from league.seasons import results as reports
from league.seasons.attention import finals_warnings
from league.seasons.creation import find_season
from league.seasons.evolution import load
from league.seasons.fixtures import RESULT_COLUMNS, result_lines, season_results
from league.seasons.importing import import_results
from league.seasons.models import Season
from league.seasons.settings import parse_number
from league.seasons.times import parse_moment
from league.sheets import read_results
from league.words import counted

slug_argument = click.argument("slug")
match_argument = click.argument("match", type=click.UUID)
by_option = click.option("--by", metavar="NAME", help="The player who says so; else the organiser.")
date_option = click.option("--date", metavar="WHEN", help="When it was played.")
reason_option = click.option("--reason", required=True, help="Kept in the season's history.")


@click.group(cls=DataGroup)
def results() -> None:
    """Report, import and correct results."""


@results.command("list")
@slug_argument
@prints_data
def list_(slug: str, form: str, output: Path | None) -> None:
    """Print every result. As CSV or xlsx, those that count, ready to import."""
    rows, out = season_results(find_season(slug)), Output(form, output)
    if out.for_reading:
        print_table(
            ["id", "round", "label", "played_at", "status", "result"],
            ((e.id, e.round, e.label, e.played_at, e.status, e.in_full) for e in rows),
        )
    else:
        out.show(rows, RESULT_COLUMNS, result_lines(rows))


@results.command()
@slug_argument
@takes_an_order
@click.option(
    "--table", type=click.UUID, help="Or a waiting result's id. Default: their oldest open table."
)
@by_option
@date_option
def report(slug: str, table: UUID | None, by: str | None, date: str | None, **order: Any) -> None:
    """Report a match played in person, and print its id.

    NAMES run from first to last, with = between those who tie: Ann Bo=Cy Di
    """
    season = find_season(slug)
    try:
        placings = read_order(Directory(season.league), **order)
    except NotFound as error:
        raise NotFound(f"{error} `corner-office season enter {slug} NAME` adds one.") from None
    result = reports.report(
        season,
        OPERATOR,
        placings,
        by=_player(season, by),
        table=table,
        played_at=_moment(season, date),
    )
    click.echo(result.id)
    _tell(season, result.id)


@results.command()
@slug_argument
@match_argument
@by_option
def confirm(slug: str, match: UUID, by: str | None) -> None:
    """Confirm a reported result, so that it counts."""
    season = find_season(slug)
    reports.confirm(season, OPERATOR, match, _player(season, by))
    _tell(season, match)


@results.command()
@slug_argument
@match_argument
@reason_option
@by_option
def dispute(slug: str, match: UUID, reason: str, by: str | None) -> None:
    """Keep a reported result from counting."""
    season = find_season(slug)
    reports.dispute(season, OPERATOR, match, reason, _player(season, by))
    _tell(season, match)


@results.command()
@slug_argument
@match_argument
@takes_an_order
@reason_option
@date_option
def correct(slug: str, match: UUID, reason: str, date: str | None, **order: Any) -> None:
    """Replace a result's order and scores, its date, or both."""
    season = find_season(slug)
    placings = read_order(Directory(season.league), **order)
    scored = any(each.score for each in reports.find_result(season, match).placings)
    corrections.correct(season, OPERATOR, match, placings, reason, _moment(season, date))
    _tell(season, match)
    if scored and placings and not any(each.score for each in placings):
        warn(["The old scores went with the old order. Give --scores to have some."])


@results.command()
@slug_argument
@match_argument
@reason_option
def void(slug: str, match: UUID, reason: str) -> None:
    """Strike out a result, or cancel an open table."""
    corrections.void(season := find_season(slug), OPERATOR, match, reason)
    _tell(season, match)


@results.command()
@slug_argument
@click.argument("name", metavar="PLAYER")
@click.option("--points", required=True, help="Negative for a penalty.")
@reason_option
@click.option("--date", metavar="WHEN", help="From when it counts; by default now.")
def adjust(slug: str, name: str, points: str, reason: str, date: str | None) -> None:
    """Give a player a bonus or a penalty."""
    season = find_season(slug)
    player = Directory(season.league).find(name)
    corrections.adjust(
        season, OPERATOR, player, parse_number(points), reason, _moment(season, date)
    )
    say(f"Gave {player.name} {points} points.")
    warn(finals_warnings(season))


@results.command("import")
@slug_argument
@click.argument("file", type=FILE)
@click.option("--add-players", is_flag=True, help="Enter every name that is not in the season.")
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and store nothing.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2026.")
@format_option
def import_(
    slug: str, file: IO[bytes], date_order: Literal["dmy", "mdy"] | None, form: str, **flags: bool
) -> None:
    """Import results from CSV or xlsx; - reads standard input."""
    season = find_season(slug)
    with progress_bar("Importing"):
        matches = read_results(content_of(file), date_order=date_order)
        outcome = import_results(season, OPERATOR, matches, **flags)
    if flags["dry_run"]:
        Output(form, None).show_rows(["row", "match", "date", "result"], outcome.preview())
    warn([*outcome.warnings, *finals_warnings(season)])
    say(
        f"{'Would add' if flags['dry_run'] else 'Added'} "
        f"{counted(len(outcome.added), 'match', 'matches')} and "
        f"{counted(len(outcome.new_players), 'player')}; {outcome.already_there:,} already there."
    )


def _player(season: Season, name: str | None) -> Player | None:
    return None if name is None else Directory(season.league).find(name)


def _moment(season: Season, text: str | None) -> int | None:
    return None if text is None else parse_moment(text, load(season.id).settings.zone)


def _tell(season: Season, match: UUID) -> None:
    (row,) = season_results(season, [reports.find_result(season, match)])
    say(f"{row.status.capitalize()}: {row.in_full or 'the table is cancelled'}")
    warn(finals_warnings(season))
