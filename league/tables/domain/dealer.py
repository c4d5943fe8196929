"""Turns moves into a table's events. Live play and `verify` both go through here."""

from collections.abc import Iterable, Mapping
from random import Random

from games.absent import require_installed
from games.chance import KeyedChance
from games.errors import IllegalMove
from games.records import Record
from league.log.envelope import SYSTEM, Actor, NewEvent
from league.tables.domain.events import (
    KeyRevealed,
    Sitter,
    SitterAdded,
    SitterLeft,
    TableAbandoned,
    TableFinished,
)
from league.tables.domain.evolve import evolve
from league.tables.domain.state import TableState

Keys = Mapping[str, bytes]
"""Each key by its commitment."""


class Dealer:
    """Collects the events of one append, and the state that they lead to. It does no I/O."""

    def __init__(self, table: TableState, keys: Keys, now: int) -> None:
        self.table = table
        self.now = now
        self.events: list[NewEvent] = []
        self._keys = keys

    def record(self, events: Iterable[Record], actor: Actor, move: Record | None = None) -> None:
        for event in events:
            # If its game is not installed, a table can be abandoned but not otherwise changed.
            if not isinstance(event, TableAbandoned):
                require_installed(self.table.game)
            self.events.append(NewEvent(event, actor, move))
            self.table = evolve(self.table, event, self.now, None if move is None else actor)
            move = None

    def move(self, seat: int, move: Record, actor: Actor) -> None:
        table = self.table
        if table.status != "playing":
            raise IllegalMove("match-over", "The match is over.")
        if table.gathering:
            raise IllegalMove("not-dealt", "The cards have not been dealt yet.")
        chance = KeyedChance(self._key())
        self.record(table.game.decide(table.match, seat, move, chance), actor, move)
        self.settle()

    def admit(self, sitter: Sitter, actor: Actor) -> None:
        self.record([SitterAdded(sitter), *self.table.game.admit(self.table.match)], actor)
        self.settle()

    def release(self, seat: int, actor: Actor) -> None:
        self.record([SitterLeft(seat), *self.table.game.release(self.table.match, seat)], actor)
        self.settle()

    def bot_generator(self) -> Random:
        """Seeded from the secret key: a retry repeats the choice, yet nobody can foresee it."""
        return Random(self._key() + str(self.table.version).encode())

    def settle(self) -> None:
        """Do what needs nobody's decision: reveal a used key, then finish or deal again."""
        if self.table.gathering:
            return
        game, match = self.table.game, self.table.match
        if (hand := game.hands_finished(match)) > len(self.table.hand_ends):
            self.record([KeyRevealed(hand, self._key().hex())], SYSTEM)
        if outcome := game.outcome(match):
            self.record([TableFinished(outcome.places, outcome.scores, self.table.absent)], SYSTEM)
        elif not game.to_act(match) and self._commitment() in self._keys:
            # An export lacks the next hand's key, so the audit of one stops before this deal.
            self.record(game.deal(match, KeyedChance(self._key())), SYSTEM)

    def _commitment(self) -> str:
        return self.table.commitments[len(self.table.hand_ends)]

    def _key(self) -> bytes:
        return self._keys[self._commitment()]
