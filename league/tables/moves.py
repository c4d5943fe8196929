"""A person's move."""

from collections.abc import Collection
from uuid import UUID

import msgspec
from django.db import transaction

from games.errors import IllegalMove
from league.errors import Refusal
from league.log import store
from league.log.envelope import Actor, canonical
from league.tables.dealer import Dealer
from league.tables.keys import keys_of
from league.tables.loading import history, load
from league.tables.state import TableState


class NotSeated(Refusal):
    pass


class StaleMove(Refusal):
    """The move answers a question that the table is no longer asking."""


class ReusedCommand(Refusal):
    pass


@transaction.atomic
def make_move(
    table_id: UUID, players: Collection[str], version: int, raw_move: object, command_id: str = ""
) -> TableState:
    """Play a move for the seat of one of `players`, who last saw the table at `version`.

    Returns the table just after the move; a repeat of `command_id` returns that same state.
    """
    store.lock(table_id)
    table = load(table_id)
    seat = table.seat_of(players)
    if seat is None:
        raise NotSeated("You have no seat at this table.")
    actor = Actor("person", table.seats[seat].player)
    move = table.game.parse_move(raw_move)
    if command_id and (first := store.events_of_command(table.id, actor, command_id)):
        if first[0].move != canonical(msgspec.to_builtins(move)):
            raise ReusedCommand("That idempotency key has been used for a different move.")
        return list(history(table.id, first[-1].version))[-1][1]
    if version != table.version and not _same_decision(table, seat, version):
        raise StaleMove(f"The table is at version {table.version}, not {version}. Look again.")
    if table.status == "playing" and not table.seats[seat].is_person:
        raise IllegalMove("stand-in-seated", "A stand-in is playing your seat.")
    dealer = Dealer(table, keys_of(table.id))
    dealer.move(seat, move, actor)
    store.append(table.id, table.version, dealer.events, command_id)
    return dealer.table


def _same_decision(table: TableState, seat: int, seen: int) -> bool:
    """Whether the seat has faced this one choice ever since `seen`, while others chose too."""
    choice = list(table.game.legal_moves(table.match, seat))
    if not choice or not 1 <= seen < table.version:
        return False
    return all(
        list(then.game.legal_moves(then.match, seat)) == choice
        and not (event.version > seen and Actor.parse(event.actor).id == table.seats[seat].player)
        for event, then in history(table.id, table.version)
        if event.version >= seen
    )
