"""Seating one more round: keep what fits of a suggestion, and fill the rest greedily."""

from operator import add

from league.pairing.board import Board
from league.pairing.designs import Tables
from league.pairing.dice import Dice
from league.pairing.rooms import rooms

Frame = tuple[int, list[int]]
"""A table's seats, and its ghost if it has one."""

PLAYERS_WEIGHED = 128
TABLES_FIRST = 8
"""How many tables choose from everyone. The rest choose from the next `PLAYERS_WEIGHED`."""


def seat_round(board: Board, suggestion: Tables, dice: Dice) -> None:
    """Add the next round. The suggestion may have the wrong players, tables or sizes."""
    layouts = [(room, frames(board, len(room))) for room in rooms(board, suggestion, dice)]
    # Fair shares must include this round before its short tables and byes are given out.
    outline = board.sitting(deal(room, layout) for room, layout in layouts)
    board.share_out(outline, 1)
    seated = [_fill(board, room, layout, suggestion, dice) for room, layout in layouts]
    board.share_out(outline, -1)
    board.add(board.sitting(seated))


def frames(board: Board, players: int) -> list[Frame]:
    """A room's tables, longest first. A bye is a table of one."""
    sizes = board.field.rule.split(players)
    sizes += (1,) * (players - sum(sizes))
    return [(seats, board.ghost_at(seats, sizes[0])) for seats in sizes]


def deal(room: list[int], layout: list[Frame]) -> Tables:
    players = iter(room)
    return [[next(players) for _ in range(seats)] + ghost for seats, ghost in layout]


def _fill(
    board: Board, room: list[int], layout: list[Frame], suggestion: Tables, dice: Dice
) -> Tables:
    here = set(room)
    kept = sorted(([p for p in table if p in here] for table in suggestion), key=len, reverse=True)
    kept += [[] for _ in layout]
    tables = [table + ghost for table, (_, ghost) in zip(kept, layout, strict=False)]
    lengths = [seats + len(ghost) for seats, ghost in layout]
    vacant = [table for table, length in zip(tables, lengths, strict=True) if len(table) < length]
    for table, length in zip(tables, lengths, strict=True):
        while len(table) > length:
            table.remove(_easiest_to_move(board, table, vacant))
    here.difference_update(*tables)
    loose = sorted(dice.shuffled(p for p in room if p in here), key=lambda p: -board.owed[p])
    # Fill the byes first, so that they are fair. Next fill the table of the player who is owed the
    # most meetings, so that every added round helps. Then fill the short tables, while there are
    # still players to choose from.
    resting = [index for index, (seats, _) in enumerate(layout) if seats == 1]
    playing = range(len(layout) - len(resting))
    for turn, index in enumerate([*resting, *playing[:1], *reversed(playing[1:])]):
        if len(tables[index]) < lengths[index]:
            reach = len(loose) if turn < len(resting) + TABLES_FIRST else PLAYERS_WEIGHED
            _complete(board, tables[index], lengths[index], loose, reach)
    board.steps += len(room)
    return [sorted(table) for table in tables]


def _easiest_to_move(board: Board, table: list[int], vacant: Tables) -> int:
    def cost(player: int) -> int:
        joins = board.up[player].__getitem__
        elsewhere = min((sum(map(joins, other)) for other in vacant[:8]), default=0)
        return elsewhere - sum(map(joins, table))

    board.steps += len(table) * (2 + len(vacant[:8]))
    return min((player for player in table if player < board.size), key=cost)


def _complete(board: Board, table: list[int], length: int, loose: list[int], reach: int) -> None:
    """Fill the table with the cheapest of the loose players, taking them off that list."""
    if table == [board.bench]:
        table.append(min(reversed(loose), key=board.up[board.bench].__getitem__))
        loose.remove(table[-1])
        return
    near = loose[:reach]
    costs = [0] * len(near)
    for seat in range(length):
        if seat == len(table):
            best = costs.index(min(costs))
            del costs[best]
            table.append(near.pop(best))
            loose.remove(table[-1])
        costs = list(map(add, costs, map(board.up[table[seat]].__getitem__, near)))
    board.steps += length * (2 + len(near) // 12)
