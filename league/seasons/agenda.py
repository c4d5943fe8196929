"""What lies ahead of one person, across their seasons."""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from league.log.models import Event
from league.members.players import names_in
from league.seasons.events import SubstituteSent
from league.seasons.evolution import load
from league.seasons.fixtures import ResultRow, TableRow, result_row, table_row
from league.seasons.models import Entry, Result, Season
from league.seasons.state import SeasonState, Slot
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


def next_fixtures(players: Collection[str]) -> list[NextFixture]:
    """In each dated season, the players' open tables that lack a result, and their next one."""
    found = []
    for season in _seasons_of(players):
        state = load(season.id)
        slots = _unplayed(state, players)
        if not slots:
            continue
        sitters = [state.sitter(slot.round, who) for slot in slots for who in slot.players]
        names = names_in(season.league_id, sitters)
        booked = sittings([slot.id for slot in slots])
        found += [
            NextFixture(
                season,
                state,
                slot.round,
                starts_at,
                table_row(state, slot, names, None),
                booked.get(str(slot.id)),
            )
            for slot in slots
            if (starts_at := state.starts_at(slot.round)) is not None
        ]
    return sorted(found, key=lambda fixture: fixture.sitting_at or fixture.starts_at)


def results_to_confirm(players: Collection[str]) -> list[Unconfirmed]:
    """The results of the players' matches that somebody else has reported, oldest first."""
    theirs = _holding("placings_json", players)
    results = Result.objects.filter(theirs, status=Result.Status.REPORTED)
    results = results.exclude(reporter__in=list(players)).select_related("season")
    seasons = {result.season for result in results}
    states = {season: load(season.id) for season in seasons}
    names = {season: names_in(season.league_id) for season in seasons}
    return [
        Unconfirmed(
            result.season,
            result_row(states[result.season], result, names[result.season]),
            names[result.season][str(result.reporter)],
        )
        for result in results
    ]


def sittings(tables: Collection[UUID | str]) -> dict[str, int]:
    """By table id, the booked start of each live sitting that has yet to begin."""
    waiting = Table.objects.filter(id__in=tables, status="playing")
    return {str(table): at for table, at in waiting.values_list("id", "sitting_at") if at}


def sits_at(state: SeasonState, slot: Slot, players: Collection[str]) -> bool:
    """Whether one of the players is expected at the table, as an entrant or as a substitute."""
    return any(
        state.sitter(slot.round, who) in players and not state.excused(slot.round, who)
        for who in slot.players
    )


def _seasons_of(players: Collection[str]) -> list[Season]:
    """A substitute has no entry, so only the log knows which seasons expect them."""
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


def _unplayed(state: SeasonState, players: Collection[str]) -> list[Slot]:
    slots = []
    for number, seating in enumerate(state.rounds, start=1):
        own = [
            slot
            for table, seated in enumerate(seating.tables, start=1)
            if any(state.sitter(number, who) in players for who in seated)
            and sits_at(state, slot := state.slot(number, table), players)
        ]
        slots += own
        if own and not state.is_open(number):
            break
    played = Result.objects.filter(id__in=[slot.id for slot in slots]).values_list("id", flat=True)
    done = set(played)
    return [slot for slot in slots if slot.id not in done]
