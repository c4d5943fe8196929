from pathlib import Path

import click

from league import pairing
from league.cli.output import Output, prints_data, say
from league.pairing.request import check_field


@click.command()
@click.option("--players", type=int, required=True)
@click.option("--table-size", type=int, required=True)
@click.option("--rounds", type=int, help="Without it, as few as let everybody meet everybody.")
@click.option("--cycles", type=int, default=1, help="How often everybody meets everybody.")
@click.option("--seed", type=int, default=0)
@prints_data
def schedule(
    players: int,
    table_size: int,
    rounds: int | None,
    cycles: int,
    seed: int,
    form: str,
    output: Path | None,
) -> None:
    """Print a seating plan for numbered players. Needs no database."""
    check_field(players)
    field = tuple(range(1, players + 1))
    request = pairing.Request(field, table_size, rounds=rounds, cycles=cycles, seed=seed)
    plan = pairing.round_robin(request)
    quality = pairing.assess(request, plan)
    seats = max(len(table) for each in plan for table in each.tables)
    Output(form, output).show(
        {
            "rounds": [each.tables for each in plan],
            "repeats": quality.repeats,
            "unmet_pairs": quality.unmet_pairs,
            "byes": [each.byes for each in plan],
            "forced_repeats": quality.forced_repeats,
            "forced_unmet_pairs": quality.forced_unmet,
            "summary": quality.summary,
        },
        ["round", "table", *(f"seat_{seat + 1}" for seat in range(seats))],
        (
            [number, label, *table, *[None] * (seats - len(table))]
            for number, each in enumerate(plan, start=1)
            for label, table in [*enumerate(each.tables, 1), *(("bye", (p,)) for p in each.byes)]
        ),
    )
    say(quality.summary)
