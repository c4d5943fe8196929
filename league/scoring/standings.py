"""The ranked table of a season."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import takewhile
from math import lcm
from types import MappingProxyType

from msgspec import Struct
from msgspec.structs import replace

from league.errors import Refusal
from league.scoring.ledger import Account, Ledger
from league.scoring.matches import Match
from league.scoring.points import Line
from league.scoring.scheme import Scheme
from league.scoring.tiebreaks import Margin, Merit, Tiebreaker, tiers_by

FORM_LENGTH = 5


class Standing(Struct, frozen=True):
    """One row of the table.

    `total` is the counted lines plus any adjustment. `points` is what is ranked: that total or its
    average. `played` leaves out forfeits. `decided_by` is the last tie-break that set this row
    apart from another on the same points.

    `margin` compares this row with the next that the tie-breaks put below it or, if there is none,
    with the last that they put above.
    """

    rank: int
    player: str
    played: int
    wins: int
    points: Fraction
    total: Fraction
    decided_by: str | None
    qualified: bool
    forfeits: int
    lines: tuple[Line, ...]
    margin: Margin | None = None

    @property
    def form(self) -> tuple[Line, ...]:
        """The last five matches, oldest first."""
        return self.lines[-FORM_LENGTH:]

    @property
    def streak(self) -> int:
        """The number of wins in a row, up to and including the latest match."""
        return len(list(takewhile(lambda line: line.won, reversed(self.lines))))


def rank(
    entrants: Sequence[str],
    matches: Sequence[Match],
    scheme: Scheme,
    adjustments: Mapping[str, Fraction] = MappingProxyType({}),
) -> list[Standing]:
    """Every entrant, best first, from matches given in the order played.

    Rows still level after the tie-breaks share a rank and keep the entrants' order. Finishers
    who are not entrants count as opponents but are not listed.
    """
    if len(set(entrants)) < len(entrants):
        raise Refusal("A player cannot be entered twice in one season.")
    ledger = Ledger(matches, scheme)
    longest = max((len(ledger.accounts[player].lines) for player in entrants), default=0)
    keep = max(longest - scheme.drop_worst, 1)
    rows = {
        player: _unranked(player, ledger, scheme, keep, adjustments.get(player))
        for player in entrants
    }
    # Whole numbers sort many times faster than fractions.
    scale = lcm(*{row.points.denominator for row in rows.values()})

    def merit(player: str) -> Merit:
        row = rows[player]
        return row.qualified, row.points.numerator * scale // row.points.denominator

    tiebreaker = Tiebreaker(ledger, scheme.lowest_wins)
    table: list[Standing] = []
    for level in tiers_by(entrants, merit):
        tiers = list(tiebreaker.settle(level, scheme.tiebreaks))
        for index, (tier, decided_by) in enumerate(tiers):
            shared, ahead = len(table) + 1, index + 1 < len(tiers)
            rival = tiers[index + 1][0][0] if ahead else tiers[index - 1][0][-1]
            for player in tier:
                margin = tiebreaker.margin(player, rival, ahead) if decided_by else None
                row = replace(rows[player], rank=shared, decided_by=decided_by, margin=margin)
                table.append(row)
    return table


def attendance_is_uneven(standings: Sequence[Standing]) -> bool:
    """Whether totals would mislead. A gap of one match may be just a bye, or a round in play."""
    counts = [len(standing.lines) for standing in standings]
    return bool(counts) and max(counts) - min(counts) > 1


def _unranked(
    player: str, ledger: Ledger, scheme: Scheme, keep: int, adjustment: Fraction | None
) -> Standing:
    account = ledger.accounts[player]
    lines, units = list(account.lines), sum(account.units)
    dropped = _worst(account, keep)
    for index in dropped:
        lines[index] = replace(lines[index], counted=False)
        units -= account.units[index]
    total = Fraction(units, ledger.scale)
    if adjustment:
        total += adjustment
    points = total
    if scheme.rank_by == "average":
        points = total / (len(lines) - len(dropped)) if lines else Fraction(0)
    forfeits = sum([line.forfeit for line in lines])
    played = len(lines) - forfeits
    return Standing(
        rank=0,
        player=player,
        played=played,
        wins=sum([line.won for line in lines]),
        points=points,
        total=total,
        decided_by=None,
        qualified=played >= scheme.min_played,
        forfeits=forfeits,
        lines=tuple(lines),
    )


def _worst(account: Account, keep: int) -> list[int]:
    """Which results to drop so that `keep` remain.

    A match that a player missed has already used up one of their drops. A forfeit is never
    dropped, or staying away would cost nothing.
    """
    surplus = len(account.lines) - keep
    if surplus <= 0:
        return []
    played = [index for index, line in enumerate(account.lines) if not line.forfeit]
    return sorted(played, key=account.units.__getitem__)[:surplus]
