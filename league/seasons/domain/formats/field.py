"""Translates between a season's players and the numbers that the pairing package works with.

In doubles a number is a side, so formats need only name its lead.
"""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, zip_longest

from cachetools import LRUCache, cached

from league import pairing
from league.members.house import HOUSE_BOTS
from league.pairing.dice import Dice
from league.pairing.quality import combined
from league.scoring import NEW_RATING
from league.seasons.domain.events import Seating, Stage
from league.seasons.domain.facts import Facts
from league.seasons.domain.state import SeasonState

Planner = Callable[[pairing.Request], tuple[pairing.Round, ...]]


class Field:
    def __init__(
        self,
        state: SeasonState,
        facts: Facts,
        *,
        hurry: bool = False,
        strict: bool = False,
        division: Sequence[str] | None = None,
    ) -> None:
        """With `hurry`, a round that is seated by the standings does not wait for late results.

        With `strict`, a plan is refused if it has too few tables to part a pair who are kept apart.
        Otherwise the pair share a table, so that they never block a withdrawal or the next round.
        """
        self._state, self._facts, self._strict, self.hurry = state, facts, strict, hurry
        self._entrants = state.entrants if division is None else division
        numbers = {player: number for number, player in enumerate(self._entrants)}
        self._number = {player: numbers[state.side(player)[0]] for player in numbers}

    def league_rounds(
        self,
        planner: Planner,
        players: Sequence[str],
        rounds: int | None,
        scores: Mapping[str, Fraction] | None = None,
    ) -> list[Seating]:
        """Each division is seated by itself, and one that needs fewer rounds finishes early."""
        plans = [each._planned(planner, players, rounds, scores) for each in self._divisions()]
        return [
            Seating(
                "league",
                tuple(table for each in parts for table in each.tables),
                tuple(who for each in parts for who in each.byes),
            )
            for parts in zip_longest(*plans, fillvalue=Seating("league"))
        ]

    def _planned(
        self,
        planner: Planner,
        players: Sequence[str],
        rounds: int | None,
        scores: Mapping[str, Fraction] | None,
    ) -> list[Seating]:
        players = [who for who in players if who in self._number]
        if len(self._numbers(players)) < 2:
            return []
        request = self._request(players, rounds)
        if scores is not None:
            later = (self._state.settings.rounds or 0) - len(self._state.opened) - 1
            by_number = {self._number[who]: scores[who] for who in players}
            request = replace(request, points=by_number, later_rounds=later)
        planned = _plan(planner, request)
        return [self._seating(each, "league") for each in planned]

    def knockout_round(self, seeds: Sequence[str]) -> Seating:
        settings = self._state.settings
        seats = settings.seats
        request = pairing.Request(self._numbers(seeds), settings.table_size, seats[0], seats[-1])
        return self._seating(pairing.knockout(request)[0], "final")

    def seeded(self, leads: Sequence[str]) -> list[str]:
        """Best seed first. Sides with the same rating keep the roster's order."""
        settings, ratings = self._state.settings, self._facts.ratings
        if settings.seeding == "random":
            return Dice(settings.seed).shuffled(leads)

        def rating(lead: str) -> int:
            return sum(ratings.get(who, NEW_RATING.shown) for who in self._state.playing_side(lead))

        return sorted(leads, key=rating, reverse=True) if settings.seeding == "rating" else [*leads]

    def table(self, players: Sequence[str]) -> tuple[str, ...]:
        """The players' sides, with as many house bots as the game needs to be played online.

        Partners sit opposite.
        """
        state, settings = self._state, self._state.settings
        sides = [state.playing_side(lead) for lead in state.leads(players)]
        least, bots = 0 if settings.play == "in-person" else settings.seats[0], iter(HOUSE_BOTS)
        while len(sides) < least:
            sides.append(tuple(islice(bots, settings.side_size)))
        return tuple(who for partners in zip(*sides, strict=True) for who in partners)

    def byes(self, players: Sequence[str]) -> tuple[str, ...]:
        """Everybody on the players' sides."""
        state = self._state
        return tuple(who for lead in state.leads(players) for who in state.playing_side(lead))

    def quality(self) -> pairing.Quality | None:
        """How well the league rounds mix the field, played and planned together."""
        found = [mix for each in self._divisions() if (mix := each._quality())]
        return combined(found) if len(found) > 1 else next(iter(found), None)

    def _quality(self) -> pairing.Quality | None:
        seated = self._rounds(self._state.rounds)
        if len(self._numbers(self._state.field)) < 2 or not seated or self._state.settings.is_cup:
            return None
        request = self._request(self._state.field, None)
        return pairing.assess(request, seated[len(request.history) :])

    def _divisions(self) -> list["Field"]:
        return [
            Field(self._state, self._facts, hurry=self.hurry, strict=self._strict, division=each)
            for each in self._state.by_division(self._entrants).values()
        ]

    def _numbers(self, players: Iterable[str]) -> tuple[int, ...]:
        return tuple({self._number[who]: None for who in players if who in self._number})

    def _rounds(self, seatings: Iterable[Seating]) -> tuple[pairing.Round, ...]:
        league = (each for each in seatings if each.stage == "league" and each.seated)
        rounds = map(self._round, league)
        return tuple(r for r in rounds if r.tables or r.byes or not self._state.divisions)

    def _round(self, seating: Seating) -> pairing.Round:
        """A round in numbers, each once: a plan from before a merge may seat a person twice."""
        tables, seen = [], set[int]()
        for table in map(self._numbers, (*seating.tables, seating.byes)):
            tables.append(tuple(number for number in table if number not in seen))
            seen.update(table)
        return pairing.Round(tuple(filter(None, tables[:-1])), tables[-1])

    def _request(self, players: Sequence[str], rounds: int | None) -> pairing.Request:
        state, settings, opened = self._state, self._state.settings, len(self._state.opened)
        absent: dict[int, frozenset[int]] = {}
        for number, player in state.away:
            is_ahead = number > opened and player in self._number
            if is_ahead and state.excused(number, state.side(player)[0]):
                index = number - opened - 1
                absent[index] = absent.get(index, frozenset()) | {self._number[player]}
        return pairing.Request(
            players=self._numbers(players),
            table_size=settings.table_size,
            min_table=settings.seats[0],
            max_table=settings.seats[-1],
            rounds=rounds,
            cycles=settings.cycles,
            history=self._rounds(state.rounds[:opened]),
            absent=absent,
            apart=self._apart(),
            strict=self._strict,
            sites=self._sites(players) if settings.by_site else {},
            seed=settings.seed,
            even=not settings.fewest_rounds,
            # Until play begins, the best plan matters more than keeping the one before.
            previous=self._rounds(state.rounds[opened:]) if opened else (),
        )

    def _apart(self) -> frozenset[frozenset[int]]:
        """The sides to keep apart. A pair no longer counts once either has been replaced."""
        state = self._state
        pairs = (pair for pair in state.apart if all(w in state.playing_side(w) for w in pair))
        within = (pair for pair in pairs if all(who in self._number for who in pair))
        return frozenset(frozenset(self._numbers(pair)) for pair in within)

    def _sites(self, players: Sequence[str]) -> dict[int, str]:
        """Each side's site. Partners from two sites have none, and may sit anywhere."""
        sites = {}
        for lead in self._state.leads(players):
            people = (self._facts.people[who] for who in self._state.playing_side(lead))
            if len(own := {each.site.casefold() for each in people if each.site}) == 1:
                sites[self._number[lead]] = own.pop()
        return sites

    def _seating(self, planned: pairing.Round, stage: Stage) -> Seating:
        entrants = self._entrants
        tables = tuple(self.table([entrants[n] for n in table]) for table in planned.tables)
        return Seating(stage, tables, self.byes([entrants[number] for number in planned.byes]))


@cached(LRUCache(24), key=lambda planner, request: (planner, repr(request)), lock=threading.Lock())
def _plan(planner: Planner, request: pairing.Request) -> tuple[pairing.Round, ...]:
    """Cached because planning can take seconds, and a command may be decided again under a lock."""
    return planner(request)
