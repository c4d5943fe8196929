"""Which site each player sits at in a round. Only those without a site have a choice.

They are sent to a site greedily. So if one of them is also kept apart from somebody, the plan can
miss a meeting that was possible. `assess` then reports that pair as unmet.
"""

from league.pairing.board import Board
from league.pairing.designs import Tables
from league.pairing.dice import Dice


def rooms(board: Board, suggestion: Tables, dice: Dice) -> list[list[int]]:
    """Divide those present in the next round into groups that are seated separately."""
    field = board.field
    present = field.present(len(board.sittings))
    by_site: dict[str | None, list[int]] = {}
    for player in present:
        by_site.setdefault(field.sites[player], []).append(player)
    roaming = by_site.pop(None, [])
    if len(by_site) < 2:
        return [present] if present else []

    suggested = {
        player: site
        for table in suggestion
        for site in (field.sites[p] for p in table)
        if site in by_site
        for player in table
    }
    found = list(by_site.values())
    roaming = sorted(dice.shuffled(roaming), key=lambda player: -board.owed[player])
    for player in roaming:
        if player in suggested and _may_join(board, player, by_site[suggested[player]]):
            by_site[suggested[player]].append(player)
        else:
            allowed = [room for room in found if _may_join(board, player, room)]
            min(allowed or found, key=lambda room: _cost(board, player, room)).append(player)
    # If everyone has to meet, pin one owed meeting so that evening up the rooms cannot undo it.
    pinned = _owed_meeting(board, found, roaming) if field.request.rounds is None else ()
    _even_up(board, found, [player for player in roaming if player not in pinned])
    return found


def _owed_meeting(board: Board, found: list[list[int]], roaming: list[int]) -> tuple[int, ...]:
    for player in roaming:
        for other in next(room for room in found if player in room):
            if board.up[player][other] < 0:
                return player, other
    return ()


def _may_join(board: Board, player: int, room: list[int]) -> bool:
    """A room of one table has nowhere to put a pair kept apart."""
    field, players = board.field, len(room) + 1
    return field.barred[player].isdisjoint(room) or field.rule.split(players) != (players,)


def _cost(board: Board, player: int, room: list[int]) -> int:
    """What the best table that the player could hope for in the room would cost."""
    board.steps += len(room) // 8
    joins = sorted(map(board.up[player].__getitem__, room))[: board.field.rule.size - 1]
    return sum(joins)


def _even_up(board: Board, found: list[list[int]], roaming: list[int]) -> None:
    """Move players who have no site, if that avoids a bye or a table too small for the game."""
    rule = board.field.rule

    def stranded(players: int) -> int:
        return 2 * (players - sum(rule.split(players))) + (players < rule.least)

    for player in reversed(roaming):
        home = next(room for room in found if player in room)
        loss = stranded(len(home) - 1) - stranded(len(home))
        for room in found:
            helps = loss + stranded(len(room) + 1) < stranded(len(room))
            if helps and room is not home and _may_join(board, player, room):
                home.remove(player)
                room.append(player)
                break
