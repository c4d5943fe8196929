from collections.abc import Sequence
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta

from api.calls import Call
from api.paging import Page, Paging, page_of
from api.problems import Rejected
from api.reading import FileQuery, Input, Name, Number, Reason, Slug, When
from api.routing import creates, route
from league.seasons.domain import commands as c
from league.seasons.domain.events import Placing, Status
from league.seasons.domain.orders import Line
from league.seasons.loading import load
from league.seasons.queries.results import ResultRow, result_rows
from league.seasons.resolver import Resolver
from league.seasons.service import Receipt, preview
from league.sheets.limits import MAX_FIELD
from league.sheets.reading import Reading

Points = float | int | Annotated[str, Meta(max_length=20, description="Such as `2.5` or `5/2`.")]
Revision = Annotated[
    Number, Meta(description="The result's revision when you read it. If it is stale, you get 409.")
]


class Finish(Input, frozen=True):
    """Equal places are ties. A player with a `status` needs no place.

    If nobody has a place, the places follow the scores. In doubles, give partners the same
    `side`, or name them together, as in `Ann+Bo`.
    """

    player: Name
    place: Number | None = None
    status: Status | None = None
    score: Points | None = None
    side: Number | None = None


Finishes = Annotated[list[Finish], Meta(max_length=MAX_FIELD)]


class Order(Input, frozen=True):
    """A finishing order: `places`, or `hands` with any absentees in `places`."""

    places: Finishes = []
    hands: Annotated[list[Finishes], Meta(max_length=100)] = []
    played_at: When | None = None
    revision: Revision | None = None


class Report(Order, frozen=True):
    """Give `places`, or `hands`. Without `table`, it is these players' oldest open one.

    On a ladder, repeating another player's report confirms it. While that one waits, a different
    report between the same players gets 409, with the code `another-match` and an id in
    `params.match`. Send that id as `table` to replace it, or `"another": true` to add a match.
    """

    table: UUID | None = None
    another: bool = False


class Correction(Order, frozen=True, kw_only=True):
    """A new order, a new date, or both. A new order replaces the scores too."""

    reason: Reason


class Grounds(Input, frozen=True):
    reason: Reason
    revision: Revision | None = None


class Confirmation(Input, frozen=True):
    revision: Revision | None = None


class ResultQuery(Paging, frozen=True):
    round: Number | None = None
    status: Literal["reported", "disputed", "counted", "void"] | None = None


class ImportQuery(FileQuery, frozen=True):
    add_players: bool = False
    dry_run: bool = False
    date_order: Literal["dmy", "mdy"] | None = None


class ImportedMatch(msgspec.Struct, frozen=True):
    row: int
    label: str
    date: str
    order: str


class Imported(msgspec.Struct, frozen=True):
    added: Sequence[ImportedMatch]
    already_there: int
    new_players: Sequence[str]
    warnings: Sequence[str]
    read: Reading


def list_results(call: Call, slug: Slug, query: ResultQuery) -> Page[ResultRow]:
    """A season's results, in the order played."""
    state, wanted = load(call.season(slug).id), query.filters("round", "status").items()
    found = [r for r in state.all_results() if all(getattr(r, k) == value for k, value in wanted)]
    page = page_of(call, query, found)
    return page.holding(result_rows(state, page.results))


def report_result(call: Call, slug: Slug, body: Report) -> ResultRow:
    """Report a match played in person.

    An organiser's word counts at once. A player's waits for a second player, or for time to pass.
    The answer has `warnings` for a date before the season began, or a second result between the
    same players on one day.
    """
    season = call.season(slug)
    placings, played_at = _read(Resolver(season), body)
    report = c.Report(placings, body.table, played_at, body.another, seen=body.revision)
    return _row(call.execute(season, report))


def import_results(call: Call, slug: Slug, query: ImportQuery, body: bytes) -> Imported:
    """Import a CSV or xlsx file of results: all or none, and each match once. For organisers."""
    season = call.organised_season(slug)
    command = Resolver(season).results(
        body,
        date_order=query.date_order,
        add_players=query.add_players,
        sheet=query.sheet,
        encoding=query.encoding,
    )
    receipt = (
        preview(season, call.actor, command) if query.dry_run else call.execute(season, command)
    )
    done = receipt.imported
    added = [ImportedMatch(*each) for each in done.preview()]
    return Imported(added, done.already_there, done.new_players, receipt.warnings, command.reading)


def get_result(call: Call, id: UUID) -> ResultRow:
    """One result. A table's result has the table's id."""
    state = load(call.season_of(id).id)
    return result_rows(state, [state.result(id)])[0]


def confirm_result(call: Call, id: UUID, body: Confirmation) -> ResultRow:
    """Confirm a reported result. For another of its players, and for organisers."""
    return _row(call.execute(call.season_of(id), c.Confirm(id, seen=body.revision)))


def dispute_result(call: Call, id: UUID, body: Grounds) -> ResultRow:
    """Keep a reported result from counting. For its players, and for organisers."""
    return _row(call.execute(call.season_of(id), c.Dispute(id, body.reason, seen=body.revision)))


def correct_result(call: Call, id: UUID, body: Correction) -> ResultRow:
    """Replace a result. That also settles a dispute, or undoes a void. For organisers."""
    season = call.season_of(id)
    placings, played_at = _read(Resolver(season), body)
    return _row(
        call.execute(season, c.Correct(id, placings, body.reason, played_at, body.revision))
    )


def void_result(call: Call, id: UUID, body: Grounds) -> ResultRow:
    """Strike out a result, or cancel an open table that has none. For organisers."""
    return _row(call.execute(call.season_of(id), c.Void(id, body.reason, body.revision)))


def _row(receipt: Receipt) -> ResultRow:
    (row,) = result_rows(receipt.state, [receipt.state.result(receipt.match)])
    return msgspec.structs.replace(row, warnings=receipt.warnings or msgspec.UNSET)


def _read(resolve: Resolver, order: Order) -> tuple[list[Placing], int | None]:
    for index, hand in enumerate(order.hands):
        if any(each.place is None or each.status or each.score or each.side for each in hand):
            detail = "A hand lists each of its players once, with a place and nothing else."
            raise Rejected(422, "refused", detail, f"hands[{index}]")
    lines = [
        Line(
            resolve.side(f.player),
            f.place,
            f.status or "",
            "" if f.score is None else str(f.score),
            f.side,
        )
        for f in order.places
    ]
    hands = [[(resolve.side(f.player), f.place or 0) for f in hand] for hand in order.hands]
    return resolve.placings(lines, hands), resolve.moment_if_any(order.played_at)


urlpatterns = [
    route("seasons/<slug:slug>/results/", "results", get=list_results, post=creates(report_result)),
    route("seasons/<slug:slug>/results/import/", "import-results", post=import_results),
    route("results/<uuid:id>/", "result", get=get_result),
    route("results/<uuid:id>/confirm/", "confirm", post=confirm_result),
    route("results/<uuid:id>/dispute/", "dispute", post=dispute_result),
    route("results/<uuid:id>/correct/", "correct", post=correct_result),
    route("results/<uuid:id>/void/", "void", post=void_result),
]
