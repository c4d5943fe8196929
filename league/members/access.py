"""Who may see and who may run a league. Every page, route and admin view asks here."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from league import sql
from league.members.models import Account, League, Membership, Player, Role

Visitor = Account | AnonymousUser

# UNION ALL, since an OR across the join would read every player of every league.
_PLAYERS_OF = """
    SELECT id FROM (
        SELECT id, league_id FROM members_player WHERE account_id = %s
        UNION ALL
        SELECT merged.id, merged.league_id FROM members_player merged
        JOIN members_player kept ON kept.id = merged.merged_into_id WHERE kept.account_id = %s
    ) theirs
    WHERE league_id NOT IN (
        SELECT league_id FROM members_membership WHERE account_id = %s AND role = %s
    )
"""


def visible_leagues(visitor: Visitor) -> QuerySet[League]:
    if not isinstance(visitor, Account):
        return League.objects.filter(public=True)
    if visitor.is_superuser:
        return League.objects.all()
    return League.objects.filter(public=True) | own_leagues(visitor)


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
    account = visitor.id.hex
    rows = sql.rows(_PLAYERS_OF, [account, account, account, Role.VIEWER.value])
    return {str(sql.uuid(player)) for (player,) in rows}


def playing_as(visitor: Visitor) -> QuerySet[Player]:
    """The players, one in a league, as whom the visitor may sit, move and report."""
    if not isinstance(visitor, Account):
        return Player.objects.none()
    return visitor.players.exclude(league__in=_only_viewed(visitor))


def barred_players() -> QuerySet[Player]:
    """Those on any roster who cannot play, because they were made viewers or were removed."""
    viewing = Membership.objects.filter(
        league=OuterRef("league"), account=OuterRef("account"), role=Role.VIEWER
    )
    return Player.objects.filter(Exists(viewing) | Q(account=None, removed=True))


def may_act_for(issuer: Account, account: Account) -> bool:
    """Whether the issuer may be given a way into the account, such as a link or a token.

    The issuer must not gain a league that they do not already run, or an administrator's rights.
    """
    if not issuer.is_active or not account.is_active:
        return False
    if issuer.is_superuser or issuer.id == account.id:
        return True
    leagues = set(own_leagues(account).values_list("id", flat=True))
    run = set(organised_leagues(issuer).values_list("id", flat=True))
    return not account.is_superuser and bool(leagues) and leagues <= run


def own_leagues(account: Account) -> QuerySet[League]:
    """The leagues in which the account has a role or a player."""
    return League.objects.filter(
        Q(id__in=account.memberships.values("league")) | Q(id__in=account.players.values("league"))
    )


def _only_viewed(account: Account) -> QuerySet[League]:
    return League.objects.filter(memberships__account=account, memberships__role=Role.VIEWER)
