"""Projects a table into the rows by which it is listed and found."""

from collections.abc import Sequence
from uuid import UUID

from league.log.envelope import Envelope
from league.tables.loading import load
from league.tables.models import Table, Turn


def apply(events: Sequence[Envelope]) -> None:
    table = load(events[0].stream)
    if events[0].version == 1:
        Table.objects.create(
            id=table.id,
            league_id=table.opened.league,
            season=table.opened.season,
            game=table.game.name,
            status=table.status,
            version=table.version,
            opened_at=events[0].time,
        )
    else:
        Table.objects.filter(id=table.id).update(status=table.status, version=table.version)
        Turn.objects.filter(table_id=table.id).delete()
    waiting = [table.seats[seat] for seat in table.to_act]
    Turn.objects.bulk_create(
        Turn(table_id=table.id, player=seat.player) for seat in waiting if seat.is_person
    )


def forget(table: UUID) -> None:
    Table.objects.filter(id=table).delete()
