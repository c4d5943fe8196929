"""A match as the desk shows it: who, what happened, and what can be done about it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.urls import reverse

from league import clock, reader
from league.admin.actions.base import offers
from league.admin.menus import MATCH_ACTIONS
from league.admin.subjects import Desk, Match
from league.seasons.domain.titles import table_title
from league.seasons.queries.fixtures import table_row
from league.seasons.queries.history import season_history
from league.seasons.queries.results import labels_of, result_row
from league.tables.models import Table
from league.typed.moments import readable


def shown(desk: Desk, ids: Iterable[UUID], came_from: str | None = None) -> list[dict[str, Any]]:
    """For `_match.html`. With `came_from`, each match gets links to actions that return there."""
    matches = [desk.match(each) for each in ids]
    online = Table.objects.in_bulk([match.id for match in matches])
    labels = labels_of(desk.state, [match.result for match in matches if match.result])
    return [
        {
            "id": match.id,
            "heading": table_title(desk.state, match.fixture)
            if match.fixture
            else labels.get(match.id, "Match"),
            "events_url": match.id in online
            and reverse("admin:tables_table_change", args=[match.id]),
            "actions": offers(MATCH_ACTIONS, match, match.url, next=came_from) if came_from else (),
            **_progress(match),
        }
        for match in matches
    ]


def _progress(match: Match) -> dict[str, Any]:
    desk, fixture, result = match.desk, match.fixture, match.result
    state, zone, found = desk.state, reader.zone(), dict[str, Any](status=match.status)
    if fixture:
        row = table_row(state, fixture, desk.names)
        late = row.status == "playing" and state.overdue(fixture, clock.now())
        found |= {
            "who": row.who,
            "status": "overdue" if late else match.status or row.status,
        }
        if not state.closed and (deadline := state.deadline(fixture.round, fixture.number)):
            found["when"] = f"Due {readable(deadline, zone)}"
    if result and result.placings:
        found["when"] = readable(result.played_at, zone)
        told = result_row(state, result, desk.names)
        found |= {"places": told.places, "remarks": told.remarks}
    if match.status == "disputed":
        changes = season_history(desk.season, match=match.id)
        *_, found["objection"] = (each for each in changes if each.what.startswith("Disputed"))
    return found
