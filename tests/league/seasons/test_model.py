"""Organisers and players do things at random, and the season must agree with a simple recount.

The model knows which real game each action is about. The season has to work that out.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from uuid import UUID

import pytest
from msgspec.structs import replace

from league.archive.verify import verify_database
from league.errors import Question, Refusal
from league.instants import to_datetime
from league.log.envelope import Actor
from league.members.models import Role
from league.seasons import people
from league.seasons.domain import commands as c
from league.seasons.resolver import Resolver
from league.seasons.service import Form, execute
from tests.office import NAMES, Office, work

pytestmark = pytest.mark.usefixtures("db", "time")

DAY = 86_400_000
PLAYERS = NAMES[:6]
TWIN = "Anne"
"""A second record of Ann's, with no account."""


@dataclass
class Game:
    """One game that really was played, and what should be on record for it."""

    order: list
    played_at: int
    table: tuple = ("", "")
    status: str = "unknown"
    recorded: list | None = None
    reporter: str | None = None
    reported_at: int = 0
    imported: bool = False
    match: UUID | None = None


class World:
    def __init__(self, seed, time, **chosen):
        self.rng, self.time, self.games, self.done = Random(seed), time, [], Counter()
        self.left, self.closed, self.merged = set(), False, False
        self.office = Office([*PLAYERS, TWIN], game="results-only", tiebreaks=[], **chosen)
        self.ladder = not self.office.state.settings.has_rounds
        self.actors = {name: self._actor(name, Role.PLAYER) for name in PLAYERS}
        self.actors[None] = self._actor("Olga", Role.ORGANISER)

    def _actor(self, name, role):
        return Actor("person", str(self.office.account(name, role).id))

    def give(self, command, by=None, accepted=()):
        return execute(self.office.season, self.actors[by], command, Form("", accepted))

    def refused(self, command, by=None):
        with pytest.raises(Refusal):
            self.give(command, by)

    def pick(self, *statuses):
        games = [game for game in self.games if game.status in statuses]
        return self.rng.choice(games) if games else None

    def version_of(self, game):
        """The order as somebody remembers it, which is not always as it was."""
        wrong = self.rng.random() < 0.3
        return self.rng.sample(game.order, len(game.order)) if wrong else list(game.order)

    def placings(self, order):
        return self.office.order(" ".join(order))

    # What can happen. Each returns whether it did.

    def play(self):
        if self.closed:
            return False
        self.time.advance(days=1)
        work()
        for game in self.games:
            if game.status == "reported" and game.reported_at + 2 * DAY <= self.time.now():
                game.status = "counted"
        if self.ladder:
            pool = [name for name in PLAYERS if name not in self.left]
            pool = [
                TWIN if n == "Ann" and not self.merged and self.rng.random() < 0.5 else n
                for n in pool
            ]
            self.games.append(
                Game(self.rng.sample(pool[:4], self.rng.choice([2, 2, 3])), self.time.now())
            )
        elif self.office.state.next_round and self.rng.random() < 0.6:
            number = self.office.open_round()
            for table, names in enumerate(self.office.tables(number), start=1):
                if TWIN not in names:
                    order = self.rng.sample(names, len(names))
                    self.games.append(Game(order, self.time.now(), (number, table)))
        return True

    def report(self):
        game = self.pick("unknown", "reported", "disputed", "counted")
        if not game or self.closed or self.left & set(game.order):
            return False
        by = self.rng.choice([None, *(name for name in game.order if name != TWIN)])
        order = self.version_of(game)
        table = None if self.ladder else self.office.state.fixture(*game.table).id
        command = c.Report(self.placings(order), table, game.played_at)
        by_another = game.status == "reported" and by not in (None, game.reporter)
        if not self.ladder and (
            game.status == "counted" or (by_another and order != game.recorded)
        ):
            self.refused(command, by)
            return True
        try:
            receipt = self.give(command, by)
        except Question as question:
            asked_about = UUID(question.params["match"])
            if asked_about != game.match:
                assert game.status == "unknown"
                receipt = self.give(replace(command, another=True), by)
            elif game.status == "counted":
                return True
            else:
                receipt = self.give(replace(command, match=game.match), by)
        assert game.match in (None, receipt.match)
        if game.status == "counted" or (by_another and order == game.recorded):
            assert order == game.recorded
            game.status = "counted"
        else:
            game.status, game.match = "reported" if by else "counted", receipt.match
            game.recorded, game.reporter, game.reported_at = order, by, self.time.now()
        return True

    def confirm(self):
        if game := self.pick("reported", "disputed"):
            by = self.rng.choice([None, *PLAYERS])
            if by is None or (
                by in game.order and by != game.reporter and game.status == "reported"
            ):
                self.give(c.Confirm(game.match), by)
                game.status = "counted"
            else:
                self.refused(c.Confirm(game.match), by)
        return game

    def dispute(self):
        if game := self.pick("reported", "counted"):
            by = self.rng.choice([None, *PLAYERS])
            if game.status == "reported" and by in (None, *game.order):
                self.give(c.Dispute(game.match, "No"), by)
                game.status = "disputed"
            else:
                self.refused(c.Dispute(game.match, "No"), by)
        return game

    def take_file(self):
        """The office's own sheet, with games that the season may or may not know of."""
        games = [
            game
            for game in self.games
            if self.rng.random() < 0.6
            and not self.left & set(game.order)
            # On a ladder, a sheet that disagrees with a typed result could be another match.
            and not (self.ladder and game.recorded not in (None, game.order) and not game.imported)
        ]
        if not games or self.closed:
            return False
        heading = "date,player,place" if self.ladder else "date,player,place,round,table"
        rows = [
            ",".join(
                map(str, (to_datetime(g.played_at).isoformat(), name, place, *g.table))
            ).rstrip(",")
            for g in games
            for place, name in enumerate(g.order, start=1)
        ]
        receipt = self.give(Resolver(self.office.season).results("\n".join([heading, *rows])))
        new = [game for game in games if game.status not in ("counted", "void")]
        recorded = [each for each in receipt.decision.events if hasattr(each, "placings")]
        for game, event in zip(new, recorded, strict=True):
            assert game.match in (None, UUID(event.match))
            game.status, game.recorded, game.imported = "counted", list(game.order), True
            game.match = UUID(event.match)
        return True

    def correct(self):
        game = self.pick("reported", "disputed", "counted", "void")
        if game and ((order := self.version_of(game)) != game.recorded or game.status != "counted"):
            self.refused(
                c.Correct(game.match, self.placings(order), "Mine"), self.rng.choice(PLAYERS)
            )
            self.give(c.Correct(game.match, self.placings(order), "Misread"))
            game.status, game.recorded = "counted", order
            return True
        return False

    def void(self):
        if game := self.pick("reported", "disputed", "counted"):
            self.give(c.Void(game.match, "Wrong deck"))
            game.status = "void"
        return game

    def merge(self):
        if self.merged or "Ann" in self.left:
            return False
        people.merge(self.actors[None], self.office.player(TWIN), self.office.player("Ann"))
        self.merged = True
        for game in self.games:
            for order in filter(None, (game.order, game.recorded)):
                order[:] = ["Ann" if name == TWIN else name for name in order]
        return True

    def withdraw(self):
        if self.left or self.closed or len(self.games) < 4:
            return False
        self.left.add(name := self.rng.choice(PLAYERS))
        self.give(c.Withdraw(self.office.id(name)))
        return True

    def close(self):
        if self.closed or self.done.total() < 45:
            return False
        if self.pick("disputed"):
            self.refused(c.Close(early=True))
            return False
        self.give(c.Close(early=True))
        self.closed = True
        for game in self.games:
            game.status = "counted" if game.status == "reported" else game.status
        return True

    def step(self):
        actions = [*[self.play] * 4, *[self.report] * 9, self.confirm, self.dispute, self.dispute]
        actions += [self.take_file, self.take_file, self.correct, self.void]
        action = self.rng.choice([*actions, self.merge, self.withdraw, self.close])
        if action():
            self.done[action.__name__] += 1
            self.check()

    def check(self):
        state, points, played = self.office.state, Counter(), Counter()
        known = {game.match: game.status for game in self.games if game.match}
        assert {each.id: each.status for each in state.all_results()} == known
        assert len(known) == sum(game.status != "unknown" for game in self.games)
        for game in self.games:
            for beaten, name in enumerate(game.recorded[::-1] if game.status == "counted" else ()):
                points[name] += Fraction(100 * beaten, len(game.recorded) - 1)
                played[name] += 1
        rows = self.office.standings()
        assert {name: (row.points, row.played) for name, row in rows.items()} == {
            name: (points[name], played[name]) for name in PLAYERS + [TWIN] * (not self.merged)
        }
        if self.closed:
            eligible = {name: points[name] for name in played if name not in self.left}
            best = {name for name in eligible if eligible[name] == max(eligible.values())}
            assert {name for name, row in rows.items() if row.player_id in state.champions} == best


@pytest.mark.parametrize(
    "chosen",
    [{"pairing": "ladder"}, {"table_size": 2, "every": "52w"}],
    ids=["ladder", "round robin"],
)
def test_no_match_counts_twice_and_the_standings_equal_a_recount(chosen, time):
    done = Counter()
    for seed in range(3):
        world = World(seed, time, slug=f"s{seed}", league=f"l{seed}", **chosen)
        for _ in range(110):
            world.step()
        done += world.done
    verify_database().agreed()
    assert set(done) == {
        *("play", "report", "confirm", "dispute", "take_file"),
        *("correct", "void", "merge", "withdraw", "close"),
    }
