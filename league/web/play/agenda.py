"""The tables that concern a visitor, for the home page and a ladder's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.registry import current_games
from league import clock
from league.instants import MINUTE
from league.members.access import playing_as
from league.members.models import Player
from league.seasons.models import Fixture, Season
from league.seasons.queries.fixtures import title_of_open_table
from league.tables.domain.attendance import GRACE
from league.tables.domain.state import TableState
from league.tables.domain.turn_clock import runs_out_at
from league.tables.models import Chair, Table
from league.tables.queries.access import seated_at
from league.tables.queries.hours import hours_of, is_asked_to_accept
from league.tables.queries.loading import load, openings
from league.web.play import visitors

LISTED = 12
OPEN_FOR = 12 * 60 * MINUTE
"""A casual table older than this is not advertised."""


@dataclass
class Entry:
    table: Table
    season: Season | None
    fixture: Fixture | None
    people: list[str]
    your_turn: bool
    is_rematch: bool
    sitters: set[str]

    @cached_property
    def _state(self) -> TableState:
        """Read only for a move, a fixture or a sitting, and then only once."""
        return load(self.table.id)

    @property
    def asked(self) -> bool:
        """Whether the sitting is outside the visitor's hours, and they have yet to accept it."""
        return self.table.sitting_at is not None and is_asked_to_accept(self._state, self.sitters)

    @cached_property
    def due(self) -> int | None:
        """When the visitor's move is due."""
        seat = self._state.seat_of(self.sitters) if self.your_turn else None
        return None if seat is None else runs_out_at(self._state, seat, hours_of)

    @property
    def left(self) -> int | None:
        """The milliseconds left for the visitor's move. None if no move is due on a live clock."""
        if self.due is None or self._state.pace == "correspondence":
            return None
        return max(0, self.due - clock.now())

    @property
    def waits_for_you(self) -> bool:
        """Whether other people are waiting for the visitor's move."""
        shared = self.table.kind not in Table.PRIVATE
        return self.your_turn and shared and self.table.sitting_at is None and not self.missed

    @property
    def title(self) -> str:
        return title_of_open_table(self.fixture.season_id, self.table.id) if self.fixture else ""

    @property
    def missed(self) -> bool:
        if self.table.sitting_at is not None:
            return self.table.sitting_at + GRACE < clock.now()
        return self.fixture is not None and self._state.awaits_sitting and self._state.called_off


@never_cache
@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    """Only the list of tables. The home page fetches it when told that the list has changed."""
    return render(request, "play/_agenda.html", agenda(request))


def agenda(request: HttpRequest) -> dict[str, list[Any]]:
    sitters = visitors.sitters(request)
    players = list(playing_as(request.user).filter(merged_into=None).select_related("league"))
    turn = Exists(Chair.objects.filter(table=OuterRef("id"), player__in=sitters, awaited=True))
    own = _in_play().filter(id__in=seated_at(sitters)).annotate(your_turn=turn)
    # Each kind has its own limit, so matches against bots cannot crowd out those with colleagues.
    own_tables = [
        *own.filter(kind="season").order_by("-your_turn", "sitting_at")[:LISTED],
        *own.filter(kind="casual").order_by("-your_turn", "-opened_at")[:LISTED],
        *own.filter(kind__in=Table.PRIVATE)[: LISTED // 2],
    ]
    nearby = _in_play().filter(league__in=[player.league_id for player in players])
    others = list(_open_to(sitters, nearby)[:LISTED])
    return _entries(sitters, own_tables, others) | {"leagues": [each.league for each in players]}


def gathering_on(request: HttpRequest, ladder: Season) -> dict[str, list[Entry]]:
    """For one of the league's players, every table of the ladder that waits for people."""
    sitters = visitors.sitters(request)
    waiting = _in_play().filter(season=ladder.id, gathering=True)
    own = waiting.filter(id__in=seated_at(sitters))
    return _entries(sitters, list(own), list(_open_to(sitters, waiting)))


def _in_play() -> QuerySet[Table]:
    """Leaves out tables whose game has been uninstalled, since nobody can play at them."""
    playing = Table.objects.filter(status="playing", game__in=list(current_games()))
    return playing.select_related("league")


def _open_to(sitters: set[str], tables: QuerySet[Table]) -> QuerySet[Table]:
    recent = tables.filter(kind="casual", opened_at__gt=clock.now() - OPEN_FOR)
    return recent.exclude(id__in=seated_at(sitters))


def _entries(
    sitters: set[str], own: Sequence[Table], others: Sequence[Table]
) -> dict[str, list[Any]]:
    listed = [*own, *others]
    ids = [table.id for table in listed]
    fixtures = Fixture.objects.in_bulk(ids)
    seasons = Season.objects.in_bulk({each.season for each in listed if each.season})
    people = _people(ids, sitters)
    gathering = openings([table.id for table in listed if table.gathering])
    rematches = {table for table, opened in gathering.items() if opened.rematch_of}

    def entry(table: Table) -> Entry:
        your_turn = getattr(table, "your_turn", False)
        season, fixture = seasons.get(table.season), fixtures.get(table.id)
        rematch = table.id in rematches
        return Entry(table, season, fixture, people[table.id], your_turn, rematch, sitters)

    return {"own": [entry(table) for table in own], "open": [entry(table) for table in others]}


def _people(tables: list[UUID], but: set[str]) -> dict[UUID, list[str]]:
    chairs = Chair.objects.filter(table__in=tables).exclude(player__in=but).order_by("id")
    names = dict(Player.objects.filter(id__in=chairs.values("player")).values_list("id", "name"))
    people: dict[UUID, list[str]] = defaultdict(list)
    for table, player in chairs.values_list("table", "player"):
        if player in names:
            people[table].append(names[player])
    return people
