"""Tables that are in no round: against bots, or for colleagues who come and go."""

from typing import NamedTuple
from uuid import UUID, uuid4

from games.protocol import AnyGame
from games.records import Json
from games.table_protocol import manners_of
from league import clock
from league.errors import Refusal
from league.instants import MINUTE
from league.log.envelope import SYSTEM, Actor
from league.members.house import HOUSE_BOT, HOUSE_BOTS
from league.members.models import BotAccount, Player
from league.tables.domain import events as e
from league.tables.domain.free_seats import (
    bar_to_dealing,
    bar_to_joining,
    best_bot,
    can_spare,
    chosen_bot,
    house_bot_at,
    seat_to_take,
    usual_seats,
    with_bots,
)
from league.tables.domain.state import TableState
from league.tables.models import Table
from league.tables.queries.access import seated_at
from league.tables.transaction import dealing, open_table, own_seat

MOVE_SECONDS = range(5, 3601)
TABLES_AN_HOUR = 60
"""The most that one host may open in an hour. All guests together count as one host."""


class Host(NamedTuple):
    """Whoever opens a table against bots: a player, an account with no player, or a guest."""

    id: str
    league: UUID
    guest: bool = False


def open_against_bots(
    host: Host, game: AnyGame, table: UUID | None = None, *, bot: str | None = None
) -> UUID:
    """An untimed table: short and coached, until the host has finished a match of the game."""
    check_allowance(host)
    first = not seated_at({host.id}).filter(game=game.name, status="finished").exists()
    bot = chosen_bot(game, bot) or (HOUSE_BOT if first else best_bot(game))
    table = table or uuid4()
    open_table(
        table,
        league=host.league,
        season=None,
        game=game,
        options=dict(manners_of(game).first_options) if first else {},
        seats=with_bots(host.id, usual_seats(game), bot),
        kind="solo",
        host=host.id,
        guest=host.guest,
        coached=first,
    )
    return table


def open_for_colleagues(
    host: Player,
    game: AnyGame,
    options: Json | None = None,
    seats: int | None = None,
    move_seconds: int | None = 60,
    table: UUID | None = None,
    *,
    bot: str | None = None,
    season: UUID | None = None,
    rematch_of: UUID | None = None,
) -> UUID:
    """A table that gathers players until one of them begins. Bots hold the empty seats.

    With the ladder that it counts for as `season`, it is rated.
    """
    check_allowance(Host(str(host.id), host.league_id))
    if move_seconds is not None and move_seconds not in MOVE_SECONDS:
        raise Refusal(f"A move may take {MOVE_SECONDS[0]} to {MOVE_SECONDS[-1]:,} seconds.")
    seats = usual_seats(game) if seats is None else seats
    game.check_seats(seats)
    table = table or uuid4()
    open_table(
        table,
        league=host.league_id,
        season=season,
        game=game,
        options=options or {},
        seats=with_bots(str(host.id), seats, chosen_bot(game, bot) or HOUSE_BOT),
        kind="casual",
        host=str(host.id),
        timing=e.Timing("live", move_seconds) if move_seconds else None,
        rematch_of=str(rematch_of) if rematch_of else None,
    )
    return table


def join(table_id: UUID, player: Player) -> None:
    """Take a bot's seat or, if play is on and the game can add one, a new seat."""
    with dealing(table_id) as dealer:
        table, sitter = dealer.table, e.Sitter(str(player.id))
        actor, seat = Actor("person", sitter.player), table.seat_of([sitter.player])
        if table.opened.league != str(player.league_id) or player.bot:
            raise Refusal("Only the people of this table's league can join it.")
        if seat is not None and table.seats[seat].is_held and table.opened.kind == "casual":
            return
        if refusal := bar_to_joining(table, seat):
            raise Refusal(refusal)
        if table.is_rated and _shares_an_owner(player, table):
            raise Refusal("A rated table takes either you or one of your own bots, never two.")
        if (free := seat_to_take(table, seat)) is not None:
            dealer.record([e.SeatTaken(free, sitter)], actor)
        else:
            dealer.admit(sitter, actor)


def _shares_an_owner(player: Player, table: TableState) -> bool:
    """Whether the player's owner already has a seat, in person or through one of their bots.

    This stops somebody from climbing a ladder by beating a bot that they told to lose.
    """
    seated = [seat.player for seat in table.seats if seat.is_held]
    others = Player.objects.filter(id__in=seated).exclude(account=None)
    return any(_owner(each) == _owner(player) for each in others)


def _owner(player: Player) -> UUID | None:
    """The account of the player or, for a member's own bot, of that member."""
    bot = BotAccount.objects.filter(account=player.account_id).first()
    return (bot and bot.owner_id) or player.account_id


def begin(table_id: UUID, players: set[str]) -> None:
    """Deal the first hand. Any seated player may ask for it."""
    with dealing(table_id) as dealer:
        table = dealer.table
        holder = table.seats[own_seat(table, players)].holder
        if table.gathering:
            if refusal := bar_to_dealing(table):
                raise Refusal(refusal)
            dealer.record([e.PlayBegan()], holder)
            dealer.settle()
            dealer.record([e.ClockStarted()] if table.pace else [], SYSTEM)


def leave(table_id: UUID, players: set[str]) -> None:
    """The last person out closes the table. Until then, the match goes on for the others.

    Once a rated match is dealt it is played to its end, so that nobody can walk out of a loss.
    """
    with dealing(table_id) as dealer:
        table = dealer.table
        seat = own_seat(table, players)
        holder = table.seats[seat].holder
        if table.opened.kind == "season":
            raise Refusal("A season's table cannot be left. Ask the organiser for a substitute.")
        others = (each for number, each in enumerate(table.seats) if number != seat)
        counts = table.is_rated and not table.gathering
        if not counts and not any(each.is_person or each.timed_away for each in others):
            dealer.record([e.TableAbandoned()], holder)
        elif table.gathering:
            spare = next(bot for bot in HOUSE_BOTS if table.seat_of([bot]) is None)
            dealer.record([e.SeatTaken(seat, e.Sitter(spare, house_bot_at(table)))], holder)
        elif not counts and can_spare(table, seat):
            dealer.release(seat, holder)
        elif not table.seats[seat].away:
            dealer.record([e.SteppedAway(seat)], holder)


def check_allowance(host: Host) -> None:
    recent = Table.objects.filter(opened_at__gt=clock.now() - 60 * MINUTE)
    theirs = recent.filter(guest=True) if host.guest else recent.filter(host=host.id)
    if theirs.count() >= TABLES_AN_HOUR:
        who = "Guests" if host.guest else "You"
        raise Refusal(f"{who} have opened {TABLES_AN_HOUR} tables in an hour, which is the limit.")
