"""Looking ahead, because a round with no repeat can still force one in a later round.

The rest of the season is sketched without regard to scores. A round is passed over if another leads
to fewer repeats. This is a search with a fixed number of steps, not a proof, and it cannot foresee
a withdrawal or a late entry.
"""

from collections.abc import Iterator
from itertools import islice

from league.pairing.by_score.groups import Groups
from league.pairing.by_score.sketches import Sketch, Sketcher
from league.pairing.designs import Tables
from league.pairing.field import Field
from league.pairing.planner import Planner

SMALL_FIELD = 64
TINY_FIELD = 12
"""Up to this many players, the search is reliable enough to compare sketches with repeats."""
OPTIONS = 24
"""How many candidate rounds are tried before one is taken from a sketch instead."""
TINY_FIELD_OPTIONS = 120


def looking_ahead(field: Field, groups: Groups, options: Iterator[Tables], steps: int) -> Tables:
    """The first of the options after which the season can have the fewest repeats."""
    best = next(options)
    if field.size > SMALL_FIELD or _any_round_will_do(field) or (rounds := _horizon(field)) == 1:
        return best
    sketcher = Sketcher(field.request, field.players, rounds, steps)

    def faults_after(tables: Tables, enough: int) -> int:
        return sketcher.after(field.named(tables)).search(enough).faults

    if (faults := faults_after(best, sketcher.floor)) <= sketcher.floor:
        return best
    sketches = _best_sketches(sketcher)
    if not sketches or faults <= (fewest := sketches[0].faults):
        return best
    # Any round of a sketch could be played first, if it has the right players.
    safe = (
        field.tables_and_byes(each)
        for sketch in sketches
        for index, each in enumerate(sketch.rounds)
        if field.present(index) == field.present(0)
    )
    fallback = min(safe, key=groups.merit)
    for option in islice(options, OPTIONS if field.size > TINY_FIELD else TINY_FIELD_OPTIONS):
        if groups.merit(option) > groups.merit(fallback):
            break
        if faults_after(option, fewest) <= fewest:
            return option
    return fallback


def _any_round_will_do(field: Field) -> bool:
    if not (field.request.history or field.request.absent or any(field.barred)):
        return True
    # Pairs do not get stuck while each player has more than half of the field still to meet.
    is_roomy = field.size > TINY_FIELD and 2 * min(field.owed(1)) > field.size + 2
    return field.rule.size == 2 and is_roomy


def _horizon(field: Field) -> int:
    """This round and the later ones, but no more than it takes for everybody to meet."""
    left, planner = min(field.request.later_rounds + 1, field.size), Planner(field, 0)
    return next((rounds for rounds in range(1, left) if not planner.floor(rounds)), left)


def _best_sketches(sketcher: Sketcher) -> list[Sketch]:
    """The sketches with the fewest faults, if they are good enough to split a score group for."""

    def is_flawless(sketch: Sketch) -> bool:
        return sketch.faults <= sketcher.floor

    found = list(sketcher.searches())
    if not any(map(is_flawless, found)):
        found += islice(filter(is_flawless, sketcher.recalled()), 1)
    if len(sketcher.players) > TINY_FIELD:
        found = [sketch for sketch in found if is_flawless(sketch) or not sketch.repeats]
    fewest = min((sketch.faults for sketch in found), default=0)
    return [sketch for sketch in found if sketch.faults == fewest]
