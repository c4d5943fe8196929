"""Creating a season, changing its settings, and showing it."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any, get_args

import click

from league import clock
from league.cli.database import DataCommand
from league.cli.giving import season_command
from league.cli.inputs import FILE, game_options, installed_games, reads_a_file, roster_in
from league.cli.output import F, Output, format_option, prints_data, say, warn
from league.errors import Refusal
from league.log.envelope import OPERATOR
from league.members.leagues import DEFAULT_LEAGUE, league_or_new
from league.scoring import TIEBREAKS
from league.seasons import creation
from league.seasons.domain import commands as c
from league.seasons.domain.formats.field import Field
from league.seasons.domain.planning import describe_plan
from league.seasons.domain.settings import RESULTS_ONLY, Pace, Pairing, Play, Seeding
from league.seasons.facts import facts_of
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries.attention import needs_attention
from league.seasons.queries.bracket import bracket_rounds
from league.seasons.queries.finding import find_season
from league.seasons.queries.fixtures import RoundRow, how_played, match_length, round_rows
from league.seasons.queries.history import season_history
from league.seasons.resolver import Resolver
from league.seasons.service import Receipt, execute, preview
from league.typed.moments import readable

starts_option = click.option(
    "--starts", metavar="WHEN", help="When round 1 opens, such as '2027-03-01 12:30'."
)
name_option = click.option("--name", default="", help="The name that pages show.")


def takes_settings(command: F) -> F:
    option = click.option
    for each in reversed(
        [
            option(
                "--activity",
                metavar="NAME",
                help="What a results-only season plays, such as Chess. Each has its own ratings.",
            ),
            option(
                "--side-size",
                type=int,
                metavar="2",
                help="Players on a side. 2 is doubles. Default: 1.",
            ),
            option(
                "--table-size",
                type=int,
                metavar="K",
                help="Players at a table, or sides in doubles. Default: 4 players, or 2 sides.",
            ),
            option(
                "--rounds",
                type=int,
                metavar="R",
                help="Default: until everybody has met. A Swiss needs a number.",
            ),
            option("--cycles", type=int, help="How often everybody meets everybody."),
            option(
                "--fewest-rounds/--no-fewest-rounds",
                default=None,
                help="Use as few rounds as possible, even if some pairs then meet more often.",
            ),
            option(
                "--pairing",
                type=click.Choice(get_args(Pairing)),
                help="The format. Both kinds of knockout are cups.",
            ),
            option(
                "--seeding",
                type=click.Choice(get_args(Seeding)),
                help="How entrants are seeded. Default: rating.",
            ),
            option(
                "--third-place/--no-third-place",
                default=None,
                help="Play a match for third place, in a cup at tables of 2.",
            ),
            option("--finals", type=int, metavar="N", help="The top N go on to finals."),
            option(
                "--divisions",
                type=int,
                metavar="N",
                help="How many. Each has its own tables and standings.",
            ),
            option(
                "--promote",
                type=int,
                metavar="K",
                help="How many go up from each division, and how many down. Default: 1.",
            ),
            option("--sign-up-until", metavar="WHEN", help="Members enter themselves until then."),
            option(
                "--capacity",
                type=int,
                metavar="N",
                help="The number of places. Later sign-ups join a waiting list. 0 is no limit.",
            ),
            option(
                "--repeat/--no-repeat",
                default=None,
                help="Close the season when all is played, and open the next for sign-up.",
            ),
            option(
                "--play",
                type=click.Choice(get_args(Play)),
                help="Default: online, but in-person for a ladder or results-only.",
            ),
            option("--by-site/--no-by-site", default=None, help="Keep each table within a site."),
            option("--pace", type=click.Choice(get_args(Pace)), help="Default: live."),
            option(
                "--preferred-time",
                metavar="12:30",
                help="When to book sittings, in the players' local time: a time, lunch or any.",
            ),
            option("--move-seconds", type=int, help="The time for a live move. Default: 30."),
            option(
                "--move-hours",
                type=int,
                help="Working hours for a move by correspondence. Default: 8.",
            ),
            option("--every", metavar="7d", help="The time between rounds."),
            option("--deadline", metavar="3d", help="A round's length. Default: until the next."),
            option(
                "--confirm-after", metavar="2d", help="An undisputed report counts after this long."
            ),
            option("--timezone", metavar="ZONE", help="Default: the league's."),
            option(
                "--points",
                metavar="10,8,6",
                help="Points for 1st, 2nd and so on. Default: 0 to 100, by opponents beaten.",
            ),
            option(
                "--outcome-points", metavar="3,1,0", help="Points for a win, a draw and a loss."
            ),
            option("--lowest-wins/--highest-wins", default=None, help="Which score is the better."),
            option("--tiebreaks", metavar="A,B", help=f"Any of {', '.join(TIEBREAKS)}."),
            option("--rank-by", type=click.Choice(["total", "average"])),
            option("--min-played", type=int, metavar="N", help="Matches needed to qualify."),
            option(
                "--drop-worst", type=int, metavar="N", help="Drop each player's N worst results."
            ),
            option(
                "--option",
                "options",
                multiple=True,
                metavar="NAME=VALUE",
                help="One of the game's own options.",
            ),
            option(
                "--seed",
                type=int,
                help="The random number for the seating and any draw by lot, never for the cards.",
            ),
        ]
    ):
        command = each(command)
    return command


def _chosen(flags: dict[str, Any]) -> dict[str, Any]:
    chosen = {name: value for name, value in flags.items() if value not in (None, ())}
    if "options" in chosen:
        chosen["options"] = game_options(chosen["options"])
    return chosen


@click.command(cls=DataCommand)
@click.argument("slug")
@click.option("--game", required=True, help=f"One of {installed_games(RESULTS_ONLY)}.")
@click.option("--league", "league_slug", default=DEFAULT_LEAGUE, show_default=True)
@click.option("--public", is_flag=True, help="Let anybody see the league.")
@click.option("--roster", type=FILE, help="CSV, xlsx or a list of names; - reads standard input.")
@reads_a_file
@name_option
@starts_option
@takes_settings
@click.option("--dry-run", is_flag=True, help="Print the plan, and store nothing.")
@format_option
def create(
    slug: str,
    league_slug: str,
    public: bool,
    roster: IO[bytes] | None,
    sheet: str | None,
    encoding: str | None,
    name: str,
    starts: str | None,
    dry_run: bool,
    form: str,
    **flags: Any,
) -> None:
    """Create a season and plan its rounds. Without --starts it is a draft."""
    league = league_or_new(league_slug, flags["timezone"])
    exposed = public and not league.public and not league._state.adding
    league.public = league.public or public
    rows = roster_in(roster, sheet, encoding)
    command = creation.from_choices(league, _chosen(flags), rows, starts)
    season = creation.new_season(league, slug, name)
    receipt = (preview if dry_run else execute)(season, OPERATOR, command)
    if dry_run:
        planned = round_rows(receipt.state, names=receipt.facts.all_names())
        _print_rounds(Output(form, None), {"rounds": planned}, planned)
    _announce("Would create" if dry_run else "Created", season, receipt)
    if exposed:
        warn([f"--public opens the whole league {league.slug}, its other seasons included."])


@click.command("next", cls=DataCommand)
@click.argument("slug")
@click.argument("new_slug")
@name_option
@starts_option
def next_(slug: str, new_slug: str, name: str, starts: str | None) -> None:
    """Create the next season, with the same settings and players, promoted and relegated."""
    before = find_season(slug)
    season = creation.new_season(before.league, new_slug, name)
    _announce("Created", season, execute(season, OPERATOR, creation.following(before, starts)))


@season_command("set")
@starts_option
@takes_settings
def set_(resolve: Resolver, starts: str | None, **flags: Any) -> c.ChangeSettings:
    """Change a season's settings, or its start."""
    if not (changes := _chosen(flags)) and not starts:
        raise Refusal("Name something to change; --help lists the settings.")
    return resolve.settings(changes, starts)


