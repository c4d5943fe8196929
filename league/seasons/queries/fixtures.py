"""A season's rounds and tables, with names, as people see them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec

from league.members.models import League
from league.members.players import names_in
from league.seasons.domain.planning import HOW_PLAYED
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import Fixture, SeasonState
from league.seasons.domain.titles import round_title, table_title
from league.seasons.domain.wording import side_in_words, table_in_words
from league.seasons.loading import load
from league.seasons.queries.results import ResultRow, result_row
from league.tables.domain.estimate import estimate_length
from league.tables.domain.state import TableState
from league.typed.moments import iso


class TableRow(msgspec.Struct, frozen=True):
    id: str
    number: int
    players: Sequence[str]
    status: str
    """scheduled, playing, reported, disputed, finished or void."""
    deadline: str | None
    result: ResultRow | None
    sides: Sequence[Sequence[str]]
    """The players grouped by side. Outside doubles, each is a side."""
    division: int | None = None

    @property
    def lineup(self) -> list[str]:
        return [side_in_words(side) for side in self.sides]

    @property
    def who(self) -> str:
        return table_in_words(self.sides)


class RoundRow(msgspec.Struct, frozen=True):
    number: int
    name: str
    stage: str
    starts_at: str | None
    deadline: str | None
    opened: bool
    seated: bool
    tables: Sequence[TableRow]
    byes: Sequence[str]
    absent: Sequence[str]


def round_rows(
    state: SeasonState, only: int | None = None, names: Mapping[str, str] | None = None
) -> list[RoundRow]:
    """The season's rounds. A preview passes `names`, since its new players are not yet saved."""
    names, zone = names or names_in(state.league), state.settings.zone
    return [
        RoundRow(
            number=number,
            name=round_title(state, number),
            stage=_stage(state, number),
            starts_at=iso(state.starts_at(number), zone),
            deadline=iso(state.deadline(number), zone),
            opened=state.is_open(number),
            seated=state.round(number).seated,
            tables=[table_row(state, fixture, names) for fixture in state.fixtures(number)],
            byes=[names[who] for who in state.round(number).byes],
            absent=[names[who] for who in state.sitting_out(number)],
        )
        for number in (range(1, len(state.rounds) + 1) if only is None else [only])
    ]


def _stage(state: SeasonState, number: int) -> str:
    stage = state.round(number).stage
    return "cup" if state.settings.is_cup and stage == "league" else stage


def table_status(state: SeasonState, fixture: Fixture) -> str:
    if result := state.results.get(fixture.id):
        return "finished" if result.status == "counted" else result.status
    if state.closed or state.deleted:
        return "void"
    return "playing" if state.is_open(fixture.round) else "scheduled"


def table_row(state: SeasonState, fixture: Fixture, names: Mapping[str, str]) -> TableRow:
    result = state.results.get(fixture.id)
    players = [names[state.sitter(fixture.round, player)] for player in fixture.players]
    return TableRow(
        id=str(fixture.id),
        number=fixture.number,
        players=players,
        sides=state.sides_at(players),
        division=state.division_at(fixture.players),
        status=table_status(state, fixture),
        deadline=iso(state.deadline(fixture.round, fixture.number), state.settings.zone),
        result=result_row(state, result, names) if result else None,
    )


def how_played(settings: Settings) -> str:
    """A sentence or two on how a new season will be played."""
    size, where = settings.side_size, HOW_PLAYED[settings.play]
    if size == 1:
        return where
    if not settings.has_rounds:
        return f"It is played in sides of {size}, and anybody may partner anybody. {where}"
    return (
        f"Each team is a side of {size}, and a table seats {settings.table_size} sides: "
        f"{settings.table_size * size} players. {where}"
    )


def match_length(settings: Settings) -> str:
    """How long an online match takes, in a sentence."""
    if settings.play == "in-person":
        return ""
    if settings.missing_game:
        return settings.missing_game
    timing = settings.pace, settings.move_seconds, settings.move_hours
    players = settings.table_size * settings.side_size
    return estimate_length(settings.rules, settings.options, players, *timing)


def zone_of(table: TableState) -> ZoneInfo:
    if table.opened.season:
        return load(UUID(table.opened.season)).settings.zone
    return ZoneInfo(League.objects.get(id=table.opened.league).timezone)


@lru_cache(maxsize=4096)
def title_of_open_table(season: UUID, table: UUID) -> str:
    """Such as `Round 2, table 3` or `Final`. It cannot change once the round has opened."""
    state = load(season)
    return table_title(state, state.find_fixture(table))
