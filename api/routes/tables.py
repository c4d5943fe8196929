from typing import Annotated, Any
from uuid import UUID

import msgspec
from msgspec import Meta

from api.calls import Call
from api.paging import PAGE_SIZE, Page, PageSize, Paging, link, page_of_rows
from api.reading import Input, Number
from api.routing import operation, route
from api.throttling import forgive
from league.errors import NotFound
from league.members.access import players_of
from league.seasons.fixtures import online_table
from league.tables import loading, moves, sight
from league.tables.models import Turn
from league.tables.replay import Replay, replay
from league.tables.sight import SeenEvent, SeenTable
from league.tables.state import TableState

# The table's own game checks a move, so here it is only documented.
AnyMove = Annotated[Any, Meta(extra_json_schema={"$ref": "#/components/schemas/GameMove"})]


class MoveBody(Input, frozen=True):
    version: Number
    move: AnyMove


class EventQuery(Input, frozen=True):
    after: Number = 0
    page_size: PageSize = PAGE_SIZE


class Moment(Input, frozen=True):
    at: Number | None = None
    seat: Number | None = None


class TurnRow(msgspec.Struct, frozen=True):
    table: UUID


def get_table(call: Call, id: UUID) -> SeenTable:
    """The table as you may see it, with your legal moves."""
    table = find_table(call, id)
    return sight.see_table(table, table.seat_of(call.players))


def make_move(call: Call, id: UUID, body: MoveBody) -> SeenTable:
    """Make a move, and get the table just after it."""
    find_table(call, id)
    table = moves.make_move(id, call.players, body.version, body.move, call.idempotency_key)
    forgive(call.account.id)
    return sight.see_table(table, table.seat_of(call.players))


def list_events(call: Call, id: UUID, query: EventQuery) -> Page[SeenEvent]:
    """The events after a version, as far as you may see them."""
    table = find_table(call, id)
    events = sight.see_events(table, table.seat_of(call.players), query.after, query.page_size)
    left = max(0, table.version - query.after)
    return Page(
        count=left,
        next=link(call, "after", events[-1].version) if left > len(events) else None,
        previous=None,
        results=events,
    )


def get_hand(call: Call, id: UUID, n: Number, query: Moment) -> Replay:
    """A finished hand: up to version `at`, with every card open or through one `seat`'s eyes."""
    return replay(find_table(call, id), n, query.at, query.seat)


def list_turns(call: Call, query: Paging) -> Page[TurnRow]:
    """The tables that wait for you."""
    page = page_of_rows(
        call, query, Turn.objects.filter(player__in=players_of(call.account)).order_by("id")
    )
    return page.holding([TurnRow(turn.table_id) for turn in page.results])


def find_table(call: Call, id: UUID) -> TableState:
    try:
        table = loading.load(id)
        if call.leagues().filter(id=table.opened.league).exists():
            return table
    except NotFound:
        pass
    call.season_of(id)
    return online_table(id)


urlpatterns = [
    route("me/turns/", "turns", get=list_turns),
    route("tables/<uuid:id>/", "table", get=get_table),
    route("tables/<uuid:id>/moves/", "moves", post=operation(make_move, repeats_itself=True)),
    route("tables/<uuid:id>/events/", "events", get=list_events),
    route("tables/<uuid:id>/hands/<int:n>/", "hand", get=get_hand),
]
