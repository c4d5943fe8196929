"""Who belongs in each round of the finals."""

from collections.abc import Collection

from league import pairing
from league.scoring.matches import FORFEITED
from league.seasons.matches import counted
from league.seasons.ranking import knockout_positions, league_table
from league.seasons.state import SeasonState


def finalists(state: SeasonState, number: int, seated: Collection[str] = ()) -> list[str]:
    """The players of a knockout round, best seed first, by the results as they stand.

    Somebody who is away makes room for the next in line, unless they are `seated` already.
    """
    matches, settings = counted(state), state.settings
    table = [
        row
        for row in league_table(state, matches)
        if row.player in seated or not state.excused(number, row.player)
    ]
    if number == 1 or state.round(number - 1).stage == "league":
        return [row.player for row in table if row.qualified][: settings.finals]
    before, seeds = state.round(number - 1), [row.player for row in table]
    positions = knockout_positions(state, number - 1, matches)
    # A tie at a table goes to the better seed, and so does a table that was voided.
    by_place = sorted(range(len(seeds)), key=lambda seed: positions.get(seeds[seed], FORFEITED))
    going_on = pairing.survivors(
        [[seed for seed in by_place if seeds[seed] in players] for players in before.tables],
        [seed for seed in by_place if seeds[seed] in before.byes],
        settings.table_size,
        settings.seats[0],
        settings.seats[-1],
    )
    return [seeds[seed] for seed in going_on]


def misplaced_finalists(state: SeasonState) -> list[tuple[int, list[str], list[str]]]:
    """Each seated round of the finals that today's results would fill differently.

    Gives its number, who should be in it and is not, and who is in it and should not be.
    """
    found = []
    for number, seating in enumerate(state.rounds, start=1):
        if seating.stage == "final" and seating.seated:
            places = [*seating.byes, *(who for table in seating.tables for who in table)]
            seated = [who for who in places if who in state.entrants]
            rightful = finalists(state, number, seated)
            if set(rightful) != set(seated):
                missing = [who for who in rightful if who not in seated]
                found.append((number, missing, [who for who in seated if who not in rightful]))
    return found
