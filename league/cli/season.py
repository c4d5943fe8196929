"""The `season` command, put together from its parts."""

import click

from league.cli import season_field, season_running, season_setup
from league.cli.database import DataGroup

season = DataGroup(
    "season",
    [
        command
        for part in (season_setup, season_running, season_field)
        for command in vars(part).values()
        if isinstance(command, click.Command)
    ],
    help="Create, run and inspect seasons.",
)
