"""Pass the Buck's part in a Performance Review."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from games.analyst import Analyst, Places, Tally
from games.pass_the_buck import narration
from games.pass_the_buck.bots.belief import belief
from games.pass_the_buck.bots.guessing import guess_state
from games.pass_the_buck.bots.hunches import finish, finish_turn
from games.pass_the_buck.bots.odds import read
from games.pass_the_buck.bots.outlook import expected_place
from games.pass_the_buck.bots.rollout import Rollout
from games.pass_the_buck.bots.sharp import sharp
from games.pass_the_buck.bots.steady import steady
from games.pass_the_buck.events import Event, HrCalled, OfferAnswered
from games.pass_the_buck.moves import Move
from games.pass_the_buck.state import State
from games.pass_the_buck.view import View, view


class BuckAnalyst(Analyst[State, Move, Event, View]):
    trials_per_hand = 18_000

    def alternatives(self, view: View, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
        return list(dict.fromkeys(bot(view, moves, rng) for bot in (sharp, steady)))

    def trials(self, view: View, rng: Random) -> Iterator[Callable[[Move], float]]:
        seat, odds = view.seat, _common_odds(view)
        assert seat is not None
        beliefs = {other: belief(view, other) for other in range(len(odds)) if other != seat}

        def place(state: State, luck: int, move: Move) -> float:
            match = Rollout(state, odds, Random(luck))
            match.make(move)
            finish_turn(match, state.turn)
            return expected_place(match, seat)

        while True:
            yield partial(place, guess_state(view, rng, beliefs), rng.getrandbits(32))

    def endings(self, state: State, rng: Random) -> Iterator[Places]:
        odds = _common_odds(view(state, None))
        while True:
            # Shuffle the piles. In their real order, one card more or less drawn would swing the
            # whole chart.
            match = Rollout(state, odds, rng)
            rng.shuffle(match.pile)
            rng.shuffle(match.department_pile)
            yield finish(match)

    def places(self, state: State) -> Places:
        assert state.places is not None
        return dict(enumerate(state.places))

    def phrase(self, move: Move, names: Sequence[str]) -> str:
        return narration.phrase(move, names)

    def tallies(self, events: Sequence[Event], seats: int) -> Sequence[Tally]:
        def each(doers: Iterable[int]) -> tuple[int, ...]:
            return tuple(map(list(doers).count, range(seats)))

        calls = [event for event in events if isinstance(event, HrCalled)]
        lies = (event for event in events if isinstance(event, OfferAnswered) and event.lied)
        hits = [call for call in calls if call.lied]
        return (
            Tally("Bluffs tried", each(lie.seat for lie in lies)),
            Tally("Bluffs caught", each(hit.accused for hit in hits)),
            Tally("HR’s hit rate", each(hit.seat for hit in hits), each(c.seat for c in calls)),
        )


def _common_odds(seen: View) -> list[list[float]]:
    """For each seat, its odds of being in each department, from public clues alone."""
    public = replace(seen, disclosures=())
    return [list(read(public, seat).is_in.values()) for seat in range(len(seen.players))]
