"""A new season: its names, which live outside the log, and the command that creates it."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Any

from django.utils.text import slugify
from msgspec.structs import replace

from league import clock, reader
from league.errors import Refusal
from league.members.access import barred_players
from league.members.leagues import clean_slug, title_of
from league.members.models import League
from league.members.players import players_for
from league.seasons.domain import succession
from league.seasons.domain.choices import new_settings
from league.seasons.domain.commands import CreateSeason, Enter
from league.seasons.domain.facts import Facts
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import SeasonState
from league.seasons.facts import facts_of, person_of
from league.seasons.loading import load
from league.seasons.models import Season
from league.seasons.queries.team_names import team_names
from league.sheets import RosterRow
from league.typed.moments import parse_moment
from league.typed.names import clean_name

_LONGEST_SLUG = 50
_NUMBERED = re.compile(r"(.{1,80}), season ([0-9]{1,9})")


def new_season(league: League, slug: str = "", name: str = "") -> Season:
    """An unsaved season. If its name or its short name is left out, it is made from the other."""
    if not slug:
        slug = _free_slug(league, clean_name(name))
    elif _is_taken(clean_slug(slug, "season")):
        raise Refusal(
            f"There is already a season {slug!r}. Choose another short name.", "taken", "slug"
        )
    return Season(league=league, slug=slug, name=clean_name(name or title_of(slug)))


def rename(season: Season, name: str) -> None:
    season.name = clean_name(name)
    season.save(update_fields=["name"])


def numbered_after(season: Season) -> Season:
    """An unsaved next season: `Darts, season 2` after `Darts`, and then `Darts, season 3`."""
    found = _NUMBERED.fullmatch(season.name)
    stem, last = (found[1], int(found[2])) if found else (season.name[:80].rstrip(), 1)
    names = (f"{stem}, season {number}" for number in count(last + 1))
    return new_season(season.league, name=next(n for n in names if not _has(season.league, n)))


def from_choices(
    league: League, chosen: Mapping[str, Any], roster: Sequence[RosterRow], starts: str | None
) -> CreateSeason:
    chosen = {"timezone": league.timezone, **chosen}
    settings = new_settings(chosen, has_roster=bool(roster), now=clock.now())
    entry = entering(league, roster)
    starts_at = _start(starts, settings)
    return CreateSeason(
        str(league.id), settings, entry.people, starts_at, entry.teams, entry.divisions
    )


def entering(league: League, roster: Sequence[RosterRow], team: str = "") -> Enter:
    """The command that enters a roster. `team` is for the rows that give none."""
    people = [person_of(player) for player in players_for(league, roster)]
    rows = {each.id: row for each, row in zip(people, roster, strict=True)}
    teams = {who: row.team or team for who, row in rows.items() if row.team or team}
    return Enter(people, teams, {who: row.division for who, row in rows.items() if row.division})


def following(season: Season, starts: str | None) -> CreateSeason:
    state = load(season.id)
    return succession.following(state, _facts(season, state), _start(starts, state.settings))


def repeating(season: Season) -> CreateSeason:
    state = load(season.id)
    return succession.repeating(state, _facts(season, state), clock.now())


def _facts(season: Season, state: SeasonState) -> Facts:
    barred = barred_players().filter(league=season.league_id).values_list("id", flat=True)
    return replace(facts_of(season), teams=team_names(state), barred=frozenset(map(str, barred)))


def _start(text: str | None, settings: Settings) -> int | None:
    return parse_moment(text, reader.zone(settings.zone), clock.now()) if text else None


def _has(league: League, name: str) -> bool:
    return Season.objects.filter(league_id=league.id, name__iexact=name).exists()


def _free_slug(league: League, name: str) -> str:
    """A short name made from `name`, with a suffix if any league already uses it."""
    if _has(league, name):
        raise Refusal(f"{league} already has a season called {name}.", "taken", "name")
    stem, own = slugify(name).strip("_-") or "season", f"-{league.slug[:20]}"
    endings = chain(["", own], (f"{own}-{number}" for number in count(2)))
    slugs = (stem[: _LONGEST_SLUG - len(ending)] + ending for ending in endings)
    return next(slug for slug in slugs if not _is_taken(slug))


def _is_taken(slug: str) -> bool:
    return Season.objects.filter(slug__iexact=slug).exists()
