"""Opening a table, and changing who plays at it."""

from collections.abc import Callable, Sequence
from uuid import UUID

import msgspec
from django.db import transaction

from games.protocol import AnyGame
from games.records import Json, Record
from league.log import store
from league.log.envelope import SYSTEM, NewEvent
from league.tables.dealer import Dealer
from league.tables.events import KeysRenewed, Sitter, TableOpened
from league.tables.keys import make_keys
from league.tables.loading import load
from league.tables.state import TableState, begin


@transaction.atomic
def open_table(
    table: UUID,
    *,
    league: UUID,
    season: UUID | None,
    game: AnyGame,
    options: Json,
    seats: Sequence[Sitter],
) -> None:
    """Commit to a key for every hand, and deal the first."""
    game.check_seats(len(seats))
    parsed = game.parse_options(options)
    keys = make_keys(table, game.hands(parsed))
    opened = TableOpened(
        league=str(league),
        season=str(season) if season else None,
        game=game.name,
        rules_version=game.rules_version,
        options=msgspec.to_builtins(parsed),
        seats=tuple(seats),
        commitments=tuple(keys),
    )
    dealer = Dealer(begin(table, opened), keys)
    dealer.settle()
    store.append(table, 0, [NewEvent(opened, SYSTEM), *dealer.events])


@transaction.atomic
def intervene(table_id: UUID, decide: Callable[[TableState], Sequence[Record]]) -> None:
    """Append what `decide` asks for (stand-ins, a substitute, the end), if play is still on."""
    store.lock(table_id)
    table = load(table_id)
    if table.status == "playing" and (events := decide(table)):
        store.append(table.id, table.version, [NewEvent(event, SYSTEM) for event in events])


@transaction.atomic
def deal_on(table_id: UUID) -> None:
    """Carry on, under new keys, at a table that was exported between two hands."""
    table = load(table_id)
    if table.status == "playing":
        keys = make_keys(table.id, len(table.commitments) - len(table.hand_ends))
        dealer = Dealer(table, keys)
        dealer.record([KeysRenewed(tuple(keys))], SYSTEM)
        dealer.settle()
        store.append(table.id, table.version, dealer.events)
