"""`python -m tests.games.conformance.recordings NAME`, which the guide of release 0.1.0 gives.

`corner-office check-game` does the same without a checkout.
"""

import sys

from games.conformance.recordings import path_of, record
from tests.games.conformance.test_every_game import GAMES, RECORDED

if __name__ == "__main__":
    for game in GAMES:
        if not path_of(game, RECORDED).exists() and game.name in (sys.argv[1:] or [game.name]):
            print(f"Recorded {record(game, RECORDED).name}")
