"""Gathers what a decision needs to know beyond the season's log."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from msgspec.structs import replace

from games.errors import GameError
from league import reader
from league.errors import Refusal
from league.log.envelope import Actor
from league.members import access
from league.members.bot_accounts import bots_of
from league.members.models import Account, Player
from league.seasons.domain import commands as c
from league.seasons.domain.choices import changed_settings
from league.seasons.domain.facts import Caller, Facts, LiveTable, Person
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import SeasonState
from league.seasons.models import Season
from league.seasons.queries.ratings import rating_at, rating_history
from league.seasons.queries.reasons import reasons_in
from league.seasons.queries.team_names import team_names
from league.tables.models import Table
from league.tables.queries import loading

_ORGANISER = Caller(organiser=True)
_MIND_LIVE_TABLES = c.CallStandIns | c.Merge | c.SitOut | c.SendSubstitute
_MIND_PICK_UP_GAMES = c.Close | c.ChangeSettings | c.DeleteSeason
_COLUMNS = ("id", "merged_into_id", "name", "email", "timezone", "site", "bot", "erased")


def facts_of(season: Season) -> Facts:
    """The names and players, for whoever describes a season or decides for it."""
    rows = Player.objects.filter(league_id=season.league_id).order_by()
    people = (_person(*row) for row in rows.values_list(*_COLUMNS))
    by_id = {person.id: person for person in people}
    return Facts(
        season.name,
        season.league.name,
        _ORGANISER,
        uuid4(),
        by_id,
        reader_zone=reader.zone_if_any(),
    )


def facts_for(
    season: Season, state: SeasonState, actor: Actor, command: c.Command, seed: UUID
) -> Facts:
    in_cup = state.settings.is_cup
    idle = isinstance(command, c.ConfirmUndisputed) and not (in_cup and state.pending_ids)
    on_ladder = not state.settings.has_rounds
    if idle or (isinstance(command, c.RecordOnlineResult) and not on_ladder):
        # These commands come very often in a large season, and need no names.
        return Facts(season.name, "this league", _caller(season, actor), seed)
    facts = replace(facts_of(season), caller=_caller(season, actor), seed=seed)
    facts = replace(facts, teams=team_names(state))
    tables = Table.objects.filter(season=season.id).order_by("opened_at")
    if not state.opened and (settings := _settings_after(state, command)).is_seeded:
        history = rating_history(season.league_id, settings.played)
        facts = replace(facts, ratings={who: rating_at(history, who) for who in history})
    if isinstance(command, c.EditReason):
        facts = replace(facts, reasons=reasons_in(state))
    if in_cup or isinstance(command, _MIND_PICK_UP_GAMES if on_ladder else _MIND_LIVE_TABLES):
        live = tables.filter(status="playing").values_list("id", flat=True)
        facts = replace(facts, live=_LiveTables(live))
    if state.settings.rules_version is None and state.opened and (first := tables.first()):
        facts = replace(facts, rules_played=loading.load(first.id).opened.rules_version)
    return facts


def person_of(player: Player) -> Person:
    return _person(*(getattr(player, column) for column in _COLUMNS))


@lru_cache(maxsize=4096)
def _person(who: UUID, merged_into: UUID | None, *details: Any) -> Person:
    """Every command reads the whole roster twice, and it rarely changes."""
    person = Person(str(who), *details)
    return replace(person, merged_into=str(merged_into)) if merged_into else person


def _settings_after(state: SeasonState, command: c.Command) -> Settings:
    if isinstance(command, c.CreateSeason):
        return command.settings
    if isinstance(command, c.ChangeSettings):
        # The decider refuses bad settings, once it has checked who asks.
        with suppress(Refusal, GameError):
            return changed_settings(state.settings, command.changes)
    return state.settings


def _caller(season: Season, actor: Actor) -> Caller:
    if not actor.id:
        return _ORGANISER
    account = Account.objects.filter(id=actor.id, is_active=True).first()
    if account is None:
        return Caller(organiser=False)
    player = access.playing_as(account).filter(league=season.league_id, merged_into=None).first()
    organiser = access.organised_leagues(account).filter(id=season.league_id).exists()
    bots = bots_of(account).filter(league=season.league_id).values_list("id", flat=True)
    own = frozenset(map(str, bots if player or organiser else ()))
    return Caller(organiser, str(player.id) if player else None, own)


class _LiveTables(Mapping[UUID, LiveTable]):
    """Each is read when a decision first asks about it, since hundreds take a second to fold."""

    def __init__(self, tables: Iterable[UUID]) -> None:
        self._tables: dict[UUID, LiveTable | None] = dict.fromkeys(tables)

    def __getitem__(self, table: UUID) -> LiveTable:
        if (live := self._tables[table]) is None:
            state = loading.load(table)
            moved = frozenset(seat.player for seat in state.seats if seat.own_moves)
            live = self._tables[table] = LiveTable(state.has_people, moved, not state.gathering)
        return live

    def __iter__(self) -> Iterator[UUID]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __eq__(self, other: object) -> bool:
        """The same tables are in play, whatever has happened at them.

        A move that comes just after a decision need not undo it. One can come just after the
        commit too, since a season's lock does not stop its tables.
        """
        return isinstance(other, _LiveTables) and self._tables.keys() == other._tables.keys()
