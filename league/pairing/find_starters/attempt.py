"""One seeded attempt at a design: draw a group, then try some of its actions."""

from math import comb

from league.pairing.designs.catalogue import Starter
from league.pairing.dice import Dice
from league.pairing.find_starters.cover import Cover
from league.pairing.find_starters.groups import draw_group
from league.pairing.find_starters.rotation import first_round
from league.pairing.sizes import TableRule

ACTIONS = 16
PAIR_ORBITS = (16, 20, 24, 28, 32, 40, 50, 70)
"""Caps on the size of the search, one to an attempt: the more symmetry, the sooner it ends."""


def attempt(players: int, table_size: int, rounds: int, seed: int) -> Starter | None:
    """Look for rounds in which no pair meets twice or, if there are too many, every pair meets.

    With one round fewer than there are players, every pair must meet equally often.
    """
    dice = Dice(seed)
    sizes = TableRule(table_size).split(players)
    repeats = max(0, rounds * sum(comb(size, 2) for size in sizes) - comb(players, 2))
    if rounds == players - 1:
        turn = [*range(1, rounds), 0, rounds]
        first = first_round(len(sizes), table_size, dice)
        return (
            Starter(players, table_size, rounds, repeats, seed, [turn], [first]) if first else None
        )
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
            starter = Starter(players, table_size, rounds, repeats, seed, generators, base)
            if _shares_short_tables(starter):
                return starter
    return None


def _shares_short_tables(starter: Starter) -> bool:
    _, longest = starter.shape
    short = [
        p for tables in starter.develop() for table in tables if len(table) < longest for p in table
    ]
    share = len(short) // starter.players
    return all(abs(short.count(player) - share) <= 1 for player in range(starter.players))
