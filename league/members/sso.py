"""Which account belongs to somebody whom the company's provider has vouched for."""

from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from league.errors import Refusal
from league.members.accounts import claim, new_account, unclaimed
from league.members.digests import digest
from league.members.models import Account, CompanyIdentity, Player, Role


class Colleague(NamedTuple):
    subject: str
    """The provider's permanent id for the person. An e-mail address can change."""
    email: str
    """Empty unless the provider has verified it."""


@transaction.atomic
def account_for(colleague: Colleague) -> Account:
    """Their account, made on their first visit if their address is on a roster.

    An address claims names that nobody holds, and never opens an account that exists: organisers
    and players can type any address they like.
    """
    _require_company_address(colleague)
    identity = CompanyIdentity.objects.filter(digest=_digest(colleague)).first()
    if identity:
        account = identity.account
    elif player := _waiting(colleague).first():
        account = new_account(player.name)
        account.email = colleague.email
        account.save(update_fields=["email"])
        CompanyIdentity.objects.create(account=account, digest=_digest(colleague))
    else:
        raise Refusal(
            f"No roster has a free name with the address {colleague.email}. Get in with a link "
            "from an organiser, then connect company sign-in on your profile."
        )
    if not account.is_active:
        raise Refusal("Your account is disabled.")
    _claim_names(account, colleague)
    return account


@transaction.atomic
def connect(account: Account, colleague: Colleague) -> None:
    """From now on the colleague signs in to this account."""
    _require_company_address(colleague)
    if CompanyIdentity.objects.filter(digest=_digest(colleague)).exclude(account=account).exists():
        raise Refusal(f"{colleague.email} already signs in to another account.")
    CompanyIdentity.objects.update_or_create(
        account=account, defaults={"digest": _digest(colleague)}
    )
    _claim_names(account, colleague)


def is_connected(account: Account) -> bool:
    return CompanyIdentity.objects.filter(account=account).exists()


def _require_company_address(colleague: Colleague) -> None:
    if not colleague.email:
        raise Refusal("Your company's provider did not vouch for your e-mail address.")
    domains = settings.COMPANY_DOMAINS
    if domains and colleague.email.rpartition("@")[2].lower() not in domains:
        raise Refusal(f"Only addresses at {' or '.join(domains)} can sign in here.")


def _waiting(colleague: Colleague) -> QuerySet[Player]:
    return (
        unclaimed().filter(email__iexact=colleague.email, removed=False).order_by("league", "key")
    )


def _claim_names(account: Account, colleague: Colleague) -> None:
    viewed = account.memberships.filter(role=Role.VIEWER).values("league")
    for player in _waiting(colleague).exclude(league__in=viewed):
        if not account.players.filter(league=player.league).exists():
            claim(player, account)


def _digest(colleague: Colleague) -> str:
    return digest(f"{settings.COMPANY_ISSUER} {colleague.subject}")
