"""Changing who plays a season, and with whom."""

from typing import IO

import click

from league.cli.database import DataCommand
from league.cli.inputs import FILE, content_of
from league.cli.output import say, warn
from league.errors import Refusal
from league.log.envelope import OPERATOR
from league.members.players import Directory, players_for
from league.seasons import entries
from league.seasons.attention import seating_warnings
from league.seasons.creation import find_season
from league.seasons.evolution import load
from league.seasons.models import Season
from league.seasons.planning import describe_plan
from league.sheets import RosterRow, read_roster

slug_argument = click.argument("slug")
player_argument = click.argument("name", metavar="PLAYER")
pair_argument = click.argument("names", nargs=2, metavar="PLAYER PLAYER")
round_option = click.option("--round", "number", type=int, required=True)


@click.command(cls=DataCommand)
@slug_argument
@click.argument("names", nargs=-1)
@click.option("--roster", type=FILE, help="Enter everybody in this file.")
@click.option("--bot", default="", help="Enter NAMES as bots of this kind.")
def enter(slug: str, names: tuple[str, ...], roster: IO[bytes] | None, bot: str) -> None:
    """Enter players, early or late, or take back some who withdrew."""
    season = find_season(slug)
    rows = read_roster(content_of(roster)) if roster else []
    rows += [RosterRow(name, "", "", "", bot, row) for row, name in enumerate(names, start=1)]
    if not rows:
        raise Refusal("Name the players to enter, or give --roster.")
    doubts = entries.lookalikes(season.league, players := players_for(season.league, rows))
    entries.enter(season, OPERATOR, players)
    _tell(season, "Entered.")
    warn(doubts)


@click.command(cls=DataCommand)
@slug_argument
@player_argument
def withdraw(slug: str, name: str) -> None:
    """Take a player out of the rounds to come. Their results stay."""
    season = find_season(slug)
    entries.withdraw(season, OPERATOR, player := Directory(season.league).find(name))
    _tell(season, f"{player.name} has withdrawn.")


@click.command("sit-out", cls=DataCommand)
@slug_argument
@player_argument
@round_option
@click.option("--substitute", metavar="NAME", help="Who plays in their place.")
@click.option("--cancel", is_flag=True, help="They will play after all.")
def sit_out(slug: str, name: str, number: int, substitute: str | None, cancel: bool) -> None:
    """Note that a player will miss a round, which is then no forfeit."""
    season = find_season(slug)
    directory = Directory(season.league)
    player = directory.find(name)
    if cancel:
        entries.cancel_absence(season, OPERATOR, player, number)
    elif substitute:
        other = directory.get(substitute) or directory.add(substitute)
        entries.send_substitute(season, OPERATOR, player, number, other)
    else:
        entries.sit_out(season, OPERATOR, player, number)
    _tell(season, "Noted.")


@click.command(cls=DataCommand)
@slug_argument
@pair_argument
@round_option
def swap(slug: str, names: tuple[str, str], number: int) -> None:
    """Exchange two players' seats in a round that has not opened."""
    season = find_season(slug)
    entries.swap(season, OPERATOR, number, *map(Directory(season.league).find, names))
    _tell(season, "Swapped.")


@click.command("keep-apart", cls=DataCommand)
@slug_argument
@pair_argument
@click.option("--cancel", is_flag=True, help="Let them meet again.")
def keep_apart(slug: str, names: tuple[str, str], cancel: bool) -> None:
    """Never seat two players at one table before the finals."""
    season = find_season(slug)
    one, other = map(Directory(season.league).find, names)
    entries.keep_apart(season, OPERATOR, one, other, apart=not cancel)
    _tell(season, "Re-seated.")


@click.command(cls=DataCommand)
@slug_argument
def reseat(slug: str) -> None:
    """Plan the unopened rounds again, after a correction or a change of sites."""
    entries.plan_again(season := find_season(slug), OPERATOR)
    _tell(season, "Re-seated.")


def _tell(season: Season, what: str) -> None:
    say(f"{what} {describe_plan(state := load(season.id))}")
    warn(seating_warnings(state))
