"""`steady` plays by rules of thumb."""

from collections.abc import Sequence
from random import Random

from games.corporate_shuffle.cards import RANK, WILD
from games.corporate_shuffle.moves import GiveBonus, Move, Play
from games.corporate_shuffle.view import View


def steady(view: View, moves: Sequence[Move], rng: Random) -> Move:
    gifts = [move for move in moves if isinstance(move, GiveBonus)]
    if gifts:
        return max(gifts, key=lambda gift: sum(RANK[card] for card in gift.cards))
    plays = [move for move in moves if isinstance(move, Play)]
    if not plays:
        return moves[-1]
    return max(plays, key=lambda play: (WILD not in play.cards, play.value or 0, len(play.cards)))
