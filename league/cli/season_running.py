"""Starting, playing, pausing and closing a season."""

from contextlib import nullcontext

import click
from django.conf import settings

from league.cli.database import DataCommand
from league.cli.output import progress_bar, say
from league.log.envelope import OPERATOR
from league.members.players import names_in
from league.seasons import autoplay, closing, rounds
from league.seasons.creation import find_season
from league.seasons.evolution import load
from league.seasons.models import Season
from league.seasons.times import parse_moment, readable
from league.work.broker import workers_listening
from league.work.embedded import embedded_celery

slug_argument = click.argument("slug")


@click.command(cls=DataCommand)
@slug_argument
def start(slug: str) -> None:
    """Open round 1 now."""
    rounds.start(season := find_season(slug), OPERATOR)
    _tell_times(season, 1)


@click.command("open", cls=DataCommand)
@slug_argument
def open_(slug: str) -> None:
    """Open the next round now, ahead of its time."""
    season = find_season(slug)
    _tell_times(season, rounds.open_next_round(season, OPERATOR))


@click.command(cls=DataCommand)
@slug_argument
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


@click.command(cls=DataCommand)
@slug_argument
@click.option("--round", "number", type=int, required=True)
@click.option("--table", type=int, help="Its number in the round; else the whole round.")
@click.option("--until", metavar="WHEN", required=True)
def postpone(slug: str, number: int, table: int | None, until: str) -> None:
    """Move a round's start or, once it is open, its deadline; or one table's deadline."""
    season = find_season(slug)
    rounds.postpone(
        season, OPERATOR, number, parse_moment(until, load(season.id).settings.zone), table
    )
    _tell_times(season, number, table)


@click.command(cls=DataCommand)
@slug_argument
def pause(slug: str) -> None:
    """Stop rounds from opening and deadlines from passing."""
    rounds.pause(find_season(slug), OPERATOR)
    say(f"Paused {slug}.")


@click.command(cls=DataCommand)
@slug_argument
def resume(slug: str) -> None:
    """Carry on after a pause."""
    rounds.resume(season := find_season(slug), OPERATOR)
    say(f"Resumed {slug}.")
    if number := load(season.id).next_round:
        _tell_times(season, number)


@click.command(cls=DataCommand)
@slug_argument
@click.option("--play-off", is_flag=True, help="Open a table for those level at the top instead.")
@click.option("--early", is_flag=True, help="Drop whatever has not been played.")
def close(slug: str, play_off: bool, early: bool) -> None:
    """Declare the champion."""
    season = find_season(slug)
    if play_off:
        closing.call_play_off(season, OPERATOR)
        return say("The play-off is open. Close the season again once it has a result.")
    closing.close(season, OPERATOR, early=early)
    names = names_in(season.league_id)
    champions = [names[player] for player in load(season.id).champions or ()]
    title = "Joint champions" if len(champions) > 1 else "Champion"
    return click.echo(f"{title} of {season.name}: {', '.join(champions) or 'nobody'}")


def _tell_times(season: Season, number: int, table: int | None = None) -> None:
    state = load(season.id)
    start, end = state.starts_at(number), state.deadline(number, table)
    if start is not None and end is not None:
        what = f"Round {number}" + (f", table {table}," if table else "")
        zone = state.settings.zone
        since = "is open" if state.is_open(number) else f"runs from {readable(start, zone)}"
        say(f"{what} {since} until {readable(end, zone)}.")
