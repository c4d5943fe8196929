"""One seeded attempt at a design: draw a group, then try some of its actions."""

from math import comb

from league.pairing.designs.catalogue import Starter
from league.pairing.dice import Dice
from league.pairing.find_starters.cover import Cover
from league.pairing.find_starters.groups import draw_group
from league.pairing.sizes import TableRule

ACTIONS = 16
PAIR_ORBITS = (16, 20, 24, 28, 32, 40, 50, 70)
"""Caps on the size of the search, one to an attempt: the more symmetry, the sooner it ends."""


def attempt(players: int, table_size: int, rounds: int, seed: int) -> Starter | None:
    """Look for rounds in which no pair meets twice or, if there are too many, every pair meets."""
    dice = Dice(seed)
    sizes = TableRule(table_size).split(players)
    repeats = max(0, rounds * sum(comb(size, 2) for size in sizes) - comb(players, 2))
    group = draw_group(players, rounds, dice)
    tried = []
    for _ in range(ACTIONS):
        on_players = group.draw_stabilisers(players, dice)
        on_rounds = group.draw_stabilisers(rounds, dice)
        action = group.action(on_players)
        if (on_players, on_rounds) in tried or action.count(action[0]) > 1:
            continue
        tried.append((on_players, on_rounds))
        cover = Cover(group, action, sizes, repeats)
        if cover.pair_orbits > PAIR_ORBITS[seed % len(PAIR_ORBITS)]:
            continue
        if base := cover.solve(on_rounds, dice):
            generators = [action[g] for g in group.generators()]
            return Starter(players, table_size, rounds, repeats, seed, generators, base)
    return None
