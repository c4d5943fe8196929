"""One seeded attempt at a design: draw a group, then search among the designs that it fixes."""

from math import comb

from league.pairing.designs import Design
from league.pairing.designs.catalogue import Starter
from league.pairing.dice import Dice
from league.pairing.find_starters.cover import Cover
from league.pairing.find_starters.groups import draw_group
from league.pairing.find_starters.rotation import first_round

Found = tuple[list[list[int]], Design]
"""Generators and base rounds."""

ACTIONS = 16
PAIR_ORBITS = (16, 20, 24, 28, 32, 40, 50, 70)
"""Limits on the orbits of pairs. Each attempt uses one, and a lower one ends sooner."""


def attempt(players: int, table_size: int, rounds: int, seed: int) -> Starter | None:
    """Look for rounds in which no pair meets twice or, if there are too many, every pair meets.

    With one round fewer than there are players, every pair must meet equally often.
    """
    repeats = max(0, rounds * players * (table_size - 1) // 2 - comb(players, 2))
    if rounds == players - 1:
        found = _by_rotation(players, table_size, seed)
    else:
        found = _by_backtracking(players, table_size, rounds, repeats, seed)
    return Starter(players, table_size, rounds, repeats, seed, *found) if found else None


def _by_rotation(players: int, size: int, seed: int) -> Found | None:
    turn = [*range(1, players - 1), 0, players - 1]
    first = first_round(players // size, size, Dice(seed))
    return ([turn], [first]) if first else None


def _by_backtracking(players: int, size: int, rounds: int, repeats: int, seed: int) -> Found | None:
    dice = Dice(seed)
    group = draw_group(players, rounds, dice)
    tried = []
    for _ in range(ACTIONS):
        on_players = group.draw_stabilisers(players, dice)
        on_rounds = group.draw_stabilisers(rounds, dice)
        action = group.action(on_players)
        if (on_players, on_rounds) in tried or action.count(action[0]) > 1:
            continue
        tried.append((on_players, on_rounds))
        cover = Cover(group, action, size, repeats)
        small = cover.orbits <= PAIR_ORBITS[seed % len(PAIR_ORBITS)]
        if small and (base := cover.solve(on_rounds, dice)):
            return [action[g] for g in group.generators()], base
    return None
