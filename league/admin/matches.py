"""A match as the desk lists it: who, what happened, and what can be done about it."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from league import clock
from league.admin.actions.base import Link, offers
from league.admin.menus import MATCH_ACTIONS
from league.admin.subjects import Desk, Match
from league.members.models import Note
from league.seasons.fixtures import PlaceRow, place_rows, table_row
from league.seasons.history import Change, season_history
from league.seasons.models import Result
from league.seasons.state import Slot
from league.seasons.times import readable
from league.tables.models import Table


class Listing(NamedTuple):
    id: UUID
    heading: str
    status: str
    when: str
    players: Sequence[str]
    places: Sequence[PlaceRow]
    objection: Change | None
    events_url: str
    actions: Sequence[Link]


def matches_at(desk: Desk, slots: Sequence[Slot]) -> list[Match]:
    results = Result.objects.in_bulk([slot.id for slot in slots])
    return [Match(desk, slot.id, slot, results.get(slot.id)) for slot in slots]


def matches_of(desk: Desk, results: Sequence[Result]) -> list[Match]:
    fixtures = desk.season.fixtures.in_bulk([result.id for result in results])
    slots = {each.id: desk.state.slot(each.round, each.number) for each in fixtures.values()}
    return [Match(desk, result.id, slots.get(result.id), result) for result in results]


def listings(matches: Sequence[Match], came_from: str | None = None) -> list[Listing]:
    """With `came_from`, each has its actions, which lead back there."""
    online = Table.objects.in_bulk([match.id for match in matches])
    labels = Note.objects.in_bulk([m.result.label for m in matches if m.result and m.result.label])
    return [
        _listing(
            match,
            label=str(labels.get(match.result and match.result.label, "")),
            online=match.id in online,
            actions=offers(MATCH_ACTIONS, match, match.url, next=came_from) if came_from else (),
        )
        for match in matches
    ]


def _listing(match: Match, label: str, online: bool, actions: Sequence[Link]) -> Listing:
    state, names, slot, result = match.desk.state, match.desk.names, match.slot, match.result
    heading, status, when, players = label or "Match", match.status, "", list[str]()
    if slot:
        row = table_row(state, slot, names, result)
        heading = f"Round {slot.round}, table {slot.number}"
        status, players = match.status or row.status, list(row.players)
        if status == "playing" and state.overdue(slot, clock.now()):
            status = "overdue"
        if not state.closed and (deadline := state.deadline(slot.round, slot.number)):
            when = f"Due {readable(deadline, state.settings.zone)}"
    if result and result.placings:
        when = readable(result.played_at, state.settings.zone)
    return Listing(
        id=match.id,
        heading=heading,
        status=status,
        when=when,
        players=players,
        places=place_rows(result.placings, names) if result else (),
        objection=_objection(match),
        events_url=reverse("admin:tables_table_change", args=[match.id]) if online else "",
        actions=actions,
    )


def _objection(match: Match) -> Change | None:
    if match.status != Result.Status.DISPUTED:
        return None
    *_, last = season_history(match.desk.season, match=match.id)
    return last
