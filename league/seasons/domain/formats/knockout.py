"""Finals and play-offs, after a league stage of any format."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple
from uuid import UUID

from msgspec.structs import replace

from league import pairing
from league.errors import Refusal
from league.scoring import Standing
from league.scoring.matches import FORFEITED, Positions
from league.seasons.domain.events import Seating, Stage
from league.seasons.domain.formats.cups.draw import knockout_name
from league.seasons.domain.formats.field import Field
from league.seasons.domain.formats.leads import (
    leads_at,
    leads_in,
    leads_resting,
    rows_of_leads,
    with_partners,
)
from league.seasons.domain.formats.protocol import Format
from league.seasons.domain.matches import EXCUSED, for_standings
from league.seasons.domain.settings import Settings
from league.seasons.domain.state import Result, SeasonState

Merit = tuple[int, ...]
"""Lower is better, and equal is level."""


class Tie(NamedTuple):
    """Players who are level, where only some of them can go on."""

    through: tuple[str, ...]
    out: tuple[str, ...]
    settled_by: Literal["order of entry", "league position", "seeding"]


class Qualifiers(NamedTuple):
    players: list[str]
    """Best seed first."""
    ties: list[Tie]


class _Round(NamedTuple):
    stage: Stage
    matches: Sequence[UUID]
    byes: Sequence[str]


class Knockout:
    def __init__(self, league: Format) -> None:
        self.league = league
        self.plays_cycles = league.plays_cycles

    def check(self, settings: Settings) -> None:
        self.league.check(settings)
        if settings.finals and not 2 <= settings.finals <= 1000:
            message = f"Finals are for the top 2 to 1,000 players, not {settings.finals}."
            raise Refusal(message, "bad-setting", "finals")

    def seat(self, state: SeasonState, field: Field) -> list[Seating]:
        opened = state.rounds[: len(state.opened)]
        enough = len(state.leads(state.field)) > 1
        in_league = enough and all(each.stage == "league" for each in opened)
        rounds = self.league.seat(state, field) if in_league else []
        return rounds + self._finals(state, field, ready=not rounds and state.all_settled)

    def round_name(self, state: SeasonState, number: int, table: int | None = None) -> str:
        stage = state.round(number).stage
        if stage == "league":
            return self.league.round_name(state, number, table)
        if stage != "final":
            return stage.capitalize()
        sides = self.finalists(state)[number]
        if state.settings.table_size == 2:
            sides = 1 << (sides - 1).bit_length()
        return knockout_name(_rounds_needed(state.settings, sides) - 1, sides)

    def finalists(self, state: SeasonState) -> dict[int, int]:
        """By round of the finals, how many sides are in it, or will be."""
        settings, found = state.settings, {}
        sides = min(settings.finals, len(state.leads(state.field)))
        for number, seating in enumerate(state.rounds, start=1):
            if seating.stage == "final":
                if seating.seated:
                    sides = len(leads_in(state, seating))
                found[number] = sides = max(sides, 2)
                shape = finals_shape(settings, sides)
                sides = len(pairing.survivors(shape.tables, shape.byes, *_limits(settings)))
        return found

    def with_byes(self, state: SeasonState, results: Sequence[Result]) -> list[Result]:
        return self.league.with_byes(state, results)

    def rank(
        self, state: SeasonState, results: Sequence[Result], as_of: int | None = None
    ) -> list[Standing]:
        """By points first, and then by whatever each later round has settled."""
        table = self.league.rank(state, results, as_of)
        if not (later := list(_rounds_after_the_league(state))):
            return table
        # Only the highest division plays for the title.
        top = sum(state.division(row.player) == state.division(table[0].player) for row in table)
        table, lower = rows_of_leads(state, table[:top]), table[top:]
        for played in later:
            positions = _positions(state, played, as_of)
            if played.stage == "final" or (played.stage == "play-off" and state.title_rules == 1):
                table = _promoted(state, table, positions, played)
            else:
                table = _split(state, table, positions, played.stage)
        return with_partners(state, table) + lower

    def is_over(self, state: SeasonState) -> bool:
        return self.league.is_over(state)

    def qualifiers(
        self, state: SeasonState, number: int, seated: Collection[str] = ()
    ) -> Qualifiers:
        """Who belongs in a round of the finals, by the results as they stand.

        Somebody who is away makes room for the next in line, unless they are `seated` already.
        """
        table = [
            row
            for row in rows_of_leads(state, self.league.rank(state, state.counted()))
            if row.player in seated or not state.excused(number, row.player)
        ]
        before, play_offs = 0, list[Positions]()
        for earlier in range(1, number):
            if state.round(earlier).stage != "qualifier":
                before, play_offs = earlier, []
            else:
                play_offs.append(_positions(state, _own_round(state, earlier)))
                table = _split(state, table, play_offs[-1], "qualifier")
        if before and state.round(before).stage != "league":
            return _survivors(state, before, [row.player for row in table], play_offs)
        ranks = {row.player: (row.rank,) for row in table if row.qualified}
        players = list(ranks)[: state.settings.finals]
        return Qualifiers(players, list(_ties([ranks], players, "order of entry")))

    def _finals(self, state: SeasonState, field: Field, ready: bool) -> list[Seating]:
        settings, opened = state.settings, state.rounds[: len(state.opened)]
        played = [each for each in opened if each.stage in ("final", "play-off")]
        if state.imported_finals:
            return []
        if not settings.finals or (played and len(played[-1].tables) == 1 and not played[-1].byes):
            return []
        players = self.qualifiers(state, len(opened) + 1).players if ready else None
        count = (
            min(settings.finals, len(state.leads(state.field))) if players is None else len(players)
        )
        if count < 2:
            return []
        length = _rounds_needed(settings, count)
        unseated = Seating("final", seated=False)
        if players is None:
            return [unseated] * max(1, length - len(played))
        return [field.knockout_round(players), *[unseated] * (length - 1)]


def finals_shape(settings: Settings, sides: int) -> pairing.Round:
    """A round of the finals, with seeds counted from 0 in its seats."""
    return pairing.knockout(pairing.Request(tuple(range(sides)), *_limits(settings)))[0]


def _rounds_needed(settings: Settings, sides: int) -> int:
    return pairing.knockout_rounds(sides, *_limits(settings))


def _limits(settings: Settings) -> tuple[int, int, int]:
    return settings.table_size, settings.seats[0], settings.seats[-1]


def _own_round(state: SeasonState, number: int) -> _Round:
    seating = state.round(number)
    return _Round(
        seating.stage, [each.id for each in state.fixtures(number)], leads_resting(state, seating)
    )


def _rounds_after_the_league(state: SeasonState) -> Iterator[_Round]:
    for _, each in sorted(state.imported_finals.items()):
        if each.finished:
            byes = state.leads(map(state.known_as, each.byes))
            yield _Round(each.stage, [UUID(match) for match in each.matches], byes)
    for number in range(1, len(state.opened) + 1):
        if state.round(number).stage != "league":
            yield _own_round(state, number)


def _positions(state: SeasonState, played: _Round, as_of: int | None = None) -> Positions:
    """Each player's place at their table (a bye is 0), once the whole round has been played."""
    if not all(map(state.is_settled, played.matches)):
        return {}
    results = [each for each in map(state.result, played.matches) if each.status == "counted"]
    if not results or (as_of is not None and any(each.played_at > as_of for each in results)):
        return {}
    positions = dict.fromkeys(played.byes, 0)
    for match in for_standings(state, results):
        positions |= match.positions()
    return positions


