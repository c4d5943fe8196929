"""The best and worst rank that each player can still have after the last round now planned.

The bounds may be wide, but must never be wrong. So each player's points are bounded on their
own, as if everybody could win, forfeit or miss every match that they may yet have, and a tie-break
could go either way. Only a correction, a bonus, a late entry or a new setting can break them.

They speak of a numbered round, and not of the season's end, because that cannot be bounded: an
absence can add a round to a round robin, and can let anybody into the finals.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from league.scoring import Scheme, Standing
from league.scoring.points import awards
from league.seasons.domain.formats import format_of
from league.seasons.domain.state import Result, SeasonState

LAST_ROUNDS = 3
"""With more rounds than this still to open, nearly anything can happen."""

Merit = tuple[bool, Fraction]
"""Whether a player has enough matches, and their points. Higher is better."""


class Reach(NamedTuple):
    best: int
    worst: int


def ranks_in_reach(state: SeasonState, table: Sequence[Standing]) -> dict[str, Reach]:
    """By player, from today's ranking. Empty unless the end of the league is near."""
    if (last := last_round(state)) is None:
        return {}
    to_open = last - len(state.opened)
    rows = [row for row in table if state.side(row.player)[0] == row.player]
    pending = _open_matches(state)
    left = {
        row.player: pending[row.player] + (0 if row.player in state.withdrawn else to_open)
        for row in rows
    }
    if not any(left.values()):
        return {}
    found: dict[str, Reach] = {}
    for _, division in groupby(rows, lambda row: state.division(row.player)):
        found |= reach_among(list(division), left, state.settings.scheme)
    return {who: found[state.side(who)[0]] for who in state.field}


def reach_in_words(state: SeasonState) -> str:
    """What the ranks in reach promise, for a season that has them."""
    settings, when = state.settings, f"after round {last_round(state)}"
    if settings.finals:
        when += ", before the finals"
    may_grow = not settings.rounds and last_round(state) != len(state.opened)
    caution = " An absence or a withdrawal may add another round." if may_grow else ""
    return f"“In reach” is the range in which a player’s rank will lie {when}.{caution}"


def last_round(state: SeasonState) -> int | None:
    """The last round of the league as it is planned, while the season is in its last few."""
    if not state.opened or state.closed or state.settings.is_cup or state.is_past_the_league:
        return None
    planned = sum(state.round(number).stage == "league" for number in state.rounds_to_come)
    return len(state.opened) + planned if planned <= LAST_ROUNDS else None


def _open_matches(state: SeasonState) -> Counter[str]:
    """By lead, the unsettled tables and the byes that have yet to score in the open rounds."""
    unsettled = state.unsettled()
    seats = [lead for fixture in unsettled for lead in state.leads(fixture.players)]
    begun = {each.round for each in state.results.values() if each.status == "counted"}
    for number in {fixture.round for fixture in unsettled} - begun:
        _, *byes = format_of(state.settings).with_byes(
            state, [Result(state.id, 0, 0, round=number)]
        )
        seats += state.leads(bye.placings[0].player for bye in byes)
    return Counter(seats)


def reach_among(rows: Sequence[Standing], left: dict[str, int], scheme: Scheme) -> dict[str, Reach]:
    """`left` is the most matches that each player may yet have."""
    busiest_now = max(len(row.lines) for row in rows)
    busiest_at_most = max(len(row.lines) + left[row.player] for row in rows)
    busiest = range(busiest_now, busiest_at_most + 1)
    top = awards((1, 2), scheme)[1].points
    bounds = {row.player: _merits(row, left[row.player], busiest, top, scheme) for row in rows}
    floors = sorted(least for least, _ in bounds.values())
    ceilings = sorted(most for _, most in bounds.values())
    return {
        who: Reach(
            best=1 + len(rows) - bisect_right(floors, most),
            # No 1 is added here, because the count includes the player's own ceiling.
            worst=len(rows) - bisect_left(ceilings, least),
        )
        for who, (least, most) in bounds.items()
    }


def _merits(
    row: Standing, left: int, busiest: range, top: Fraction, scheme: Scheme
) -> tuple[Merit, Merit]:
    """The least and the most that a player can end on."""
    if scheme.rank_by == "total" and not scheme.drop_worst:
        points = [row.total, row.total + left * top]
    else:
        points = list(_extremes(row, left, busiest, top, scheme))
    return (
        (row.qualified, min(points)),
        (row.played + left >= scheme.min_played, max(points)),
    )


def _extremes(
    row: Standing, left: int, busiest: range, top: Fraction, scheme: Scheme
) -> Iterator[Fraction]:
    """Points at the extremes, for each number of further matches and of results that are kept.

    Forfeits are worst: they earn nothing, and since none is dropped they push better results out.
    """
    bonus = row.total - sum(line.points for line in row.lines if line.counted)
    earned = sorted((line.points for line in row.lines if not line.forfeit), reverse=True)
    for more in range(left + 1):
        matches = len(row.lines) + more
        keeps = {max(most - scheme.drop_worst, 1) for most in busiest if most >= matches}
        for kept in {min(matches, keep) for keep in keeps}:
            room = max(kept - row.forfeits, 0)
            least = bonus + sum(earned[: max(room - more, 0)])
            most = bonus + sum(([top] * more + earned)[:room])
            if scheme.rank_by == "total":
                yield from (least, most)
            elif not matches:
                yield Fraction(0)
            else:
                counts = kept, max(kept, row.forfeits + more)
                yield from (total / count for total in (least, most) for count in counts)
