"""Who may look at a table, and which tables are whose."""

from contextlib import suppress
from uuid import UUID

from django.db.models import Q, QuerySet

from games.registry import current_games
from league.errors import Hidden, NotFound
from league.members.access import Visitor, players_of, visible_leagues
from league.members.models import Account
from league.tables.domain.state import TableState
from league.tables.models import Chair, Table
from league.tables.queries.loading import load


def sitters_of(visitor: Visitor) -> set[str]:
    """The ids that a visitor may be seated under: those of their players and their account."""
    return players_of(visitor) | {str(visitor.id)} if isinstance(visitor, Account) else set()


def visible_tables(visitor: Visitor) -> QuerySet[Table]:
    """Only its host may see a solo or practice table. Even an organiser may not."""
    shared = Q(league__in=visible_leagues(visitor)) & ~Q(kind__in=Table.PRIVATE)
    return Table.objects.filter(shared | Q(host__in=sitters_of(visitor), kind__in=Table.PRIVATE))


def visible_table(visitor: Visitor, table_id: UUID) -> TableState:
    """The table, if the visitor may see it. A guest's table is open to anybody with its address."""
    with suppress(NotFound):
        table = load(table_id)
        # A seated player may always see the table, and checking that needs no query on tables.
        if table.seat_of(sitters_of(visitor)) is not None:
            return table
        guests = Table.objects.filter(guest=True, league__public=True)
        if (visible_tables(visitor) | guests).filter(id=table_id).exists():
            return table
    raise Hidden("There is no such table.")


def waiting_for(visitor: Visitor) -> QuerySet[Table]:
    """The tables at which it is the visitor's move, oldest first."""
    turns = Chair.objects.filter(player__in=sitters_of(visitor), awaited=True)
    playable = Table.objects.filter(game__in=current_games())
    return playable.filter(id__in=turns.values("table")).order_by("opened_at", "id")


def seated_at(sitters: set[str]) -> QuerySet[Table]:
    return Table.objects.filter(id__in=Chair.objects.filter(player__in=sitters).values("table"))
