from pathlib import Path
from uuid import UUID

import click

from league.cli.database import DataCommand, DataGroup
from league.cli.output import Output, prints_data, say, warn
from league.log.envelope import OPERATOR
from league.members import notes, players
from league.members.leagues import DEFAULT_LEAGUE, find_league
from league.members.models import Player
from league.members.tokens import issue_api_token
from league.seasons import people
from league.seasons.queries.careers import Career, career_of
from league.seasons.queries.finding import find_season
from league.seasons.queries.records import player_record
from league.words import counted

_RIVALRY = ("opponent", "ahead", "level", "behind")

in_league = click.option("--league", default=DEFAULT_LEAGUE, show_default=True)


def find_player(league: str, name: str) -> Player:
    return players.Directory(find_league(league)).find(name)


@click.command(cls=DataCommand)
@click.argument("name", metavar="PLAYER")
@in_league
def token(name: str, league: str) -> None:
    """Print a new API token for a player."""
    click.echo(issue_api_token(find_player(league, name)))


@click.group(cls=DataGroup)
def player() -> None:
    """List, inspect, rename, merge and erase players."""


@player.command("list")
@in_league
@prints_data
def list_(league: str, form: str, output: Path | None) -> None:
    """Print a league's players, as a roster."""
    current = find_league(league).players.filter(merged_into=None, erased=False)
    lines = map(players.roster_line, current.select_related("account"))
    Output(form, output).show_rows(players.ROSTER_COLUMNS, list(lines))


@player.command()
@click.argument("name")
@click.option("--season", "slug", help="Trace their points in this season to their matches.")
@in_league
@click.option("--head-to-head", is_flag=True, help="List opponents instead of matches.")
@prints_data
def show(
    name: str, slug: str | None, league: str, head_to_head: bool, form: str, output: Path | None
) -> None:
    """Print a person's seasons, titles and ratings, or their matches in one season."""
    out = Output(form, output)
    if slug is None:
        return _show_career(career_of(find_player(league, name)), head_to_head, out)
    season = find_season(slug)
    record = player_record(season, players.Directory(season.league).find(name))
    if head_to_head:
        return out.show_structs(record.head_to_head, *_RIVALRY)
    out.show(
        record,
        ["round", "played_at", "place", "of", "points", "rating", "note", "id", "title"],
        (
            (e.round, e.played_at, e.place, e.of, e.points, e.rating, e.note, e.match, e.title)
            for e in record.lines
        ),
    )
    standing = record.reached or f"{record.points:g} points"
    return say(f"{record.player}: rank {record.rank}, {standing}, winning streak {record.streak}.")


def _show_career(career: Career, head_to_head: bool, out: Output) -> None:
    if head_to_head:
        return out.show_structs(career.rivals, *_RIVALRY)
    out.show(
        career,
        ["season", "status", "division", "rank", "of", "points", "honours"],
        (
            (e.season, e.status, e.division, e.rank, e.of, e.points, e.honours)
            for e in career.seasons
        ),
    )
    titles, wins = counted(career.titles, "title"), counted(career.wins, "win")
    say(f"{career.player}: {titles}, and {wins} in {counted(career.played, 'match', 'matches')}.")
    for each in career.ratings:
        say(f"{each.title} rating: {each.rating}, at best {each.best}.")
    if fixture := career.next_fixture:
        when = f"open until {fixture.deadline}" if fixture.open else fixture.starts_at
        say(f"Next: {fixture.name}, {fixture.title}, {when}.")
    return None


@player.command()
@click.argument("name")
@click.argument("new_name")
@in_league
def rename(name: str, new_name: str, league: str) -> None:
    """Change a player's name everywhere, past replays included."""
    players.rename(renamed := find_player(league, name), new_name)
    say(f"{name} is now {renamed.name}.")


@player.command()
@click.argument("duplicate")
@click.argument("into")
@in_league
def merge(duplicate: str, into: str, league: str) -> None:
    """Make two records one person. INTO keeps its name."""
    kept = find_player(league, into)
    warnings = people.merge(OPERATOR, find_player(league, duplicate), kept)
    say(f"Merged {duplicate} into {kept.name}.")
    warn(warnings)


@player.command()
@click.argument("name")
@in_league
@click.confirmation_option(prompt="Erasing cannot be undone. Go on?")
def erase(name: str, league: str) -> None:
    """Remove a person's name, details and account for good."""
    pseudonym, warnings, to_check = people.erase(OPERATOR, find_player(league, name))
    say(f"Erased. Their results stay, under {pseudonym}.")
    warn(warnings)
    if to_check:
        say("These may still name them. Settle each with `player edit-reason ID TEXT` or `--keep`:")
        for note in to_check:
            say(f"{note.id}  {note.text}")


@player.command()
@in_league
@prints_data
def reasons(league: str, form: str, output: Path | None) -> None:
    """List the reasons that may name somebody who was erased."""
    rows = [(str(note.id), note.text) for note in notes.notes_to_check(find_league(league))]
    Output(form, output).show_rows(("id", "text"), rows)


@player.command("edit-reason")
@click.argument("note", metavar="ID", type=click.UUID)
@click.argument("text", required=False)
@click.option("--keep", is_flag=True, help="Keep the reason as it is: it is not about them.")
@in_league
def edit_reason(note: UUID, text: str | None, keep: bool, league: str) -> None:
    """Reword a reason that may name somebody who was erased."""
    if keep == (text is not None):
        raise click.UsageError("Give either the new TEXT or --keep.")
    say(f"It reads: {notes.settle_note(find_league(league), note, text).text}")
