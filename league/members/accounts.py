"""Accounts: making one for a newcomer, giving it a name in a league, and taking that back."""

from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.text import slugify

from league.errors import Refusal
from league.members.access import own_leagues
from league.members.leagues import lock_members, set_role
from league.members.models import Account, CompanyIdentity, League, Membership, Player, Role

handed_over = Signal()
"""Sent with `account`, so that higher layers revoke the secrets that they gave out for it."""


def unclaimed() -> QuerySet[Player]:
    """The people on any roster whose name nobody holds."""
    return Player.objects.filter(account=None, bot="", merged_into=None, erased=False)


def new_account(name: str) -> Account:
    """An account without a password. Its user name matters only if they set one."""
    stem = slugify(name)[:40] or "player"
    for number in count(1):
        username = stem if number == 1 else f"{stem}-{number}"
        if Account.objects.filter(username__iexact=username).exists():
            continue
        try:
            with transaction.atomic():
                return Account.objects.create_user(username, first_name=name)
        except IntegrityError:
            continue
    raise AssertionError("count() has no end")


@transaction.atomic
def claim(player: Player, account: Account | None = None) -> Account:
    """Give a name that nobody holds to the account, or to a new one, with the right to play."""
    league = player.league
    lock_members(league)
    if account and (held := league.players.filter(account=account).first()):
        raise Refusal(f"You are signed in as {held.name}, and cannot be {player.name} too.")
    account = account or new_account(player.name)
    if not unclaimed().filter(id=player.id).update(account=account):
        raise Refusal(
            f"The name {player.name} is taken. If it is yours, ask an organiser for a sign-in link."
        )
    player.account = account
    player.links.all().delete()
    if not _organises(league, account):
        set_role(league, account, Role.PLAYER)
    return account


@transaction.atomic
def undo_claim(player: Player) -> None:
    """Free a wrongly claimed name. Whoever held it leaves the league, unless they organise it."""
    lock_members(player.league)
    player.refresh_from_db()
    account = player.account
    if account is None:
        raise Refusal(f"Nobody has claimed the name {player.name}.")
    # An address that the wrong person gave would go on bringing them the player's notices.
    if player.email.lower() == account.email.lower():
        player.email = ""
    player.account = None
    player.save(update_fields=["account", "email"])
    if not _organises(player.league, account):
        remove_member(player.league, account)


@transaction.atomic
def remove_member(league: League, account: Account) -> None:
    """Their name and results stay in the league. An account that is left with none is deleted."""
    set_role(league, account, None)
    if not account.is_superuser and not own_leagues(account).exists():
        account.delete()


def hand_over(account: Account) -> None:
    """End every other way into the account, so that only its new holder has it.

    An organiser can use a link that was meant for somebody else. This makes sure that the owner
    notices, and that nothing the organiser set up outlasts the owner's return.
    """
    # Sessions are tied to the password's hash, and each unusable password is a new one.
    account.set_unusable_password()
    account.save(update_fields=["password"])
    account.tokens.all().delete()
    account.links.all().delete()
    CompanyIdentity.objects.filter(account=account).delete()
    handed_over.send(Account, account=account)


def _organises(league: League, account: Account) -> bool:
    return Membership.objects.filter(league=league, account=account, role=Role.ORGANISER).exists()
