"""What a person does in their seat: move, come back to it, and choose when to pass unasked."""

from collections.abc import Collection
from contextlib import suppress
from uuid import UUID

import msgspec
from django.core.exceptions import ObjectDoesNotExist

from games.errors import GameError, IllegalMove
from games.records import Record
from games.table_protocol import manners_of
from league.errors import Refusal
from league.log import store
from league.log.envelope import Actor, canonical
from league.tables.domain.attendance import arrive
from league.tables.domain.dealer import Dealer
from league.tables.domain.events import TYPES, CameBack, PassingChosen
from league.tables.domain.state import TableState
from league.tables.queries.loading import history, remembered
from league.tables.transaction import NotSeated, dealer_at, dealing, drafted, own_seat

__all__ = ["NotSeated", "ReusedCommand", "StaleMove", "choose_passing", "come_back", "make_move"]

_NOT_STORED = (KeyError, ObjectDoesNotExist)
"""Raised where a state names a key or a player that the database does not hold."""


class StaleMove(Refusal):
    """The move answers a question that the table is no longer asking."""


class ReusedCommand(Refusal):
    pass


def make_move(
    table_id: UUID, players: Collection[str], version: int, raw_move: object, command_id: str = ""
) -> TableState:
    """Play a move for the seat of one of `players`, who last saw the table at `version`.

    Returns the table just after the move; a repeat of `command_id` returns that same state.
    """
    # Most moves answer the state that this process remembers, and then nothing need be read.
    # That state may be out of date, or never have been stored, so a failure here is retried.
    if known := remembered(table_id, version):
        with suppress(Refusal, GameError, store.Conflict, *_NOT_STORED):
            dealer = dealer_at(known.state)
            _play(dealer, *_seat_and_move(dealer.table, players, raw_move))
            store.commit(drafted(dealer, known.last, command_id))
            return dealer.table
    with dealing(table_id, command_id) as dealer:
        table = dealer.table
        seat, move = _seat_and_move(table, players, raw_move)
        actor = table.seats[seat].holder
        if command_id and (first := store.events_of_command(table.id, actor, command_id)):
            if canonical(msgspec.to_builtins(move)) not in (event.move for event in first):
                raise ReusedCommand("That idempotency key has been used for a different move.")
            return list(history(table.id, first[-1].version))[-1][1]
        if version != table.version and not _same_decision(table, seat, version):
            raise StaleMove(f"The table is at version {table.version}, not {version}. Look again.")
        _play(dealer, seat, move)
    return dealer.table


def _seat_and_move(table: TableState, players: Collection[str], raw: object) -> tuple[int, Record]:
    if (seat := table.seat_of(players)) is None:
        raise NotSeated("You have no seat at this table.")
    return seat, table.game.parse_move(raw)


def _play(dealer: Dealer, number: int, move: Record) -> None:
    seat = dealer.table.seats[number]
    if dealer.table.status == "playing":
        if not seat.is_held:
            raise IllegalMove("stand-in-seated", "A stand-in is playing your seat.")
        arrive(dealer, number)
    dealer.move(number, move, seat.holder)


def come_back(table_id: UUID, players: Collection[str]) -> None:
    """Take a seat back from the stand-in that was keeping it."""
    with dealing(table_id) as dealer:
        seat = own_seat(dealer.table, players)
        if dealer.table.seats[seat].away:
            dealer.record([CameBack(seat)], dealer.table.seats[seat].holder)


def choose_passing(
    table_id: UUID,
    players: Collection[str],
    *,
    when_forced: bool | None = None,
    this_trick: bool | None = None,
    version: int | None = None,
) -> None:
    """Have the table pass when there is no other move, or for the rest of the trick.

    `version` is the table as the person saw it: a wish for one trick never lands on the next.
    """
    with dealing(table_id) as dealer:
        table = dealer.table
        number = own_seat(table, players)
        if (passing := manners_of(table.game).pass_move) is None:
            raise Refusal(f"Nobody passes in {table.game.title}.")
        if this_trick and version is not None and _trick_ended(table, version):
            raise StaleMove("That trick is over.")
        seat = table.seats[number]
        before = (seat.passes_when_forced, seat.passes_this_trick)
        after = (
            before[0] if when_forced is None else when_forced,
            before[1] if this_trick is None else this_trick,
        )
        if after != before:
            dealer.record([PassingChosen(number, *after)], seat.holder)
        asked = number in table.to_act and seat.is_person and not table.awaits_sitting
        if this_trick and asked and passing in table.game.legal_moves(table.match, number):
            dealer.move(number, passing, seat.holder)


def _trick_ended(table: TableState, seen: int) -> bool:
    since = (event for event in store.read(table.id, max(seen, 0)) if event.type not in TYPES)
    hand_ended = bool(table.hand_ends) and table.hand_ends[-1] > seen
    return hand_ended or any(table.game.ends_passage(table.decode(event)) for event in since)


def _same_decision(table: TableState, seat: int, seen: int) -> bool:
    """Whether the seat has had the same legal moves since `seen`, and only others moved."""
    choice = list(table.game.legal_moves(table.match, seat))
    if not choice or not 1 <= seen < table.version:
        return False
    player = table.seats[seat].player
    return all(
        seat in then.to_act
        and list(then.game.legal_moves(then.match, seat)) == choice
        and not (event.version > seen and event.move and Actor.parse(event.actor).id == player)
        for event, then in history(table.id, table.version)
        if event.version >= seen
    )
