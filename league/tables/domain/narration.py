"""The table's own events in plain words. The game tells the rest."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from games.records import Record
from league.tables.domain import events as e
from league.tables.domain.state import TableState
from league.typed.moments import readable
from league.words import listed


def narrate(table: TableState, event: Record, names: Sequence[str], zone: ZoneInfo) -> str:
    if event.type_name() == "match_ended" and table.absent:
        # The game knows of no forfeits, and might name an absentee as the winner.
        return "The match is over."
    if event.type_name() not in e.TYPES:
        return table.game.narrate(event, names)
    return _about_a_seat(table, event, names) or _about_the_table(table, event, names, zone)


def _about_a_seat(table: TableState, event: Record, names: Sequence[str]) -> str | None:
    match event:
        case e.StandInSeated(seat):
            return f"A stand-in takes the seat of {names[seat]}."
        case e.SeatTaken(seat, sitter) if sitter.player != table.seats[seat].player:
            return "A seat changes hands."
        case e.SeatTaken(seat) if table.opened.kind == "season":
            return f"{names[seat]} takes over as a substitute."
        case e.SeatTaken(seat):
            return f"{names[seat]} takes a seat."
        case e.SittingAccepted(seat):
            return f"{names[seat]} accepts the time."
        case e.SittingCalledOff(seats):
            return (
                "The sitting is called off. It was outside the working hours of "
                f"{listed([names[seat] for seat in seats])}, who had not accepted it."
            )
        case e.CheckedIn(seat):
            return f"{names[seat]} checks in."
        case e.TimedOut(seat):
            return f"{names[seat]} is out of time, so a stand-in moves."
        case e.SteppedAway(seat):
            return f"{names[seat]} is away from their desk. A stand-in keeps the seat warm."
        case e.CameBack(seat):
            return f"{names[seat]} is back at their desk."
        case e.SitterLeft(seat):
            return f"{names[seat]} leaves the table."
    return None


def _about_the_table(table: TableState, event: Record, names: Sequence[str], zone: ZoneInfo) -> str:
    match event:
        case e.TableOpened(source=e.Source()):
            return f"A practice table of {table.game.title} opens, part of the way through a hand."
        case e.TableOpened(seats=seats):
            return f"The table opens for {table.game.title}: {', '.join(names[: len(seats)])}."
        case e.KeyRevealed(hand):
            return f"The key of hand {hand} is revealed, so anybody can check its deal."
        case e.KeysRenewed():
            return "The table was imported, and commits to new keys for the hands to come."
        case e.DeadlineSet(at):
            return (
                f"The result is due by {readable(at, zone)}."
                if at
                else "The deadline is suspended."
            )
        case e.SittingBooked(at):
            return f"The sitting is booked for {readable(at, zone)}."
        case e.ClockStarted():
            return "The clock starts."
        case e.ClockStopped():
            return "The clock stops."
        case e.TimeLost():
            return "The server was down or busy for a while. That time is given back."
        case e.PlayBegan():
            return "The meeting is called to order."
        case e.SitterAdded():
            return "Somebody pulls up a chair."
        case e.TableFinished(absent=absent) if absent:
            who = listed([names[seat] for seat in absent])
            return f"The result goes on file. A stand-in made most of the moves for {who}."
        case e.TableFinished():
            return "The result goes on file."
        case e.TableAbandoned():
            return "The match is abandoned."
    return "A player changes a private setting."
