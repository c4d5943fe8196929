"""Sends a command to a season, and prints the receipt."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from league.cli.database import DataCommand
from league.cli.output import say, warn
from league.log.envelope import OPERATOR
from league.seasons.domain.commands import Command
from league.seasons.queries.finding import find_season
from league.seasons.resolver import Resolver
from league.seasons.service import Receipt, execute


def tell(receipt: Receipt) -> None:
    say(receipt.text)
    warn(receipt.warnings)


def season_command(
    name: str | None = None, show: Callable[[Receipt], None] = tell
) -> Callable[[Callable[..., Command]], click.Command]:
    """Adds the argument SLUG. The function gets that season's resolver, and returns a command."""

    def decorate(build: Callable[..., Command]) -> click.Command:
        @wraps(build)
        def run(slug: str, **options: Any) -> None:
            season = find_season(slug)
            show(execute(season, OPERATOR, build(Resolver(season), **options)))

        return click.command(name, cls=DataCommand)(click.argument("slug")(run))

    return decorate