@season_command()
def delete(resolve: Resolver) -> c.DeleteSeason:
    """Hide a season that has no result, and free its short name."""
    return c.DeleteSeason()


@click.command("list", cls=DataCommand)
@prints_data
def list_(form: str, output: Path | None) -> None:
    """Print every season."""
    columns = ("slug", "name", "league", "game", "status", "activity")
    rows = Season.objects.values_list(
        "slug", "name", "league__slug", "summary__game", "summary__status", "summary__activity"
    )
    Output(form, output).show_rows(columns, rows)


@click.command(cls=DataCommand)
@click.argument("slug")
@prints_data
def show(slug: str, form: str, output: Path | None) -> None:
    """Print the fixtures, and whatever needs the organiser."""
    season = find_season(slug)
    state, facts, notes = load(season.id), facts_of(season), needs_attention(season)
    fixtures, mix = round_rows(state), Field(state, facts).quality()
    value = {
        "season": season.slug,
        "status": state.status,
        "settings": state.settings,
        "repeats": mix and mix.repeats,
        "unmet_pairs": mix and mix.unmet_pairs,
        "signing_up": state.signing_up,
        "waiting": [facts.name(who) for who in state.waiting],
        "needs_attention": notes,
        "rounds": fixtures,
    }
    _print_rounds(Output(form, output), value, fixtures)
    status = "a draft" if state.status == "draft" else state.status
    say(f"{season.name} is {status}. {describe_plan(state, facts, clock.now())}")
    if state.waiting and not state.opened:
        say(f"Waiting for a place: {facts.names(state.waiting)}.")
    warn(notes)


