"""The one filter for secrets: all that leaves the server about a table is made here.

A finished hand is public in full. Of a live hand, a seat gets its game's view and no more: not
the moves, and not the hashes, against which a guess at a hidden card could be checked.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

import msgspec

from games.records import Json, Record
from league import clock, reader
from league.instants import to_datetime
from league.log import store
from league.log.envelope import Actor, Envelope
from league.members.players import names_in
from league.tables.domain import attendance, turn_clock
from league.tables.domain import events as e
from league.tables.domain.events import TYPES
from league.tables.domain.hours import HoursOf
from league.tables.domain.narration import narrate
from league.tables.domain.state import TableState
from league.tables.queries.hours import hours_of
from league.tables.queries.loading import history

GUEST = "Guest"
"""The name of somebody who plays against bots without being on the league's roster."""


class PassingChosenSeen(Record, frozen=True, tag="passing_chosen"):
    """A `PassingChosen` as others see it, without who chose or what they chose."""


class SeenEvent(msgspec.Struct, frozen=True):
    version: int
    type: str
    time: str
    actor: str
    data: Json
    text: str
    move: Json | None = None
    hash: str | None = None


class SeenClock(msgspec.Struct, frozen=True):
    seat: int
    runs_out_at: str


class SeenTable(msgspec.Struct, frozen=True):
    version: int
    status: str
    seat: int | None
    view: msgspec.Struct
    legal_moves: Sequence[Record]
    to_act: Sequence[int]
    hands_finished: int
    sitting_at: str | None
    """The booked start, until the clock starts."""
    yet_to_accept: Sequence[int]
    """The seats for which the sitting is out of hours, and that have not accepted it or come."""
    checked_in: Sequence[int]
    clock_runs: bool
    clocks: Sequence[SeenClock]
    away: Sequence[int]
    """The seats that a stand-in keeps until their holders return. Making a move is returning."""


def seat_names(table: TableState) -> list[str]:
    players = [seat.player for seat in table.seats]
    names = names_in(table.opened.league, players)
    return [names.get(player, GUEST) for player in players]


def see_table(table: TableState, seat: int | None, hours_of: HoursOf = hours_of) -> SeenTable:
    may_move = seat is not None and seat in table.to_act and table.seats[seat].is_held
    waits = table.awaits_sitting
    return SeenTable(
        version=table.version,
        status=table.status,
        seat=seat,
        view=table.game.view(table.match, seat),
        legal_moves=table.game.legal_moves(table.match, seat) if may_move else (),  # type: ignore[arg-type]
        to_act=table.to_act,
        hands_finished=len(table.hand_ends),
        sitting_at=_moment(table.sitting_at) if waits and table.sitting_at else None,
        yet_to_accept=attendance.yet_to_accept(table, hours_of),
        checked_in=attendance.present(table, clock.now()) if waits else (),
        clock_runs=table.clock_runs and table.status == "playing",
        clocks=[
            SeenClock(mover, _moment(due))
            for mover in table.to_act
            if (due := turn_clock.runs_out_at(table, mover, hours_of)) is not None
        ],
        away=[number for number, each in enumerate(table.seats) if each.away],
    )


def see_events(
    table: TableState,
    seat: int | None,
    after: int = 0,
    limit: int | None = None,
    names: Sequence[str] = (),
) -> list[SeenEvent]:
    """The table's events, as far as the seat (or a spectator) may know them today."""
    names = names or seat_names(table)
    return [
        see_event(table, envelope, names, seat)
        for envelope in islice(store.read(table.id, min(after, table.version)), limit)
        if envelope.version <= table.version
    ]


def see_event(
    table: TableState, envelope: Envelope, names: Sequence[str], seat: int | None
) -> SeenEvent:
    if envelope.version <= table.public_version:
        return open_event(table, envelope, names)
    return filtered_event(table, envelope, names, seat)


def public_form(table: TableState, envelope: Envelope) -> Record | None:
    """One of the game's own events, as a spectator saw it at the time."""
    return None if envelope.type in TYPES else table.game.view_event(table.decode(envelope), None)


def view_after_hand(table: TableState, hand: int) -> msgspec.Struct:
    """A spectator's view as a finished hand ended."""
    *_, (_, then) = history(table.id, table.hand_ends[hand - 1])
    return spectators_view(then)


def spectators_view(table: TableState) -> msgspec.Struct:
    view: msgspec.Struct = table.game.view(table.match, None)
    return view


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
    if envelope.type not in TYPES:
        event = table.game.view_event(event, seat)
    elif isinstance(event, e.PassingChosen) and event.seat != seat:
        event = PassingChosenSeen()
    return _seen(table, envelope, event, names)


def _moment(instant: int) -> str:
    return to_datetime(instant).isoformat(timespec="milliseconds")


def _seen(table: TableState, envelope: Envelope, event: Record, names: Sequence[str]) -> SeenEvent:
    return SeenEvent(
        version=envelope.version,
        type=envelope.type,
        time=_moment(envelope.time),
        actor=Actor.parse(envelope.actor).kind,
        data=event.data(),
        text=narrate(table, event, names, reader.zone()),
    )
