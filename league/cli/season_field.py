"""Changing who plays a season, and with whom."""

from typing import IO

import click

from league.cli.giving import season_command
from league.cli.inputs import FILE, reads_a_file, roster_in
from league.seasons.domain import commands as c
from league.seasons.resolver import Resolver
from league.sheets import RosterRow

player_argument = click.argument("name", metavar="PLAYER")
pair_argument = click.argument("names", nargs=2, metavar="PLAYER PLAYER")
round_option = click.option("--round", "number", type=int, required=True)


@season_command()
@click.argument("names", nargs=-1)
@click.option("--roster", type=FILE, help="Enter everybody in this file.")
@click.option("--bot", default="", help="Enter NAMES as bots of this kind.")
@click.option("--team", default="", metavar="NAME", help="Their team. In doubles, their side.")
@reads_a_file
def enter(
    resolve: Resolver,
    names: list[str],
    roster: IO[bytes] | None,
    bot: str,
    team: str,
    **how: str | None,
) -> c.Enter:
    """Enter players, early or late, or take back some who withdrew."""
    rows = roster_in(roster, **how)
    rows += [RosterRow(name, "", "", "", bot, row) for row, name in enumerate(names, start=1)]
    return resolve.entries(rows, team)


@season_command()
@player_argument
@click.option(
    "--replacement", metavar="NAME", help="In doubles, who takes their place on the side."
)
def withdraw(resolve: Resolver, name: str, replacement: str | None) -> c.Withdraw:
    """Take a player out of the rounds to come. Their results stay."""
    other = None if replacement is None else resolve.person(replacement, add=True)
    return c.Withdraw(resolve.player(name), other)


@season_command()
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@click.option(
    "--team", "title", required=True, metavar="NAME", help='The team\'s name, or "" for none.'
)
def team(resolve: Resolver, names: list[str], title: str) -> c.SetTeam:
    """Put players in a team, for this season."""
    return c.SetTeam([resolve.player(name) for name in names], title)


@season_command()
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--division", "number", type=int, required=True, help="1 is the highest.")
def division(resolve: Resolver, names: list[str], number: int) -> c.SetDivision:
    """Move players who have not begun to another division."""
    return c.SetDivision([resolve.player(name) for name in names], number)


@season_command("sit-out")
@player_argument
@round_option
@click.option("--substitute", metavar="NAME", help="Who plays in their place.")
@click.option("--cancel", is_flag=True, help="They will play after all.")
def sit_out(resolve: Resolver, name: str, number: int, substitute: str, cancel: bool) -> c.Command:
    """Note that a player will miss a round, so that they do not forfeit."""
    player = resolve.player(name)
    if cancel:
        return c.CancelAbsence(player, number)
    if substitute:
        return c.SendSubstitute(player, number, resolve.person(substitute, add=True))
    return c.SitOut(player, number)


@season_command()
@pair_argument
@round_option
def swap(resolve: Resolver, names: tuple[str, str], number: int) -> c.Swap:
    """Exchange two players' seats in a round that has not opened."""
    return c.Swap(number, *map(resolve.player, names))


@season_command("keep-apart")
@pair_argument
@click.option("--cancel", is_flag=True, help="Let them meet again.")
def keep_apart(resolve: Resolver, names: tuple[str, str], cancel: bool) -> c.KeepApart:
    """Never seat two players at one table before the finals."""
    one, other = map(resolve.player, names)
    return c.KeepApart(one, other, apart=not cancel)


@season_command()
def reseat(resolve: Resolver) -> c.Reseat:
    """Plan the unopened rounds again, after a correction or a change of sites."""
    return c.Reseat()
