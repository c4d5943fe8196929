"""Sentences that say what an action changed and what it kept: times, tables and ranks."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from zoneinfo import ZoneInfo

from league import reader
from league.seasons.domain import events as e
from league.seasons.domain.standing import ranking
from league.seasons.domain.state import SeasonState
from league.typed.moments import readable
from league.words import listed, ordinal

_MOST_NAMED = 5


def what_moved(
    before: SeasonState,
    after: SeasonState,
    events: Sequence[e.SeasonEvent],
    names: Mapping[str, str],
) -> str:
    def happened(*kinds: type) -> bool:
        return any(isinstance(event, kinds) for event in events)

    said: list[str] = []
    if before.calendar and happened(
        e.RoundPostponed, e.DeadlineMoved, e.SeasonResumed, e.SeasonScheduled, e.RoundOpened
    ):
        said += _times(before, after, events)
    if before.rounds and happened(
        e.PlayersEntered, e.PlayerWithdrew, e.EntryCancelled, e.AbsenceNoted, e.AbsenceCancelled,
        e.PlayersSwapped, e.PairKeptApart, e.PairReunited, e.SettingsChanged, e.RoundsPlanned,
    ) and not happened(e.RoundOpened, e.SeasonClosed, *e.ResultEvent.__args__):  # fmt: skip
        said += _seats(before, after)
    if not after.settings.is_cup and happened(
        e.ResultCorrected, e.ResultVoided, e.PointsAdjusted, e.AdjustmentTakenBack
    ):
        said += _ranks(before, after, names)
    return " ".join(said)


def _times(
    before: SeasonState, after: SeasonState, events: Sequence[e.SeasonEvent]
) -> Iterator[str]:
    """Leaves out the new times of the round that was acted on, since the receipt gives them."""
    zone, told = reader.zone(), {getattr(event, "round", None) for event in events}
    for event in events:
        if isinstance(event, e.DeadlineMoved):
            yield f"It was due by {_when(before.deadline(event.round, event.table), zone)}."
            if event.table and len(after.round(event.round).tables) > 1:
                yield "The round’s other tables keep their deadline."
        elif isinstance(event, e.RoundPostponed) and (was := before.starts_at(event.round)):
            yield f"It was to open on {readable(was, zone)}."
    others = [n for n in after.rounds_to_come if n not in told and before.starts_at(n)]
    moved = [n for n in others if before.starts_at(n) != after.starts_at(n)]
    if moved:
        first = _when(after.starts_at(moved[0]), zone)
        yield f"{_rounds(moved)} moved too: round {moved[0]} now opens on {first}."
    if kept := [n for n in others if n not in moved]:
        yield f"{_rounds(kept)} will open as planned."
    for number in range(1, len(before.opened) + 1):
        if number not in told and (due := after.deadline(number)) != before.deadline(number):
            yield f"Round {number} now runs until {_when(due, zone)}."


def _seats(before: SeasonState, after: SeasonState) -> Iterator[str]:
    both = range(1, min(len(before.rounds), len(after.rounds)) + 1)
    seated = [n for n in both if after.round(n).seated and not after.is_open(n)]
    if changed := [n for n in seated if before.round(n) != after.round(n)]:
        yield f"{_rounds(changed)} got new tables."
    in_play = sorted({each.round for each in after.unsettled()})
    if kept := [*in_play, *(n for n in seated if n not in changed)]:
        yield f"{_rounds(kept)} kept the same tables."
    if len(before.rounds) != len(after.rounds):
        yield f"The number of rounds went from {len(before.rounds)} to {len(after.rounds)}."


def _ranks(before: SeasonState, after: SeasonState, names: Mapping[str, str]) -> Iterator[str]:
    was = {row.player: row.rank for row in ranking(before)}
    rows = [row for row in ranking(after) if was.get(row.player, row.rank) != row.rank]
    rows.sort(key=lambda row: -abs(was[row.player] - row.rank))
    moves = [f"{names[r.player]} from {ordinal(was[r.player])} to {ordinal(r.rank)}" for r in rows]
    if not moves:
        yield "Nobody’s rank changed."
        return
    yield f"That moves {listed(moves, _MOST_NAMED)}."
    if len(moves) < len(was):
        yield "Nobody else’s rank changed."


def _when(instant: int | None, zone: ZoneInfo) -> str:
    assert instant is not None
    return readable(instant, zone)


def _rounds(numbers: Sequence[int]) -> str:
    """Such as `Rounds 2 and 4 to 7`."""
    parts = []
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return f"Round{'s' if len(numbers) > 1 else ''} {listed(parts)}"
