"""Take it from here: an unrated table against bots, forked from a moment of a finished hand.

The play up to that moment is copied into the new stream, so the fork loads like any other table.
Its first event pins the source by hash, against which `verify` checks the copy.
"""

from uuid import UUID, uuid4

from django.db import transaction
from msgspec.structs import replace

from league import clock
from league.errors import NotFound
from league.log import store
from league.log.envelope import SYSTEM, NewEvent
from league.tables.casual import Host, check_allowance
from league.tables.domain.dealer import Dealer
from league.tables.domain.events import TYPES, Source
from league.tables.domain.evolve import begin
from league.tables.domain.forks import inherited, sitter_of
from league.tables.domain.free_seats import best_bot, chosen_bot
from league.tables.domain.state import TableState
from league.tables.keys import make_keys
from league.tables.queries.loading import history
from league.tables.queries.visibility import public_events


@transaction.atomic
def open_practice(
    host: Host,
    source: TableState,
    at: int,
    seat: int,
    table: UUID | None = None,
    *,
    bot: str | None = None,
) -> UUID:
    """Fork a table at the last decision up to version `at` in that hand, or else at its first."""
    check_allowance(host)
    version = _decision_at(source, at)
    steps = list(history(source.id, version))
    last, then = steps[-1]
    if not 0 <= seat < len(then.seats) or then.seats[seat].left_in is not None:
        raise NotFound(f"Seat {seat} had not joined by then, or had left.")
    table, played = table or uuid4(), len(then.hand_ends)
    keys = make_keys(table, len(then.commitments) - played)
    origin = Source(str(source.id), version, last.hash, seat)
    bot = chosen_bot(source.game, bot) or best_bot(source.game)
    opened = replace(
        source.opened,
        league=str(host.league),
        season=None,
        seats=tuple(sitter_of(n, origin, host.id, bot) for n in range(len(source.opened.seats))),
        commitments=(*then.commitments[:played], *keys),
        kind="practice",
        timing=None,
        host=host.id,
        guest=host.guest,
        coached=False,
        source=origin,
        rematch_of=None,
    )
    dealer = Dealer(begin(table, opened), keys, clock.now())
    dealer.record(inherited(dealer.table, (envelope for envelope, _ in steps)), SYSTEM)
    store.append(table, 0, [NewEvent(opened, SYSTEM), *dealer.events])
    return table


def seats_on_offer(source: TableState, hand: int) -> list[int]:
    """The seats that can be played on from every moment of a finished hand."""
    try:
        first = _decision_at(source, (0, *source.hand_ends)[hand - 1] + 1)
    except NotFound:
        return []
    *_, (_, dealt) = history(source.id, first)
    stayed = (seat.left_in is None or seat.left_in > hand for seat in source.seats)
    return [number for number, there in zip(range(len(dealt.seats)), stayed, strict=False) if there]


def _decision_at(source: TableState, at: int) -> int:
    if not source.hand_ends or not 1 <= at <= source.public_version:
        raise NotFound("Practice can start only from a hand that has been played to its end.")
    at = min(at, source.hand_ends[-1])
    began = max((end for end in source.hand_ends if end < at), default=0)
    decisions, played = [], 0
    for event in public_events(source):
        # Fork just after the game's last event, since check-ins or time-outs may come between it
        # and the next move.
        if event.move and event.version > began:
            decisions.append(max(played, began))
        if event.type not in TYPES:
            played = event.version
    if not decisions or decisions[0] >= min(end for end in source.hand_ends if end >= at):
        raise NotFound("That hand was played at the table that this one was copied from.")
    return max((version for version in decisions if version <= at), default=decisions[0])
