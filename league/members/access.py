"""Who may see and who may run a league. Every page, route and admin view asks here."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from league.members.models import Account, League, Membership, Player, Role

Visitor = Account | AnonymousUser


def visible_leagues(visitor: Visitor) -> QuerySet[League]:
    if not isinstance(visitor, Account):
        return League.objects.filter(public=True)
    if visitor.is_superuser:
        return League.objects.all()
    return League.objects.filter(
        Q(public=True)
        | Q(id__in=Membership.objects.filter(account=visitor).values("league"))
        | Q(id__in=Player.objects.filter(account=visitor).values("league"))
    )


def organised_leagues(visitor: Visitor) -> QuerySet[League]:
    if not isinstance(visitor, Account):
        return League.objects.none()
    if visitor.is_superuser:
        return League.objects.all()
    return League.objects.filter(memberships__account=visitor, memberships__role=Role.ORGANISER)


def is_organiser(visitor: Visitor) -> bool:
    return visitor.is_active and (visitor.is_superuser or organised_leagues(visitor).exists())


def players_of(visitor: Visitor) -> set[str]:
    """The ids of the players whose seats, and so whose cards, are the visitor's."""
    if not isinstance(visitor, Account):
        return set()
    own = Player.objects.filter(Q(account=visitor) | Q(merged_into__account=visitor))
    return {str(player) for player in own.values_list("id", flat=True)}
