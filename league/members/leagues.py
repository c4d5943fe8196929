"""Making leagues, and giving and taking roles in them."""

import re

from django.db import transaction
from tzlocal import get_localzone_name

from league.errors import NotFound, Refusal
from league.members.models import Account, League, Membership, Role
from league.typed.zones import clean_zone

DEFAULT_LEAGUE = "office"


def clean_slug(slug: str, what: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}", slug):
        raise Refusal(
            f"{slug!r} cannot name a {what}: use up to 50 letters, digits, hyphens and "
            "underscores, such as spring-2027."
        )
    return slug


def title_of(slug: str) -> str:
    words = re.sub(r"[-_]+", " ", slug)
    return words[0].upper() + words[1:]


def find_league(slug: str) -> League:
    league = League.objects.filter(slug=clean_slug(slug, "league")).first()
    if league is None:
        raise NotFound(f"There is no league {slug!r}.")
    return league


def league_or_new(slug: str, timezone: str | None = None) -> League:
    """The league of that name, or an unsaved one in the given time zone or this machine's."""
    try:
        return find_league(slug)
    except NotFound:
        zone = clean_zone(timezone) if timezone else machine_zone()
        return League(slug=slug, name=title_of(slug), timezone=zone)


def machine_zone() -> str:
    try:
        return clean_zone(get_localzone_name() or "UTC")
    except (Refusal, LookupError, ValueError):
        return "UTC"


@transaction.atomic
def set_role(league: League, account: Account, role: Role | None) -> None:
    """Give an account a role. With None, remove it from the league and free its player."""
    if role != Role.ORGANISER:
        require_another_organiser(league, account)
    if role is None:
        league.memberships.filter(account=account).delete()
        league.players.filter(account=account).update(account=None, unconfirmed=False)
    else:
        league.removals.filter(account=account).delete()
        Membership.objects.update_or_create(league=league, account=account, defaults={"role": role})


def lock_members(league: League) -> None:
    """Until the transaction ends, nobody else joins the league, leaves it or claims a name."""
    League.objects.select_for_update(no_key=True).get(id=league.id)


def require_another_organiser(league: League, leaving: Account) -> None:
    """Call it in the transaction that removes an organiser, so that two cannot leave at once."""
    lock_members(league)
    organisers = league.memberships.filter(role=Role.ORGANISER, account__is_active=True)
    if list(organisers.values_list("account", flat=True)) == [leaving.id]:
        raise Refusal(f"{leaving.name} is the last organiser of {league}. Appoint another first.")


def require_dispensable(account: Account) -> None:
    """An account may be deleted or disabled only if each of its leagues keeps an organiser."""
    for league in League.objects.filter(memberships__account=account).order_by("id"):
        require_another_organiser(league, account)
