"""The seats of a table that is in no round: how many, which bots hold them, who may come or go."""

from games.errors import IllegalMove
from games.protocol import AnyGame
from league.members.house import HOUSE_BOT, HOUSE_BOTS
from league.tables.domain import events as e
from league.tables.domain.state import TableState

_USUAL_SEATS = 4


def usual_seats(game: AnyGame) -> int:
    return min(max(_USUAL_SEATS, game.seats[0]), game.seats[-1])


def best_bot(game: AnyGame) -> str:
    return "sharp" if "sharp" in game.bots else HOUSE_BOT


def chosen_bot(game: AnyGame, name: str | None) -> str | None:
    """Refuses the name of a bot that the game does not have."""
    if name:
        game.bot(name)
    return name or None


def house_bot_at(table: TableState) -> str:
    """The name of the bot that fills the empty seats of a table that is in no round."""
    return next((each.bot for each in table.opened.seats if each.bot), HOUSE_BOT)


def with_bots(host: str, seats: int, bot: str = HOUSE_BOT) -> list[e.Sitter]:
    return [e.Sitter(host), *(e.Sitter(house, bot) for house in HOUSE_BOTS[: seats - 1])]


def seat_to_take(table: TableState, former_seat: int | None = None) -> int | None:
    """The bot's seat that a newcomer takes, or None.

    A newcomer takes one before the deal, or if the game cannot add a seat. A bot that is to move
    keeps its seat if another will do. After the deal, somebody who has left cannot take one,
    because `seat_of` finds a player by their highest-numbered seat.
    """
    bots = [number for number, seat in enumerate(table.seats) if seat.bot]
    if not table.gathering and (former_seat is not None or not _bar_to_a_new_seat(table)):
        return None
    return min(bots, key=lambda number: number in table.to_act, default=None)


def bar_to_joining(table: TableState, former_seat: int | None = None) -> str | None:
    if table.opened.kind != "casual":
        return "Only a casual table can be joined."
    if table.status != "playing":
        return "The match is over."
    if table.is_rated and not table.gathering:
        return "This match is rated, so nobody can join once the cards are dealt."
    if former_seat is not None and (table.seats[former_seat].left_in or 0) > len(table.hand_ends):
        return "A stand-in is finishing your hand. You can join again after it."
    return _bar_to_a_new_seat(table) if seat_to_take(table, former_seat) is None else None


def bar_to_dealing(table: TableState) -> str | None:
    if table.is_rated and sum(seat.is_person for seat in table.seats) < 2:
        return "A rated match needs at least two people. Wait for a colleague to join."
    return None


def _bar_to_a_new_seat(table: TableState) -> str | None:
    if len(table.seats) >= len(HOUSE_BOTS):
        return f"At most {len(HOUSE_BOTS)} players can ever join one table."
    try:
        table.game.admit(table.match)
    except IllegalMove as error:
        full = table.gathering or error.rule == "closed-table"
        return "The table is full." if full else error.reason
    return None


def can_spare(table: TableState, seat: int) -> bool:
    if sum(each.left_in is None for each in table.seats) <= table.game.seats[0]:
        return False
    try:
        table.game.release(table.match, seat)
    except IllegalMove:
        return False
    return True