def _survivors(
    state: SeasonState, number: int, seeds: Sequence[str], play_offs: Sequence[Positions]
) -> Qualifiers:
    """Who goes on from a round of the finals. A tie, or a void table, goes to the better seed."""
    seating, settings = state.round(number), state.settings
    positions = _positions(state, _own_round(state, number))
    merits: dict[str, Merit] = {}
    places = [*(leads_at(state, table) for table in seating.tables), leads_resting(state, seating)]
    for seated in places:
        at_table: dict[str, Merit] = {
            who: (positions.get(who, FORFEITED),) for who in seeds if who in seated
        }
        for play_off in play_offs:
            at_table = _parted(at_table, play_off)
        merits |= at_table
    order = sorted((who for who in seeds if who in merits), key=merits.__getitem__)
    *tables, byes = (
        [index for index, who in enumerate(order) if who in players] for players in places
    )
    going_on = pairing.survivors(tables, byes, *_limits(settings))
    players = [order[index] for index in going_on]
    groups = [{order[index]: merits[order[index]] for index in table} for table in tables]
    return Qualifiers(players, list(_ties(groups, players, "league position")))


def _ties(
    groups: Sequence[Mapping[str, Merit]],
    going_on: Collection[str],
    by: Literal["order of entry", "league position"],
) -> Iterator[Tie]:
    """Each group's tie across the line between those who go on and those who do not."""
    for merits in groups:
        cut = next((merit for who, merit in merits.items() if who not in going_on), None)
        level = [who for who, merit in merits.items() if merit == cut]
        if through := tuple(who for who in level if who in going_on):
            yield Tie(through, tuple(who for who in level if who not in going_on), by)


