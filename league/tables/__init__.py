"""One match in play: seats, moves, clocks, bot turns, replay."""
