from pathlib import Path
from uuid import UUID

import click

from league.cli.database import DataCommand
from league.cli.output import Output, prints_data
from league.seasons.queries.finding import online_table
from league.tables.queries.replay import replay as replay_hand


@click.command(cls=DataCommand)
@click.argument("table", type=click.UUID)
@click.option("--hand", type=int, help="The hand's number, from 1. Default: every finished hand.")
@click.option("--at", type=int, metavar="VERSION", help="Stop at this event, and show the state.")
@click.option("--seat", type=int, help="Show only what this seat could see. Seats count from 0.")
@prints_data
def replay(
    table: UUID, hand: int | None, at: int | None, seat: int | None, form: str, output: Path | None
) -> None:
    """Print a finished hand move by move. `season show` lists the tables."""
    state = online_table(table)
    seen, out = replay_hand(state, hand, at, seat), Output(form, output)
    if not out.for_reading:
        return out.show(
            seen, ["version", "type", "text"], ((e.version, e.type, e.text) for e in seen.events)
        )
    for event in seen.events if at is None else seen.events[-1:]:
        click.echo(f"{event.version:>5}  {event.text}")
    click.echo("\n" + "\n".join(state.game.describe(seen.state, seen.players)))
    return None
