"""Links to calendars. A link shows only what its owner may see."""

from uuid import UUID

from django.db.models import Q, QuerySet

from league.errors import NotFound
from league.members.access import visible_leagues
from league.members.models import Account
from league.notices import links
from league.notices.models import CalendarLink
from league.seasons.models import Season

_PURPOSE = "calendar"


def make_link(account: Account, season: Season | None = None) -> CalendarLink:
    """The link to a season's rounds or, without one, to the account's own matches."""
    return CalendarLink.objects.get_or_create(account=account, season=season)[0]


def revoke_link(account: Account, link: UUID) -> None:
    CalendarLink.objects.filter(account=account, id=link).delete()


def replace_all(account: Account, **signal: object) -> None:
    """Revoke the account's calendar links, and make new links to the same calendars."""
    seasons = [link.season for link in links_of(account)]
    account.calendar_links.all().delete()
    for season in seasons:
        make_link(account, season)


def secret_of(link: CalendarLink) -> str:
    return links.sign(_PURPOSE, link.id)


def links_of(account: Account) -> QuerySet[CalendarLink]:
    readable = Q(season=None) | Q(season__league__in=visible_leagues(account))
    return account.calendar_links.filter(readable).select_related("season")


def find_link(secret: str) -> CalendarLink:
    link_id = links.unsign(_PURPOSE, secret)
    owner = Account.objects.filter(calendar_links=link_id, is_active=True).first()
    link = links_of(owner).filter(id=link_id).first() if owner else None
    if link is None:
        raise NotFound("This calendar link has been revoked.")
    return link
