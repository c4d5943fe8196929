"""Swiss rounds: tables by standing, avoiding repeats.

A request with `points` is seated by `by_score`. Without them, the gaps in rank are kept small,
which is how a season made by release 0.1.0 is seated.
"""

from league.pairing import prices
from league.pairing.board import Board
from league.pairing.by_score import by_score
from league.pairing.dice import Dice
from league.pairing.field import Field
from league.pairing.request import Request, Round
from league.pairing.seats import order_seats
from league.pairing.sweeps import seat_in_order


def swiss(request: Request) -> tuple[Round, ...]:
    """One round, in which players sit as near to their equals as they can without a repeat."""
    seated = _by_rank(request) if request.points is None else by_score(request, request.points)
    return order_seats(request, [seated])


def _by_rank(request: Request) -> Round:
    """Keep the squares of the gaps in rank small."""
    field, rounds = Field(request), len(request.history) + 1
    gaps = [prices.mismatched(gap * gap, rounds) for gap in range(field.size)]
    board = Board(field, 1, (gaps[a:0:-1] + gaps[: field.size - a] for a in range(field.size)))
    seat_in_order(board, Dice(request.seed))
    (tables,) = board.result()
    return field.named(sorted(tables))
