"""What everybody sees of a table at one version. It is worked out once, however many are looking.

A live table's stage holds a spectator's view, so nothing that is drawn from it can hold a secret.
"""

import threading
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple
from uuid import UUID

import msgspec
from cachetools import LRUCache, cached
from django.template import TemplateDoesNotExist, engines
from django.template.backends.base import BaseEngine
from django.template.loader import render_to_string
from django.utils.functional import cached_property

from games.table_protocol import Cue, Nameplate, manners_of
from league import clock, sql
from league.log import store
from league.log.envelope import Envelope
from league.seasons.queries.fixtures import title_of_open_table
from league.tables.domain import attendance, turn_clock
from league.tables.domain.events import DeadlineSet, KeyRevealed, PassingChosen
from league.tables.domain.state import Seat, TableState
from league.tables.queries import visibility
from league.tables.queries.hours import hours_of
from league.web.play.faces import face_of
from league.web.play.naming import short_names

_BOOKKEEPING = tuple(kind.type_name() for kind in (DeadlineSet, KeyRevealed, PassingChosen))
_TONES = 10
_BILLING = """
    SELECT season.id, season.slug, season.name, summary.side_size
    FROM tables_table listed JOIN seasons_season season ON season.id = listed.season
    JOIN seasons_summary summary ON summary.season_id = season.id WHERE listed.id = %s
"""


class Person(NamedTuple):
    seat: int
    name: str
    short_name: str
    to_act: bool
    role: str
    present: bool
    due: int | None
    left: int | None
    """Milliseconds on a live clock. The browser counts them down, whatever time it thinks it is."""
    you: bool = False
    partner: bool = False
    """Whether they are on the visitor's side."""

    @property
    def initials(self) -> str:
        words = self.name.split() or ["?"]
        return (words[0][0] + words[-1][0]).upper() if len(words) > 1 else words[0][:2]

    @property
    def face(self) -> str:
        return face_of(self.name)

    @property
    def tone(self) -> int:
        """A colour that follows the name from table to table."""
        return 1 + zlib.crc32(self.name.encode()) % _TONES


class Billing(NamedTuple):
    slug: str
    season: str
    title: str
    side_size: int


def is_news(envelope: Envelope) -> bool:
    return envelope.type not in _BOOKKEEPING


