from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta

from api.calls import Call
from api.paging import Page, Paging, page_of_rows
from api.problems import Rejected
from api.reading import Input, Name, Number, Reason, Slug, When
from api.routes.seasons import moment
from api.routing import creates, route
from league.members.models import Player
from league.members.players import Directory
from league.seasons import corrections, importing, results
from league.seasons.attention import finals_warnings
from league.seasons.events import Placing, Status
from league.seasons.fixtures import ResultRow, season_results
from league.seasons.lineups import from_hands, score_text
from league.seasons.models import Season
from league.seasons.settings import parse_number
from league.sheets import read_results
from league.sheets.limits import MAX_FIELD

Points = float | int | Annotated[str, Meta(max_length=20, description="Such as `2.5` or `5/2`.")]


class Finish(Input, frozen=True):
    """Equal places are ties. A player with a `status` needs no place."""

    player: Name
    place: Number | None = None
    status: Status | None = None
    score: Points | None = None


Finishes = Annotated[list[Finish], Meta(max_length=MAX_FIELD)]


class Order(Input, frozen=True):
    """A finishing order: `places`, or `hands` with any absentees in `places`."""

    places: Finishes = []
    hands: Annotated[list[Finishes], Meta(max_length=100)] = []
    played_at: When | None = None


class Report(Order, frozen=True):
    """Give `places`, or `hands`. Without `table`, it is these players' oldest open one."""

    table: UUID | None = None


class Correction(Order, frozen=True, kw_only=True):
    """A new order, a new date, or both. A new order replaces the scores too."""

    reason: Reason


class Grounds(Input, frozen=True):
    reason: Reason


class ResultQuery(Paging, frozen=True):
    round: Number | None = None
    status: Literal["reported", "disputed", "counted", "void"] | None = None


class ImportQuery(Input, frozen=True):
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


def list_results(call: Call, slug: Slug, query: ResultQuery) -> Page[ResultRow]:
    """A season's results, in the order played."""
    season = call.season(slug)
    page = page_of_rows(call, query, season.results.filter(**query.filters("round", "status")))
    return page.holding(season_results(season, page.results))


def report_result(call: Call, slug: Slug, body: Report) -> ResultRow:
    """Report a match played in person.

    An organiser's word counts at once. A player's waits for a second player, or for time to pass.
    """
    season = call.season(slug)
    by, when = _witness(call, season), moment(season, body.played_at)
    placings = _placings(season, body)
    result = results.report(season, call.actor, placings, by=by, table=body.table, played_at=when)
    return _row(season, result.id)


def import_results(call: Call, slug: Slug, query: ImportQuery, body: bytes) -> Imported:
    """Import a CSV or xlsx file of results: all or none, and each match once. For organisers."""
    season = call.organised_season(slug)
    matches = read_results(body, date_order=query.date_order)
    done = importing.import_results(
        season, call.actor, matches, add_players=query.add_players, dry_run=query.dry_run
    )
    added = [ImportedMatch(*each) for each in done.preview()]
    warnings = [*done.warnings, *finals_warnings(season)]
    return Imported(added, done.already_there, done.new_players, warnings)


def get_result(call: Call, id: UUID) -> ResultRow:
    """One result. A table's result has the table's id."""
    return _row(call.season_of(id), id)


def confirm_result(call: Call, id: UUID) -> ResultRow:
    """Confirm a reported result. For another of its players, and for organisers."""
    season = call.season_of(id)
    results.confirm(season, call.actor, id, _witness(call, season))
    return _row(season, id)


def dispute_result(call: Call, id: UUID, body: Grounds) -> ResultRow:
    """Keep a reported result from counting. For its players, and for organisers."""
    season = call.season_of(id)
    results.dispute(season, call.actor, id, body.reason, _witness(call, season))
    return _row(season, id)


def correct_result(call: Call, id: UUID, body: Correction) -> ResultRow:
    """Replace a result. That also settles a dispute, or undoes a void. For organisers."""
    season = call.season_of(id)
    call.require_organiser(season.league)
    when = moment(season, body.played_at)
    corrections.correct(season, call.actor, id, _placings(season, body), body.reason, when)
    return _row(season, id)


def void_result(call: Call, id: UUID, body: Grounds) -> ResultRow:
    """Strike out a result, or cancel an open table that has none. For organisers."""
    season = call.season_of(id)
    call.require_organiser(season.league)
    corrections.void(season, call.actor, id, body.reason)
    return _row(season, id)


def exact(points: Points) -> Fraction:
    return parse_number(str(points))


def _witness(call: Call, season: Season) -> Player | None:
    """The player who speaks, or None for an organiser."""
    return None if call.organises(season.league) else call.own_player(season.league)


def _row(season: Season, match: UUID) -> ResultRow:
    return season_results(season, [results.find_result(season, match)])[0]


def _placings(season: Season, order: Order) -> list[Placing]:
    id_of = Directory(season.league).id_of
    hands = []
    for index, hand in enumerate(order.hands):
        places = {id_of(each.player): each.place for each in hand if each.place is not None}
        if len(places) < len(hand) or any(each.status or each.score for each in hand):
            detail = "A hand lists each of its players once, with a place and nothing else."
            raise Rejected(422, "refused", detail, f"hands[{index}]")
        hands.append(places)
    if hands and not all(each.status for each in order.places):
        detail = "With hands, places is only for players who have a status."
        raise Rejected(422, "refused", detail, "places")
    listed = [
        Placing(
            id_of(each.player),
            each.place,
            each.status or "",
            score_text(None if each.score is None else exact(each.score)),
        )
        for each in order.places
    ]
    return (from_hands(hands) if hands else []) + listed


urlpatterns = [
    route("seasons/<slug:slug>/results/", "results", get=list_results, post=creates(report_result)),
    route("seasons/<slug:slug>/results/import/", "import-results", post=import_results),
    route("results/<uuid:id>/", "result", get=get_result),
    route("results/<uuid:id>/confirm/", "confirm", post=confirm_result),
    route("results/<uuid:id>/dispute/", "dispute", post=dispute_result),
    route("results/<uuid:id>/correct/", "correct", post=correct_result),
    route("results/<uuid:id>/void/", "void", post=void_result),
]
