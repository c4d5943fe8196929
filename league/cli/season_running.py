"""Starting, playing, pausing and closing a season."""

from contextlib import nullcontext

import click
from django.conf import settings

from league.cli.database import DataCommand
from league.cli.giving import season_command, tell
from league.cli.output import progress_bar, say, warn
from league.log.envelope import OPERATOR
from league.seasons import autoplay
from league.seasons.domain import commands as c
from league.seasons.domain.standing import title_of
from league.seasons.models import Season
from league.seasons.queries.finding import find_season
from league.seasons.resolver import Resolver
from league.seasons.service import Receipt
from league.work.broker import workers_listening
from league.work.embedded import embedded_celery


@season_command()
def start(resolve: Resolver) -> c.OpenRound:
    """Open round 1 now."""
    return c.OpenRound(1)


@season_command("open")
def open_(resolve: Resolver) -> c.OpenRound:
    """Open the next round now, ahead of its time."""
    return c.OpenRound()


@click.command(cls=DataCommand)
@click.argument("slug")
@click.option("--stand-in", is_flag=True, help="Play for people who have accounts too.")
def play(slug: str, stand_in: bool) -> None:
    """Play all that is left now, with a bot in every seat."""
    season = find_season(slug)
    autoplay.check_playable(season, stand_in)
    play_with_progress([season])
    say(f"Every table of {slug} has been played. See `corner-office standings {slug}`.")


def play_with_progress(seasons: list[Season]) -> None:
    alone = not workers_listening()
    if alone and settings.REDIS_URL:
        say("No worker answers on Redis, so this command runs one of its own.")
    with embedded_celery() if alone else nullcontext():
        for season in seasons:
            with progress_bar(f"Playing {season.slug}") as progress:
                for done, total in autoplay.play_out(season, OPERATOR):
                    progress(done, total)


@season_command()
@click.option("--round", "number", type=int, required=True)
@click.option("--table", type=int, help="A table's number in the round. Default: the whole round.")
@click.option("--until", metavar="WHEN", required=True)
def postpone(resolve: Resolver, number: int, table: int | None, until: str) -> c.Postpone:
    """Move a round's start or, once it is open, its deadline; or one table's deadline."""
    return c.Postpone(number, resolve.moment(until), table)


@season_command()
def pause(resolve: Resolver) -> c.Pause:
    """Stop rounds from opening and deadlines from passing."""
    return c.Pause()


@season_command()
def resume(resolve: Resolver) -> c.Resume:
    """Carry on after a pause."""
    return c.Resume()


def _print_champions(receipt: Receipt) -> None:
    if receipt.state.champions is None:
        return tell(receipt)
    names = [receipt.facts.name(player) for player in receipt.state.champions]
    title = title_of(receipt.state, receipt.state.champions)
    click.echo(f"{title} of {receipt.facts.season}: {', '.join(names) or 'nobody'}")
    return warn(receipt.warnings)


@season_command(show=_print_champions)
@click.option(
    "--play-off",
    is_flag=True,
    help="Instead of closing, open a play-off for those level at the top.",
)
@click.option("--early", is_flag=True, help="Drop whatever has not been played.")
def close(resolve: Resolver, play_off: bool, early: bool) -> c.Command:
    """Declare the champion."""
    return c.CallPlayOff() if play_off else c.Close(early)


@season_command("play-off")
def play_off(resolve: Resolver) -> c.CallPlayOff:
    """Open a table for players who are level: for a place in the finals, or at the top."""
    return c.CallPlayOff()