class Stage:
    def __init__(
        self, table: TableState, replayed: msgspec.Struct | None = None, names: Sequence[str] = ()
    ) -> None:
        """For a replay, pass its view and `names`, which include players who joined later."""
        self.table, self.manners = table, manners_of(table.game)
        self._replayed, self._names = replayed, names
        self.hours_of = cache(hours_of)
        self._events: dict[int, list[Envelope]] = {}

    @cached_property
    def view(self) -> msgspec.Struct:
        if self._replayed is not None:
            return self._replayed
        return visibility.spectators_view(self.table)

    @cached_property
    def names(self) -> list[str]:
        return list(self._names) or visibility.seat_names(self.table)

    @cached_property
    def short_names(self) -> Sequence[str]:
        """For the felt and the prompt. The minutes and the results give names in full."""
        return short_names(tuple(self.names))

    @cached_property
    def fixture(self) -> Billing | None:
        for season, slug, name, side_size in sql.rows(_BILLING, [self.table.id.hex]):
            in_round = self.table.opened.kind == "season"
            title = title_of_open_table(UUID(str(season)), self.table.id) if in_round else "Rated"
            return Billing(slug, name, title, side_size)
        return None

    @cached_property
    def people(self) -> list[Person]:
        table = self.table
        present = attendance.present(table, clock.now()) if table.awaits_sitting else ()
        return [self._person(n, seat, n in present) for n, seat in enumerate(table.seats)]

    @property
    def clocks(self) -> dict[int, int]:
        return {each.seat: each.left for each in self.people if each.left is not None}

    @cached_property
    def nameplates(self) -> Sequence[Nameplate]:
        plates = self.manners.nameplates(self.view)
        return plates or [Nameplate(person.seat) for person in self.people]

    @cached_property
    def templates(self) -> dict[str, object]:
        """The optional templates that this game provides."""
        return _templates(self.table.game.name, engines["django"])

    @cached_property
    def sides(self) -> int:
        """The number of sides. Partners sit opposite each other."""
        size = _side_size(self.table.id) if self.table.opened.season else 1
        return len(self.table.seats) // size

    @cached_property
    def felt(self) -> str:
        """The middle of the table, for a game that has `felt.html`."""
        board = self.manners.board(self.view, self.short_names)
        context = {"view": self.view, "names": self.short_names, "board": board}
        return render_to_string(f"games/{self.table.game.name}/felt.html", context)

    @cached_property
    def scorecard(self) -> str:
        """How the last hand ended, while the match goes on."""
        hand = len(self.table.hand_ends)
        if not hand or self.table.status != "playing":
            return ""
        view = _view_after_hand(self.table, hand)
        scores = [(self.people[score.seat], score) for score in self.manners.scorecard(view)]
        lines = () if scores else self.table.game.describe(view, self.names)
        context = {"table_id": self.table.id, "hand": hand, "scores": scores, "lines": lines}
        return render_to_string("play/_scorecard.html", context)

    @cached_property
    def last_gains(self) -> list[int | None]:
        """Each seat's points from the last of several hands, which gets no scorecard of its own."""
        hand, seats = len(self.table.hand_ends), range(len(self.table.seats))
        if hand < 2 or self.sides < len(seats):
            return []
        scores = self.manners.scorecard(_view_after_hand(self.table, hand))
        gains = {score.seat: score.gained for score in scores}
        return [gains.get(seat) for seat in seats] if gains else []

    def events_after(self, version: int) -> list[Envelope]:
        """The stored events, secrets included.

        Pass them through `visibility` before showing any.
        """
        if version not in self._events:
            later = store.read(self.table.id, version)
            self._events[version] = list(takewhile(self._has_happened, later))
        return self._events[version]

    def cue(self, envelope: Envelope) -> Cue | None:
        event = visibility.public_form(self.table, envelope)
        return None if event is None else self.manners.cue(event, self.short_names)

    def _has_happened(self, envelope: Envelope) -> bool:
        return envelope.version <= self.table.version

    def _person(self, number: int, seat: Seat, present: bool) -> Person:
        live = self._replayed is None
        due = turn_clock.runs_out_at(self.table, number, self.hours_of) if live else None
        counts_down = due is not None and self.table.pace != "correspondence"
        return Person(
            seat=number,
            name=self.names[number],
            short_name=self.short_names[number],
            to_act=number in self.table.to_act,
            role="bot" if seat.bot else "away" if seat.away else "stand-in" * seat.stand_in,
            present=present,
            due=due,
            left=max(0, due - clock.now()) if due and counts_down else None,
        )


@lru_cache(maxsize=64)
def _templates(game: str, engine: BaseEngine) -> dict[str, object]:
    found: dict[str, object] = {}
    for part in ("felt", "table", "hand", "notes", "view"):
        with suppress(TemplateDoesNotExist):
            found[part] = engine.get_template(f"games/{game}/{part}.html")
    return found


@lru_cache(maxsize=4096)
def _side_size(table_id: UUID) -> int:
    """Cached, since it cannot change once the table has opened."""
    return next((row[-1] for row in sql.rows(_BILLING, [table_id.hex])), 1)


@cached(
    LRUCache(256),
    key=lambda table, hand: (table.id, table.hand_ends[hand - 1]),
    lock=threading.Lock(),
)
def _view_after_hand(table: TableState, hand: int) -> msgspec.Struct:
    """Cached, since finding it means folding the match again."""
    return visibility.view_after_hand(table, hand)
