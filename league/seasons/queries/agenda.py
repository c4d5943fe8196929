"""What lies ahead of one person, across their seasons."""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from league.log.models import Event
from league.members.players import names_in
from league.seasons.domain.events import SubstituteSent
from league.seasons.domain.sides import reporters
from league.seasons.domain.state import Fixture, SeasonState
from league.seasons.domain.titles import stage_title
from league.seasons.loading import load
from league.seasons.models import Entry, Result, Season
from league.seasons.queries.fixtures import TableRow, table_row
from league.seasons.queries.results import ResultRow, result_row
from league.tables.models import Table


class NextFixture(NamedTuple):
    season: Season
    state: SeasonState
    round: int
    starts_at: int
    table: TableRow
    sitting_at: int | None


class Unconfirmed(NamedTuple):
    season: Season
    result: ResultRow
    reporter: str
    stage: str


def next_fixtures(players: Collection[str]) -> list[NextFixture]:
    """In each dated season, the players' open tables that lack a result, and their next one."""
    found = []
    for season in _seasons_of(players):
        state = load(season.id)
        fixtures = _unplayed(state, players)
        if not fixtures:
            continue
        sitters = [
            state.sitter(fixture.round, who) for fixture in fixtures for who in fixture.players
        ]
        names = names_in(season.league_id, sitters)
        booked = sittings([fixture.id for fixture in fixtures])
        found += [
            NextFixture(
                season,
                state,
                fixture.round,
                starts_at,
                table_row(state, fixture, names),
                booked.get(str(fixture.id)),
            )
            for fixture in fixtures
            if (starts_at := state.starts_at(fixture.round)) is not None
        ]
    return sorted(found, key=lambda each: each.sitting_at or each.starts_at)


def results_to_settle(players: Collection[str]) -> list[Unconfirmed]:
    """The players' results that are disputed, or that somebody else has reported, oldest first."""
    waiting = Result.objects.filter(status__in=("reported", "disputed"))
    found = []
    for season in Season.objects.filter(
        id__in=waiting.filter(_holding("placings_json", players)).values("season")
    ):
        state, names = load(season.id), names_in(season.league_id)
        for result in state.pending():
            reporter = state.known_as(result.reporter or "")
            theirs = any(who in players for who in state.people_in(result.placings))
            own = any(who in players for who in reporters(state, result))
            if theirs and (result.status == "disputed" or not own):
                row = result_row(state, result, names)
                stage = stage_title(state, result.id) if result.round else ""
                found.append((result.played_at, Unconfirmed(season, row, names[reporter], stage)))
    return [each for _, each in sorted(found, key=lambda pair: pair[0])]


def sittings(tables: Collection[UUID | str]) -> dict[str, int]:
    """By table id, the booked start of each live sitting that has yet to begin."""
    waiting = Table.objects.filter(id__in=tables, status="playing")
    return {str(table): at for table, at in waiting.values_list("id", "sitting_at") if at}


def sits_at(state: SeasonState, fixture: Fixture, players: Collection[str]) -> bool:
    """Whether one of the players is expected at the table, as an entrant or as a substitute."""
    return any(who in players for who in state.expected_at(fixture))


def _seasons_of(players: Collection[str]) -> list[Season]:
    """The players' seasons that are scheduled or under way.

    A substitute has no `Entry` row, so the log is searched too.
    """
    ids = [UUID(player) for player in players]
    live = Season.objects.filter(
        league__players__in=ids, summary__status__in=("scheduled", "running", "paused")
    )
    entered = Entry.objects.filter(player__in=ids).values("season")
    sent = Event.objects.filter(
        _holding("data", players), stream__in=live.values("id"), type=SubstituteSent.type_name()
    )
    return list(live.filter(Q(id__in=entered) | Q(id__in=sent.values("stream"))).distinct())


def _holding(column: str, players: Collection[str]) -> Q:
    return reduce(or_, (Q(**{f"{column}__contains": who}) for who in players), Q(pk__in=[]))


def _unplayed(state: SeasonState, players: Collection[str]) -> list[Fixture]:
    found = []
    for number in range(1, len(state.rounds) + 1):
        own = [each for each in state.fixtures(number) if sits_at(state, each, players)]
        found += own
        if own and not state.is_open(number):
            break
    return [each for each in found if each.id not in state.results]