@click.command(cls=DataCommand)
@click.argument("slug")
@prints_data
def bracket(slug: str, form: str, output: Path | None) -> None:
    """Print the matches of a cup or of the finals, those still to come included."""
    season = find_season(slug)
    if not (rounds := bracket_rounds(load(season.id))):
        raise Refusal(
            f"{season.name} has no bracket. Only a cup, or a season with finals, has one."
        )
    rows = [
        (each.number, each.name, match.table, match.status, ", ".join(map(str, match.seats)))
        for each in sorted(rounds, key=lambda each: each.number)
        for match in each.matches
    ]
    Output(form, output).show(
        {"rounds": rounds}, ["round", "name", "table", "status", "players"], rows
    )


@click.command(cls=DataCommand)
@click.argument("slug")
@prints_data
def history(slug: str, form: str, output: Path | None) -> None:
    """Print who changed what, when and why."""
    changes = list(season_history(find_season(slug)))
    Output(form, output).show_structs(changes, "version", "time", "who", "what", "why")


def _announce(verb: str, season: Season, receipt: Receipt) -> None:
    state = receipt.state
    say(f"{verb} {season.slug} in the league {season.league.slug}. {receipt.plan}")
    say(how_played(state.settings))
    if length := match_length(state.settings):
        say(length)
    if not (state.entrants or state.signing_up):
        say(f"`corner-office season enter {season.slug} NAME…` enters players.")
    if (starts_at := state.starts_at(1)) is not None:
        say(f"Round 1 opens on {readable(starts_at, state.settings.zone)}, if `serve` is running.")
    elif state.status == "draft":
        say(f"It is a draft: `corner-office season start {season.slug}` opens round 1.")
    warn(receipt.warnings)


def _print_rounds(out: Output, value: object, fixtures: Sequence[RoundRow]) -> None:
    rows: list[Sequence[object]] = []
    for each in fixtures:
        named = out.for_reading and each.stage != "league"
        start = each.number, each.name if named else each.stage, each.starts_at
        for table in each.tables:
            who = table.result.order if table.result and out.for_reading else ""
            rows.append((*start, table.number, table.status, who or table.who, table.id))
        for status, names in (("bye", each.byes), ("absent", each.absent)):
            if names:
                rows.append((*start, None, status, ", ".join(names), None))
        if not each.seated:
            rows.append((*start, None, "awaits results", None, None))
    out.show(value, ["round", "stage", "starts_at", "table", "status", "players", "id"], rows)
