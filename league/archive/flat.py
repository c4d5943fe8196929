"""A season's finished hands and their moves, as flat rows. One table is read at a time."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

import msgspec

from games.protocol import AnyGame
from games.registry import every_version
from league.instants import to_datetime
from league.members.bot_accounts import bots_in
from league.members.players import names_in
from league.seasons.domain.choices import require_game
from league.seasons.loading import load as load_season
from league.seasons.models import Fixture, Result, Season
from league.sheets import write_csv
from league.tables.domain.state import TableState
from league.tables.models import Table
from league.tables.queries.hands import PlayedHand, finished_hands
from league.tables.queries.loading import load
from league.tables.queries.visibility import GUEST

Row = Sequence[object]

_WHERE = ("match", "round", "table", "result", "hand")
_OF_A_MOVE = ("number", "version", "time", "seat", "player", "played_by", "choices", "move", "text")
_OF_A_SEAT = (
    "time", "seat", "player", "played_by", "place", "moves", "stand_in_moves",
    "match_place", "match_score",
)  # fmt: skip


class Flat(NamedTuple):
    name: str
    header: Sequence[str]
    batches: Iterator[list[Row]]
    """The rows of each hand, read only when they are asked for."""

    def rows(self) -> Iterator[Row]:
        return (row for batch in self.batches for row in batch)

    def csv(self, *, for_excel: bool = False) -> Iterator[bytes]:
        """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
        heading = write_csv(self.header, ())
        yield heading.encode("utf-8-sig" if for_excel else "utf-8")
        for batch in self.batches:
            yield write_csv(self.header, batch).removeprefix(heading).encode()


class _Hand(NamedTuple):
    where: Row
    table: TableState
    """The table as it stands today, not as this hand left it."""
    played: PlayedHand
    names: Mapping[str, str]
    members_bots: Container[str]
    """The ids of members' own bots, which a table records as people."""

    def holder(self, then: TableState, seat: int) -> str:
        sitter = then.seats[seat]
        return "bot" if sitter.bot or sitter.player in self.members_bots else "person"

    def seat_names(self, then: TableState) -> list[str]:
        return [self.names.get(seat.player, GUEST) for seat in then.seats]


def moves(season: Season) -> Flat:
    """A row for each move. Each field that a move of the game can have is a column."""
    name = load_season(season.id).settings.game
    kinds = (kind for game in every_version() if game.name == name for kind in game.move_types)
    fields = list(dict.fromkeys(field for kind in kinds for field in kind.__struct_fields__))
    header = (*_WHERE, *_OF_A_MOVE, *(f"move_{field}" for field in fields))
    batches = (list(_move_rows(hand, fields)) for hand in _hands(season))
    return Flat(f"{season.slug}-moves", header, batches)


def hands(season: Season) -> Flat:
    """A row for each seat in each hand."""
    batches = (list(_seat_rows(hand)) for hand in _hands(season))
    return Flat(f"{season.slug}-hands", (*_WHERE, *_OF_A_SEAT), batches)


FILES: Mapping[str, Callable[[Season], Flat]] = {"moves": moves, "hands": hands}


def _hands(season: Season) -> Iterator[_Hand]:
    """Refuses at once if the game is missing, since a stream that has begun can only break off."""
    require_game(load_season(season.id).settings)
    return _each_hand(season)


def _each_hand(season: Season) -> Iterator[_Hand]:
    names, bots = names_in(season.league_id), bots_in(season.league_id)
    fixtures = Fixture.objects.filter(season=season).values_list("id", "round", "number")
    planned: dict[UUID, tuple[int, int]] = {match: (r, number) for match, r, number in fixtures}
    tables = Table.objects.filter(season=season.id).exclude(kind__in=Table.PRIVATE)
    oldest_first = tables.order_by("opened_at", "id").values_list("id", flat=True)
    for match in sorted(oldest_first, key=lambda match: planned.get(match, (0, 0))):
        table = load(match)
        result = Result.objects.filter(id=match).values_list("status", flat=True).first()
        for played in finished_hands(table):
            where = (str(match), *planned.get(match, (None, None)), result, played.number)
            yield _Hand(where, table, played, names, bots)


def _move_rows(hand: _Hand, fields: Sequence[str]) -> Iterator[Row]:
    game = hand.table.game
    for number, (before, seat, actor, move, envelope) in enumerate(hand.played.moves, 1):
        names = hand.seat_names(before)
        yield (
            *hand.where,
            number,
            envelope.version,
            _moment(envelope.time),
            seat,
            names[seat],
            hand.holder(before, seat) if actor.kind == "person" else actor.kind,
            len(game.legal_moves(before.match, seat)),
            move.type_name(),
            game.narrate(before.decode(envelope), names),
            *(_cell(getattr(move, field, None)) for field in fields),
        )


def _seat_rows(hand: _Hand) -> Iterator[Row]:
    game, played = hand.table.game, hand.played
    places, outcome = _places(game, played), game.outcome(hand.table.match)
    for seat, name in enumerate(hand.seat_names(played.end)):
        movers = [each.actor.kind for each in played.moves if each.seat == seat]
        stood_in = movers.count("stand-in")
        yield (
            *hand.where,
            _moment(played.ended_at),
            seat,
            name,
            "stand-in" if stood_in > len(movers) / 2 else hand.holder(played.end, seat),
            places.get(seat),
            len(movers),
            stood_in,
            outcome.places[seat] if outcome else None,
            outcome.scores[seat] if outcome else None,
        )


def _places(game: AnyGame, played: PlayedHand) -> Mapping[int, int]:
    """Only an analyst can tell the places in a hand, unless that hand is the whole match."""
    if game.analyst:
        return game.analyst.places(played.end.match)
    outcome = game.outcome(played.end.match)
    return dict(enumerate(outcome.places)) if outcome and played.number == 1 else {}


def _cell(value: object) -> object:
    """A list becomes words, and anything deeper JSON."""
    plain = msgspec.to_builtins(value)
    if isinstance(plain, list | tuple) and all(isinstance(each, str | int) for each in plain):
        return " ".join(map(str, plain))
    return msgspec.json.encode(plain).decode() if isinstance(plain, list | tuple | dict) else plain


def _moment(instant: int) -> str:
    return to_datetime(instant).isoformat(timespec="milliseconds")
