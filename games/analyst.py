"""What a game supplies so that its hands can have a Performance Review. It is optional."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Generic, TypeAlias, TypeVar

import msgspec

State = TypeVar("State")
Move = TypeVar("Move")
Event = TypeVar("Event")
View = TypeVar("View")

Places: TypeAlias = Mapping[int, int]
"""The place in one hand, where 1 is best, of each seat that plays it."""


class Tally(msgspec.Struct, frozen=True):
    """Something worth counting in a hand, with a number for each seat."""

    label: str
    counts: tuple[int, ...]
    out_of: tuple[int, ...] | None = None


class Analyst(ABC, Generic[State, Move, Event, View]):
    """Decisions are judged from a view alone. Only the chart of the hand may see a state."""

    trials_per_hand: int = 4500
    """How many trials a hand's decisions share. They should take about two seconds of CPU."""

    @abstractmethod
    def alternatives(self, view: View, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
        """The few legal moves that a good player would consider."""

    @abstractmethod
    def trials(self, view: View, rng: Random) -> Iterator[Callable[[Move], float]]:
        """Endless trials, each on a likely deal of the unseen cards.

        A trial is a function from a move to the seat's place after it, or to the expected place if
        it stops short of the end. Every move tried on one deal should meet the same luck.
        """

    @abstractmethod
    def endings(self, state: State, rng: Random) -> Iterator[Places]:
        """Endless samples of the final places, if equal players play on with the cards now held."""

    @abstractmethod
    def places(self, state: State) -> Places:
        """Each seat's place in the hand that has just ended."""

    @abstractmethod
    def phrase(self, move: Move, names: Sequence[str]) -> str:
        """A move as an instruction, in lower case and with no full stop: `call HR`."""

    def misgivings(self, view: View, moves: Sequence[Move]) -> Sequence[float]:
        """For each move, the places that rules of thumb expect it to lose.

        The review blends these with the results of its trials, which are noisy.
        """
        return ()

    def is_in_play(self, state: State) -> bool:
        """False if somebody is to act between two hands."""
        return True

    def tallies(self, events: Sequence[Event], seats: int) -> Sequence[Tally]:
        return ()