def _parted(
    merits: Mapping[str, Merit], positions: Positions, left: Collection[str] = ()
) -> dict[str, Merit]:
    """Breaks ties by a play-off's positions, and moves nobody else.

    A tie is broken only if everybody in it was in the play-off. After a correction, the players who
    are level may not be those who played.
    """
    took_part = {who.removeprefix(EXCUSED) for who in positions}
    unsettled = {merits[who] for who in merits if who not in took_part and who not in left}
    return {
        who: (*merit, 0 if merit in unsettled else positions.get(who, FORFEITED))
        for who, merit in merits.items()
    }


def _split(
    state: SeasonState, table: Sequence[Standing], positions: Positions, stage: Stage
) -> list[Standing]:
    merits = _parted({row.player: (row.rank,) for row in table}, positions, state.withdrawn)
    level = Counter(row.rank for row in table)
    parted = [row.player for row in table if row.player in positions and level[row.rank] > 1]
    return _reranked(table, lambda row: merits[row.player], parted, stage)


def _promoted(
    state: SeasonState, table: Sequence[Standing], positions: Positions, played: _Round
) -> list[Standing]:
    """Put a round's players on top, by place. Those who are level keep the order that they had.

    Joint winners of the last table stay level, for the title to be shared or played off.
    """
    last_table, best = len(played.matches) == 1 and not played.byes, 1
    if last_table and positions and state.title_rules > 1:
        best = min((positions[who] for who in state.entrants if who in positions), default=1)
        if best == FORFEITED:
            # Nobody came. Treat all alike, so that a forfeit does not beat an excused absence.
            seated = state.result(played.matches[0]).placings
            positions = dict.fromkeys(
                state.leads(state.known_as(each.player) for each in seated), FORFEITED
            )

    def merit(row: Standing) -> Merit:
        place = positions.get(row.player)
        return place is None, place or 0, 0 if last_table and place == best else row.rank

    return _reranked(table, merit, positions, played.stage)


def _reranked(
    table: Sequence[Standing],
    merit: Callable[[Standing], Merit],
    played: Collection[str],
    stage: Stage,
) -> list[Standing]:
    ordered = sorted(table, key=merit)
    ranks: dict[Merit, int] = {}
    for position, row in enumerate(ordered, start=1):
        ranks.setdefault(merit(row), position)
    level = Counter(map(merit, ordered))
    return [
        replace(
            row,
            rank=ranks[merit(row)],
            decided_by=stage if row.player in played and level[merit(row)] == 1 else row.decided_by,
        )
        for row in ordered
    ]
