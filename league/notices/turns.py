"""Calls people to their correspondence tables: one e-mail for all of them, in working hours.

Whose turn it is, is public. Nothing here reads a card.
"""

from django.db.models import Max, Q

from league import clock
from league.instants import MINUTE
from league.members.hours import WorkingHours
from league.members.models import Player
from league.notices.links import link
from league.notices.message import Message
from league.notices.models import KEPT_FOR, Delivery, Kind, Notice
from league.seasons.models import Fixture
from league.seasons.queries.fixtures import title_of_open_table
from league.tables.domain import turn_clock
from league.tables.domain.state import TableState
from league.tables.models import Chair
from league.tables.queries import loading
from league.tables.queries.hours import hours_of
from league.typed.moments import readable

GRACE = 5 * MINUTE
"""How long a turn waits before it is e-mailed, since somebody at the table needs no e-mail."""
BATCH = 15 * MINUTE


def calls(table: TableState, since: int) -> list[Notice]:
    """Notices for the people just asked to move. A person's turns in one `BATCH` share a notice."""
    if table.pace != "correspondence":
        return []
    seats = [table.seats[seat] for seat, asked in table.asked.items() if asked >= since]
    asked = Player.objects.filter(id__in=[seat.player for seat in seats if seat.is_person])
    next_batch = -(-(since + GRACE) // BATCH) * BATCH
    notices = []
    for record in asked.select_related("league", "merged_into"):
        player = record.merged_into or record
        due = WorkingHours.of(player).after(next_batch)
        notices.append(
            Notice.of(Kind.TURN_WAITING, player.league_id, due, subject=player.id, mark=due)
        )
    return notices


def message(notice: Notice) -> Message | None:
    """Lists every table that waits for the player. None unless one of the turns is new."""
    player = Player.objects.select_related("league").get(id=str(notice.subject))
    told = Delivery.objects.filter(player=player, notice__kind=notice.kind, status="sent")
    # Deliveries older than KEPT_FOR are deleted, so treat older turns as already sent.
    last_told = told.aggregate(last=Max("tried_at"))["last"] or clock.now() - KEPT_FOR
    waiting = _waiting(player)
    if not any(last_told <= table.asked[seat] <= notice.mark - GRACE for _, table, seat in waiting):
        return None
    lines, zone = [], WorkingHours.of(player).zone
    for fixture, table, seat in waiting:
        runs_out = turn_clock.runs_out_at(table, seat, hours_of)
        by = f": move by {readable(runs_out, zone)}" if runs_out else ""
        title = title_of_open_table(fixture.season_id, table.id)
        lines += [f"{fixture.season} · {title}{by}", link("table", table.id)]
    where = f" at {len(waiting)} tables" if len(waiting) > 1 else ""
    title = f"{player.league}: it is your turn{where}"
    return Message(title, [line for line in lines if line], "", {}, [str(player.id)])


def _waiting(player: Player) -> list[tuple[Fixture, TableState, int]]:
    records = Player.objects.filter(Q(id=player.id) | Q(merged_into=player))
    ids = [str(record) for record in records.values_list("id", flat=True)]
    chairs = Chair.objects.filter(player__in=ids, awaited=True)
    fixtures = Fixture.objects.filter(id__in=chairs.values("table"))
    found = []
    for fixture in fixtures.select_related("season").order_by("season__slug", "round"):
        table = loading.load(fixture.id)
        seat = table.seat_of(ids)
        if table.pace == "correspondence" and seat is not None and seat in table.asked:
            found.append((fixture, table, seat))
    return found
