from pathlib import Path

import click
from msgspec.structs import asdict

from league.cli.database import DataCommand
from league.cli.output import Output, print_table, prints_data, warn
from league.members.leagues import DEFAULT_LEAGUE, find_league
from league.seasons.domain.explaining import ranking_rules
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries import standings as tables
from league.seasons.queries import teams
from league.seasons.queries.awards import season_awards
from league.seasons.queries.finding import find_season
from league.seasons.queries.honours import roll_of_honour
from league.seasons.queries.ratings import choose_activity, rating_table
from league.seasons.resolver import Resolver

_AS_A_SPORT = {
    "played": "played",
    "wins": "won",
    "draws": "drawn",
    "losses": "lost",
    "score_for": "for",
    "score_against": "against",
    "score_difference": "difference",
}


@click.command(cls=DataCommand)
@click.argument("slug")
@click.option("--as-of", metavar="WHEN", help="Count only the matches played by this date or time.")
@click.option("--teams", "by_team", is_flag=True, help="Rank teams, by their mean points a match.")
@click.option("--rules", is_flag=True, help="Say how players are ranked instead.")
@prints_data
def standings(
    slug: str, as_of: str | None, by_team: bool, form: str, output: Path | None, rules: bool = False
) -> None:
    """Print a season's ranking."""
    season, out = find_season(slug), Output(form, output)
    until, state = Resolver(season).as_of(as_of), load(season.id)
    if rules:
        told = ranking_rules(state.settings)
        lines = [(part, text) for part, texts in asdict(told).items() for text in texts]
        return out.show(told, ["about", "rule"], lines)
    if by_team:
        return _print_teams(season, until, out)
    rows, columns = tables.standings(season, until), tables.columns_of(state)
    if not out.for_reading:
        return out.show_structs(rows, *columns)
    headings = {"division": "division"} if state.divisions else {}
    headings |= {"rank": "rank", "player": "player"} | ({"team": "team"} if state.teams else {})
    headings |= _AS_A_SPORT if state.settings.shows_outcomes else {}
    headings |= {name: name for name in columns if name not in headings}
    if not state.shows_scores:
        headings = {name: title for name, title in headings.items() if "score" not in name}
    headings |= {"going": "going"} if state.divisions else {}
    if state.settings.is_cup:
        del headings["points"], headings["decided_by"]
    if reach := tables.on_reach(state, rows):
        headings["in_reach"] = "in reach"
    print_table(
        [*headings.values(), "form", "note"],
        ([*(getattr(row, name) for name in headings), row.recent, _note(row)] for row in rows),
    )
    return warn(filter(None, [reach, tables.advice(season)]))


def _note(row: tables.Row) -> str:
    return "; ".join(filter(None, [row.note, row.tiebreak]))


def _print_teams(season: Season, as_of: int | None, out: Output) -> None:
    rows = teams.team_standings(season, as_of)
    if out.for_reading:
        print_table(
            [*teams.COLUMNS, "members"],
            ((r.rank, r.team, r.played, r.points, ", ".join(map(str, r.members))) for r in rows),
        )
    else:
        out.show_structs(rows, *teams.COLUMNS)
    if not rows:
        warn([f"Nobody is in a team. See `corner-office season team {season.slug} --help`."])


@click.command(cls=DataCommand)
@click.option("--league", "slug", default=DEFAULT_LEAGUE, show_default=True)
@click.option("--game", help="Needed only if the league plays several games or activities.")
@click.option("--activity", metavar="NAME", help="An activity, such as Chess, instead of a game.")
@prints_data
def ratings(
    slug: str, game: str | None, activity: str | None, form: str, output: Path | None
) -> None:
    """Print a league's ratings for one game or activity, across its seasons."""
    league = find_league(slug)
    rows = rating_table(league, choose_activity(league, game, activity))
    Output(form, output).show_structs(rows, "player", "rating", "played", "best")


@click.command(cls=DataCommand)
@click.option("--league", "slug", default=DEFAULT_LEAGUE, show_default=True)
@prints_data
def honours(slug: str, form: str, output: Path | None) -> None:
    """Print a league's roll of honour."""
    roll = roll_of_honour(find_league(slug))
    Output(form, output).show(
        [{"season": each.season.slug, "champions": each.champions} for each in roll],
        ["season", "champion"],
        ((each.season.slug, name) for each in roll for name in each.champions),
    )


@click.command(cls=DataCommand)
@click.argument("slug")
@prints_data
def awards(slug: str, form: str, output: Path | None) -> None:
    """Print a closed season's awards."""
    season = find_season(slug)
    rows = season_awards(season)
    lines = ((row.title, name, row.detail) for row in rows for name in row.players)
    Output(form, output).show(rows, ["award", "player", "detail"], lines)
    if not load(season.id).closed:
        warn([f"{season} has its awards once it closes."])
