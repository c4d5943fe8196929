"""The one filter for secrets: all that leaves the server about a table is made here.

A finished hand is public in full. Of a live hand, a seat gets its game's view and no more: not
the moves, and not the hashes, against which a guess at a hidden card could be checked.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

import msgspec

from games.records import Json, Record
from league import clock
from league.log import store
from league.log.envelope import Actor, Envelope
from league.members.players import names_in
from league.tables.events import (
    TYPES,
    KeyRevealed,
    KeysRenewed,
    SeatTaken,
    StandInSeated,
    TableAbandoned,
    TableFinished,
    TableOpened,
)
from league.tables.state import TableState


class SeenEvent(msgspec.Struct, frozen=True):
    version: int
    type: str
    time: str
    actor: str
    data: Json
    text: str
    move: Json | None = None
    hash: str | None = None


class SeenTable(msgspec.Struct, frozen=True):
    version: int
    status: str
    seat: int | None
    view: msgspec.Struct
    legal_moves: Sequence[Record]
    to_act: Sequence[int]
    hands_finished: int


def seat_names(table: TableState) -> list[str]:
    players = [seat.player for seat in table.seats]
    names = names_in(table.opened.league, players)
    return [names[player] for player in players]


def see_table(table: TableState, seat: int | None) -> SeenTable:
    may_move = seat is not None and seat in table.to_act and table.seats[seat].is_person
    return SeenTable(
        version=table.version,
        status=table.status,
        seat=seat,
        view=table.game.view(table.match, seat),
        legal_moves=table.game.legal_moves(table.match, seat) if may_move else (),  # type: ignore[arg-type]
        to_act=table.to_act,
        hands_finished=len(table.hand_ends),
    )


def see_events(
    table: TableState, seat: int | None, after: int = 0, limit: int | None = None
) -> list[SeenEvent]:
    """The table's events, as far as the seat (or a spectator) may know them today."""
    names = seat_names(table)
    return [
        open_event(table, envelope, names)
        if envelope.version <= table.public_version
        else filtered_event(table, envelope, names, seat)
        for envelope in islice(store.read(table.id, min(after, table.version)), limit)
        if envelope.version <= table.version
    ]


def public_events(table: TableState) -> Iterable[Envelope]:
    """The stored events themselves, cut at the last finished hand."""
    return islice(store.read(table.id), table.public_version)


def open_event(table: TableState, envelope: Envelope, names: Sequence[str]) -> SeenEvent:
    assert envelope.version <= table.public_version
    seen = _seen(table, envelope, table.decode(envelope), names)
    move = msgspec.json.decode(envelope.move) if envelope.move else None
    return msgspec.structs.replace(seen, move=move, hash=envelope.hash)


def filtered_event(
    table: TableState, envelope: Envelope, names: Sequence[str], seat: int | None
) -> SeenEvent:
    event = table.decode(envelope)
    visible = event if envelope.type in TYPES else table.game.view_event(event, seat)
    return _seen(table, envelope, visible, names)


def _seen(table: TableState, envelope: Envelope, event: Record, names: Sequence[str]) -> SeenEvent:
    return SeenEvent(
        version=envelope.version,
        type=envelope.type,
        time=clock.to_datetime(envelope.time).isoformat(timespec="milliseconds"),
        actor=Actor.parse(envelope.actor).kind,
        data=event.data(),
        text=_narrate(table, event, names),
    )


def _narrate(table: TableState, event: Record, names: Sequence[str]) -> str:
    match event:
        case TableOpened():
            return f"The table opens for {table.game.title}: {', '.join(names)}."
        case KeyRevealed(hand):
            return f"The key of hand {hand} is revealed, so anybody can check its deal."
        case KeysRenewed():
            return "The table has moved house, and commits to new keys."
        case StandInSeated(seat):
            return f"A stand-in takes the seat of {names[seat]}."
        case SeatTaken(seat):
            return f"{names[seat]} takes over as a substitute."
        case TableFinished():
            return "The result goes on file."
        case TableAbandoned():
            return "The match is abandoned."
    return table.game.narrate(event, names)
