"""A table as one visitor sees it, arranged for the templates. Cards come from `visibility`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property

from games.table_protocol import Manners, Offer, manners_of
from league import reader
from league.log.envelope import Envelope
from league.members.models import League, Player
from league.seasons.domain.wording import side_in_words
from league.seasons.queries.fixtures import zone_of
from league.seasons.queries.table_result import result_of
from league.tables.domain import free_seats
from league.tables.domain.state import Seat, TableState
from league.tables.models import Table
from league.tables.queries import pauses, visibility
from league.web.play import picking, visitors
from league.web.play.lobby import Lobby
from league.web.play.stage import Billing, Person, Stage, is_news

MINUTES = 60
"""How many of the latest events the page lists."""
HEADLINES = 2


class WayOn(NamedTuple):
    """A button under a result, which posts its `fields`. If they are None, it is a link."""

    label: str
    address: str
    fields: Mapping[str, str] | None = None


@dataclass
class Scene:
    request: HttpRequest
    stage: Stage
    problem: str = ""

    def __post_init__(self) -> None:
        reader.visits(lambda: zone_of(self.table).key)

    @property
    def table(self) -> TableState:
        return self.stage.table

    @cached_property
    def seat(self) -> int | None:
        return self.table.seat_of(visitors.sitters(self.request))

    @property
    def nearest_seat(self) -> int | None:
        """The seat that is drawn at the bottom."""
        return self.seat

    @property
    def own(self) -> Seat | None:
        """The visitor's seat, while they can still do something with it."""
        seat = None if self.seat is None else self.table.seats[self.seat]
        return seat if seat and seat.is_held and self.table.status == "playing" else None

    @cached_property
    def seen(self) -> visibility.SeenTable:
        return visibility.see_table(self.table, self.seat, self.stage.hours_of)

    @property
    def view(self) -> msgspec.Struct:
        return self.seen.view

    @property
    def names(self) -> list[str]:
        return self.stage.names

    @cached_property
    def league(self) -> League:
        return League.objects.get(id=self.table.opened.league)

    @cached_property
    def player(self) -> Player | None:
        return visitors.player_in(self.request, self.league.id)

    @property
    def fixture(self) -> Billing | None:
        return self.stage.fixture

    @cached_property
    def people(self) -> list[Person]:
        if (own := self.seat) is None:
            return self.stage.people
        return [
            person._replace(you=number == own, partner=number != own)
            if (own - number) % self.stage.sides == 0
            else person
            for number, person in enumerate(self.stage.people)
        ]

    @property
    def you(self) -> Person | None:
        return None if self.seat is None else self.people[self.seat]

    @property
    def waiting_for(self) -> list[str]:
        return [person.short_name for person in self.people if person.to_act]

    @cached_property
    def minutes(self) -> list[visibility.SeenEvent]:
        """The latest events, newest first."""
        events = self.stage.events_after(max(0, self.table.version - MINUTES))
        return [self.told(envelope) for envelope in reversed(events) if is_news(envelope)]

    def told(self, envelope: Envelope) -> visibility.SeenEvent:
        return visibility.see_event(self.table, envelope, self.names, self.seat)

    @property
    def headlines(self) -> list[visibility.SeenEvent]:
        routine = manners_of(self.table.game).routine
        return [event for event in self.minutes if event.type not in routine][:HEADLINES]

    @cached_property
    def offers(self) -> list[Offer]:
        return list(manners_of(self.table.game).offers(*self._situation))

    @cached_property
    def picks(self) -> list[picking.Pick]:
        """The legal moves, as the page takes them.

        Cards are read from a move's fields only if we draw the hand, since a game's own template
        may not show those cards.
        """
        if self.offers and self._has_plain_hand:
            return picking.read_from_moves(self.offers)
        return [picking.Pick(offer.move, offer.taps, offer.cards) for offer in self.offers]

    @property
    def offers_json(self) -> str:
        return msgspec.json.encode([pick._asdict() for pick in self.picks]).decode()

    @cached_property
    def playable(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(card for pick in self.picks for card in pick.cards or [""]))

    @property
    def plain_hand(self) -> list[picking.Face]:
        held = picking.held(self.view, self.seat) if self._has_plain_hand else []
        return picking.faces(held, self.picks)

    @property
    def _has_plain_hand(self) -> bool:
        makes_offers = type(manners_of(self.table.game)).offers is not Manners.offers
        return not makes_offers and "hand" not in self.stage.templates

    @property
    def prompt(self) -> str:
        return manners_of(self.table.game).prompt(*self._situation) if self.offers else ""

    @property
    def advice(self) -> str:
        coached = self.table.opened.coached and self.seat is not None
        return manners_of(self.table.game).coach(*self._situation) if coached else ""

    @cached_property
    def board(self) -> object:
        return manners_of(self.table.game).board(self.view, self.names)

    @property
    def description(self) -> Sequence[str]:
        return self.table.game.describe(self.view, self.names)

    @property
    def templates(self) -> dict[str, object]:
        """The game's own drawings, where it has them, or else plain words and cards."""
        return {"table": "play/_described.html", "hand": "play/_picks.html"} | self.stage.templates

    @cached_property
    def passing(self) -> bool:
        """Whether the table is about to pass for the visitor."""
        if self.seat is None or not (self.offers and self.table.seats[self.seat].is_person):
            return False
        return pauses.passes_at(self.table, self.seat) is not None

    @property
    def can_pass(self) -> bool:
        """Whether the table could pass for the visitor, which it never does before a sitting."""
        has_pass = manners_of(self.table.game).pass_move is not None
        return has_pass and self.own is not None and not self.table.awaits_sitting

    @property
    def may_pass_now(self) -> bool:
        return manners_of(self.table.game).pass_move in self.seen.legal_moves

    @cached_property
    def lobby(self) -> Lobby:
        return Lobby(self.table, self.seen, self.names, self.stage.hours_of)

    @cached_property
    def bar_to_joining(self) -> str | None:
        return free_seats.bar_to_joining(self.table, self.seat)

    @property
    def bar_to_dealing(self) -> str | None:
        return free_seats.bar_to_dealing(self.table)

    @property
    def strength(self) -> str:
        """The name of the bots' strength, at a table where the host chose it."""
        has_bots = not self.table.is_rated and any(seat.bot for seat in self.table.seats)
        return free_seats.house_bot_at(self.table) if has_bots else ""

    @property
    def leaving_question(self) -> str:
        if self.table.is_rated and not self.table.gathering:
            return "Leave this rated match? A stand-in plays on, and the result counts."
        return "Leave this table?"

    @cached_property
    def takes_over(self) -> bool:
        """Whether joining means a bot's seat and its cards, rather than the next hand."""
        return free_seats.seat_to_take(self.table, self.seat) is not None

    @cached_property
    def result(self) -> list[tuple[int | str, str, Person]]:
        """Place (or a word, such as `forfeit`), score and player. In doubles, a row is a side."""
        return [
            (place or status, score or "", _together([self.people[seat] for seat in seats]))
            for seats, place, status, score in result_of(self.table)
        ]

    @property
    def ways_on(self) -> list[WayOn]:
        """What to do once the table is over, the likeliest first."""
        table, kind, finished = self.table, self.table.opened.kind, self.table.status == "finished"
        play_now, game = reverse("play-now"), {"game": table.game.name}
        if kind in Table.PRIVATE:
            bot = {} if table.opened.coached else {"bot": self.strength}
            return [WayOn("Play the bots again", play_now, game | bot)]
        ways, in_a_round = [], kind == "season"
        if finished and self.you and self.player:
            label = "Rematch, unrated" if in_a_round else "Rematch"
            ways.append(WayOn(label, reverse("rematch", args=[table.id]), {}))
        if self.fixture and (finished or in_a_round):
            result = WayOn("See the result", reverse("match", args=[table.id]))
            ways = [result, *ways] if in_a_round else [*ways, result]
        return ways or [WayOn("Play the bots", play_now, game)]

    @property
    def finished_hands(self) -> range:
        return range(1, self.seen.hands_finished + 1)

    @property
    def _situation(self) -> tuple[object, Sequence[object], Sequence[str]]:
        return self.seen.view, self.seen.legal_moves, self.stage.short_names


def _together(partners: Sequence[Person]) -> Person:
    name = side_in_words(each.name for each in partners)
    return partners[0]._replace(name=name, you=any(each.you for each in partners))
