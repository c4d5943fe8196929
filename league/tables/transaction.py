"""Opening a table, and changing who plays at it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction

from games.protocol import AnyGame
from games.records import Json, Record
from league import clock
from league.errors import Refusal
from league.log import store
from league.log.envelope import SYSTEM, Envelope, NewEvent
from league.tables.domain.dealer import Dealer, Keys
from league.tables.domain.events import KeysRenewed, Sitter, TableOpened
from league.tables.domain.evolve import begin
from league.tables.domain.state import TableState
from league.tables.keys import keys_for, keys_of, new_keys, save_keys
from league.tables.queries.loading import folded

Decide = Callable[[TableState], Sequence[Record]]

_KIND = TableOpened.type_name()


class NotSeated(Refusal):
    pass


class Dealt(NamedTuple):
    """Cards that are dealt but not yet stored, with their keys."""

    keys: Keys
    draft: store.Draft

    def save(self) -> None:
        """Call it inside a transaction."""
        save_keys(self.draft.tail.stream, self.keys)
        store.extend(self.draft)


def open_table(table: UUID, **details: Any) -> None:
    """`details` are the arguments of `new_table`."""
    new = new_table(table, **details)
    with transaction.atomic():
        new.save()


def new_table(
    table: UUID,
    *,
    league: UUID,
    season: UUID | None,
    game: AnyGame,
    options: Json,
    seats: Sequence[Sitter],
    then: Decide = lambda table: (),
    **details: Any,
) -> Dealt:
    """Commit to a key for every hand, and deal the first. `details` are fields of `TableOpened`."""
    game.check_seats(len(seats))
    parsed = game.parse_options(options)
    keys = new_keys(game.hands(parsed))
    opened = TableOpened(
        league=str(league),
        season=str(season) if season else None,
        game=game.name,
        rules_version=game.rules_version,
        options=msgspec.to_builtins(parsed),
        seats=tuple(seats),
        commitments=tuple(keys),
        **details,
    )
    dealer = Dealer(begin(table, opened), keys, clock.now())
    dealer.settle()
    dealer.record(then(dealer.table), SYSTEM)
    events = [NewEvent(opened, SYSTEM), *dealer.events]
    return Dealt(keys, store.draft(store.Tail(table, _KIND), events, dealer.now))


def dealer_at(table: TableState) -> Dealer:
    keys = keys_for(table)
    if table.commitments[-1] not in keys:
        # The keys were cached while the deal was only a draft, so read them again.
        keys = keys_of(table.id)
    return Dealer(table, keys, clock.now())


def drafted(dealer: Dealer, last: Envelope, command_id: str = "") -> store.Draft:
    """A draft of what the dealer has recorded. `last` is the event that it started from."""
    tail = store.Tail(last.stream, _KIND, last.version, last.hash)
    return store.draft(tail, dealer.events, dealer.now, command_id)


@contextmanager
def dealing(table_id: UUID, command_id: str = "") -> Iterator[Dealer]:
    """Lock a table, and append whatever its dealer has recorded when the block ends.

    Whoever gives a `command_id` must see, inside the block, that it has not been used.
    """
    with transaction.atomic():
        store.lock(table_id)
        table, last = folded(table_id)
        yield (dealer := dealer_at(table))
        if dealer.events:
            store.extend(drafted(dealer, last, command_id))


def own_seat(table: TableState, players: Collection[str]) -> int:
    """The seat that one of `players` holds at a match that is still on."""
    seat = table.seat_of(players)
    if seat is None:
        raise NotSeated("You have no seat at this table.")
    if table.status != "playing":
        raise Refusal("The match is over.")
    if not table.seats[seat].is_held:
        raise Refusal("A stand-in is playing your seat.")
    return seat


def intervene(table_id: UUID, decide: Decide) -> None:
    """Append what `decide` asks for (stand-ins, a substitute, the end), if play is still on.

    It first decides without the lock. A season may do this to hundreds of tables in a row, and on
    SQLite a move gets its turn only in the gaps between them.
    """

    def record(dealer: Dealer) -> None:
        if dealer.table.status == "playing":
            dealer.record(decide(dealer.table), SYSTEM)

    table, last = folded(table_id)
    record(dealer := dealer_at(table))
    try:
        if dealer.events:
            store.commit(drafted(dealer, last))
    except store.Conflict:
        with dealing(table_id) as dealer:
            record(dealer)


def deal_on(table: TableState, last: Envelope) -> None:
    """Carry on, under new keys, at a table that was exported between two hands."""
    keys = new_keys(len(table.commitments) - len(table.hand_ends))
    dealer = Dealer(table, keys, clock.now())
    dealer.record([KeysRenewed(tuple(keys))], SYSTEM)
    dealer.settle()
    Dealt(keys, drafted(dealer, last)).save()
