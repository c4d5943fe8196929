"""Exporting, verifying and importing a season's log, and its finished hands as CSV."""

from io import BytesIO

import msgspec
from django.http import FileResponse

from api.calls import Call
from api.problems import Rejected
from api.reading import Slug
from api.routes.seasons import SeasonDetail, describe
from api.routing import creates, route
from league.archive import flat, seasons
from league.archive.csv_stream import CsvStream
from league.archive.importing import import_season
from league.archive.reading import verify_export
from league.archive.verify import Audit
from league.members.access import is_organiser


class Verified(msgspec.Struct, frozen=True):
    """How much was checked and found sound. `unchecked` names any game that is not installed."""

    streams: int
    events: int
    moves: int
    unchecked: list[str]


def export(call: Call, slug: Slug) -> FileResponse:
    """The season as one JSON Lines file, with live tables cut at their last finished hand.

    For organisers.
    """
    file = seasons.written_out(call.organised_season(slug))
    return FileResponse(file, filename=f"{slug}.jsonl", content_type="application/jsonl")


def export_moves(call: Call, slug: Slug) -> CsvStream:
    """Every move of the season's finished hands, as CSV with a row for each."""
    return CsvStream(flat.moves(call.season(slug)))


def export_hands(call: Call, slug: Slug) -> CsvStream:
    """The season's finished hands, as CSV with a row for each seat in each hand."""
    return CsvStream(flat.hands(call.season(slug)))


def verify_season(call: Call, slug: Slug) -> Verified:
    """Check a season's chains, and every deal and move of its finished hands. For organisers.

    422 names the first bad event, or a list or champion that disagrees with the events.
    """
    return _verified(seasons.verify_season(call.organised_season(slug)))


def verify_file(call: Call, body: bytes) -> Verified:
    """Check an export's hash chains, deals and moves. Nothing is stored. For any organiser."""
    if not is_organiser(call.account):
        raise Rejected(403, "organisers-only", "Only an organiser may have an export checked.")
    return _verified(verify_export(BytesIO(body)).agreed())


def import_file(call: Call, body: bytes) -> SeasonDetail:
    """Check an export and take it in, all or nothing.

    For administrators, since an export names its own league.
    """
    if not call.account.is_superuser:
        raise Rejected(403, "administrators-only", "Only an administrator may import a season.")
    return describe(call, import_season(BytesIO(body)))


def _verified(audit: Audit) -> Verified:
    return Verified(len(audit.heads), audit.events, audit.moves, audit.unchecked)


urlpatterns = [
    route("seasons/<slug:slug>/export/", "export", get=export),
    route("seasons/<slug:slug>/moves/", "season-moves", get=export_moves),
    route("seasons/<slug:slug>/hands/", "season-hands", get=export_hands),
    route("seasons/<slug:slug>/verify/", "verify-season", get=verify_season),
    route("exports/verify/", "verify-export", post=verify_file),
    route("exports/import/", "import-export", post=creates(import_file)),
]
