from collections.abc import Sequence
from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from msgspec import Meta

from api.calls import Call
from api.paging import PAGE_SIZE, Page, PageSize, Paging, link, page_of_rows
from api.problems import Rejected
from api.reading import Input, Number
from api.routing import operation, route
from api.throttling import forgive
from api.waiting import EventStream, LongPoll
from games.absent import require_installed
from league.errors import NotFound, Refusal
from league.members.players import names_in
from league.seasons.loading import load
from league.seasons.queries.finding import online_table
from league.seasons.queries.fixtures import table_row
from league.tables import moves
from league.tables.domain.state import TableState
from league.tables.queries import access, visibility
from league.tables.queries.replay import Replay, replay
from league.tables.queries.visibility import SeenEvent, SeenTable

# The table's own game checks a move, so here it is only documented.
AnyMove = Annotated[Any, Meta(extra_json_schema={"$ref": "#/components/schemas/GameMove"})]


class OnlineTable(SeenTable, frozen=True, kw_only=True):
    """Seats count from 0. `seat` is yours, and null for a spectator.

    Views and events are by seat, even in doubles. The sides' places are in `results/{id}/`.
    """

    id: UUID
    game: str
    players: Sequence[str]


class PlannedTable(msgspec.Struct, frozen=True, kw_only=True):
    """A season's table that has not opened, or that is played in person."""

    version: Literal[0]
    status: str
    seat: int | None
    view: None
    legal_moves: tuple[()]
    id: UUID
    game: str
    players: Sequence[str]


class MoveBody(Input, frozen=True):
    version: Number
    move: AnyMove


class After(Input, frozen=True):
    after: Number = 0


class EventQuery(After, frozen=True):
    page_size: PageSize = PAGE_SIZE


class Moment(Input, frozen=True):
    at: Number | None = None
    seat: Number | None = None


class TurnQuery(Paging, frozen=True):
    wait: Annotated[int, Meta(ge=0, le=60)] = 0


class TurnRow(msgspec.Struct, frozen=True):
    table: UUID
    game: str
    version: int


def get_table(call: Call, id: UUID) -> OnlineTable | PlannedTable:
    """The table as you may see it, with your legal moves."""
    try:
        return show(call, access.visible_table(call.visitor, id))
    except NotFound:
        return _planned(call, id)


def make_move(call: Call, id: UUID, body: MoveBody) -> OnlineTable:
    """Make a move, and get the table just after it.

    409 if `version` is stale, and 422, naming the rule, if the move is illegal.
    """
    try:
        table = moves.make_move(id, call.sitters, body.version, body.move, call.idempotency_key)
    except (NotFound, moves.NotSeated):
        # A seated player may always see the table, so access is checked only when the move fails.
        find_table(call, id, Refusal)
        raise
    if table.version <= body.version:
        raise moves.ReusedCommand("That idempotency key has been used for an earlier move.")
    forgive(call.account.id)
    return show(call, table)


def list_events(call: Call, id: UUID, query: EventQuery) -> Page[SeenEvent]:
    """The events after a version, as far as you may see them."""
    table = find_table(call, id)
    events = visibility.see_events(table, table.seat_of(call.sitters), query.after, query.page_size)
    left = max(0, table.version - query.after)
    return Page(
        count=left,
        next=link(call, "after", events[-1].version) if left > len(events) else None,
        previous=None,
        results=events,
    )


def stream_events(call: Call, id: UUID, query: After) -> EventStream | None:
    """The same events as server-sent events, as they happen.

    Each has its version as `id`, so `Last-Event-ID` resumes a stream. 204 means that the match
    is over and nothing is left to send.
    """
    table, after = find_table(call, id), query.after
    require_installed(table.game)
    if last := call.request.headers.get("Last-Event-ID"):
        try:
            after = msgspec.convert(last, Number, strict=False)
        except msgspec.ValidationError:
            raise Rejected(400, "invalid", "That is no event's id.", "Last-Event-ID") from None
    return (
        None
        if table.status != "playing" and after >= table.version
        else EventStream(call, id, after)
    )


def get_hand(call: Call, id: UUID, n: Number, query: Moment) -> Replay:
    """A finished hand: up to version `at`, with every card open or through one `seat`'s eyes."""
    return replay(find_table(call, id), n, query.at, query.seat)


def list_turns(call: Call, query: TurnQuery) -> Page[TurnRow] | LongPoll:
    """The tables that wait for you.

    With `wait`, an empty answer is held back for up to that many seconds, until there is a turn.
    """

    def turns() -> Page[TurnRow]:
        page = page_of_rows(call, query, access.waiting_for(call.account))
        return page.holding([TurnRow(each.id, each.game, each.version) for each in page.results])

    now = turns()
    return now if now.count or not query.wait else LongPoll(call, query.wait, turns)


def show(call: Call, table: TableState) -> OnlineTable:
    seen = msgspec.structs.asdict(visibility.see_table(table, table.seat_of(call.sitters)))
    return OnlineTable(
        **seen, id=table.id, game=table.game.name, players=visibility.seat_names(table)
    )


def find_table(call: Call, id: UUID, unopened: type[Refusal] = NotFound) -> TableState:
    """Only somebody who may see a planned table is told why it cannot be played or replayed."""
    try:
        return access.visible_table(call.visitor, id)
    except NotFound:
        call.season_of(id)
    try:
        return online_table(id)
    except NotFound as why:
        raise unopened(str(why)) from None


def _planned(call: Call, id: UUID) -> PlannedTable:
    season = call.season_of(id)
    state = load(season.id)
    fixture = state.find_fixture(id)
    row = table_row(state, fixture, names_in(season.league_id))
    sitters = [state.sitter(fixture.round, player) for player in fixture.players]
    return PlannedTable(
        version=0,
        status=row.status,
        seat=next((seat for seat, who in enumerate(sitters) if who in call.sitters), None),
        view=None,
        legal_moves=(),
        id=id,
        game=state.settings.game,
        players=row.players,
    )


urlpatterns = [
    route("me/turns/", "turns", get=list_turns),
    route("tables/<uuid:id>/", "table", get=get_table),
    route("tables/<uuid:id>/moves/", "moves", post=operation(make_move, repeats_itself=True)),
    route("tables/<uuid:id>/events/", "events", get=list_events),
    route("tables/<uuid:id>/stream/", "stream", get=stream_events),
    route("tables/<uuid:id>/hands/<int:n>/", "hand", get=get_hand),
]
