"""Accounts: making one for a newcomer, giving it a name in a league, and taking that back."""

from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils.text import slugify

from league.errors import Refusal, Stale
from league.members.access import own_leagues
from league.members.leagues import lock_members, set_role
from league.members.models import Account, CompanyIdentity, League, Membership, Player, Role
from league.typed.names import name_key

handed_over = Signal()
"""Sent with `account`, so that higher layers revoke the secrets that they gave out for it."""
claim_undone = Signal()
"""Sent with `player`, so that higher layers forget what the wrong person chose."""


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


def account_named(username: str) -> Account | None:
    """Ignores case. But if two user names differ only in case, each must be typed exactly."""
    alike = namesakes(username)
    exact = [account for account in alike if account.username == username]
    return alike[0] if len(alike) == 1 else next(iter(exact), None)


def namesakes(username: str) -> list[Account]:
    # SQLite knows the case of ASCII letters only, so the others are compared here.
    alike = Account.objects.filter(Q(username__iexact=username) | Q(username__regex=r"[^ -~]"))
    return [account for account in alike if account.username.casefold() == username.casefold()]


@transaction.atomic
def claim(player: Player, account: Account | None = None, *, vouched: bool = True) -> Account:
    """Give a name that nobody holds to the account, or to a new one, with the right to play."""
    league = player.league
    lock_members(league)
    require_free(player, account)
    account = account or new_account(player.name)
    player.account, player.unconfirmed = account, not vouched
    player.removed, player.roster_name = False, ""
    player.save(update_fields=["account", "unconfirmed", "removed", "roster_name"])
    player.links.all().delete()
    league.join_requests.filter(account=account).delete()
    if not organises(league, account):
        set_role(league, account, Role.PLAYER)
    return account


def require_free(player: Player, account: Account | None) -> None:
    """Refuse unless the account could take the name, which may be a new one."""
    if account and (held := player.league.players.filter(account=account).first()):
        raise Refusal(f"You are signed in as {held.name}, and cannot be {player.name} too.")
    if Player.objects.filter(id=player.id).exclude(id__in=unclaimed()).exists():
        raise Refusal(
            f"The name {player.roster_name or player.name} is taken. "
            "If it is yours, ask an organiser for a sign-in link."
        )


@transaction.atomic
def confirm_claim(player: Player, holder: str | None = None) -> None:
    """An organiser vouches for whoever holds the name, who may then see the roster's address."""
    _holder_of(player, holder)
    player.unconfirmed = False
    player.save(update_fields=["unconfirmed"])


@transaction.atomic
def undo_claim(player: Player, holder: str | None = None) -> list[str]:
    """Free a wrongly claimed name, and leave its entry as it was. Returns any warnings.

    Whoever held it leaves the league, unless they organise it.
    """
    account = _holder_of(player, holder)
    warnings = _restore_name(player)
    if player.email and player.email.lower() == account.email.lower():
        # The account may have got the right person's address, from a forwarded e-mail.
        account.email_signs_in = False
        account.save(update_fields=["email_signs_in"])
        warnings.append(
            f"The roster's address for {player.name} is the one that the wrong person used. "
            "If it belongs to the wrong person, change it, or it will let them back in."
        )
    if player.keeps_old_links:
        warnings.append(
            f"Check the name, address, time zone and hours of {player.name}. Whatever the wrong "
            "person changed before the upgrade from release 0.1.0 cannot be put back."
        )
    player.account, player.unconfirmed, player.keeps_old_links = None, False, False
    player.save()
    player.links.all().delete()
    claim_undone.send(Player, player=player)
    if not organises(player.league, account):
        leave(player.league, account)
    return warnings


@transaction.atomic
def remove_member(league: League, account: Account) -> None:
    """Remove somebody. Their name and results stay, and only an organiser can let them back."""
    lock_members(league)
    # Clear the address, or they would go on getting notices.
    league.players.filter(account=account).update(removed=True, email="")
    league.removals.get_or_create(account=account)
    # They could sign out and use a shared link as a stranger, so those links now need approval.
    league.invitations.update(exposed=True)
    leave(league, account)


@transaction.atomic
def leave(league: League, account: Account) -> None:
    set_role(league, account, None)
    league.join_requests.filter(account=account).delete()
    delete_if_idle(account)


def delete_if_idle(account: Account) -> None:
    """Delete an account that is in no league and waits for none, unless it is an administrator."""
    busy = account.is_superuser or own_leagues(account).exists() or account.join_requests.exists()
    if not busy:
        account.delete()


def hand_over(account: Account) -> None:
    """End every other way into the account, so that only its new holder has it.

    An organiser can use a link that was meant for somebody else. This makes sure that the owner
    notices, and that nothing the organiser set up outlasts the owner's return.
    """
    # Sessions are tied to the password's hash, and each unusable password is a new one.
    account.set_unusable_password()
    account.email_signs_in = False
    account.save(update_fields=["password", "email_signs_in"])
    account.tokens.all().delete()
    account.links.all().delete()
    CompanyIdentity.objects.filter(account=account).delete()
    handed_over.send(Account, account=account)


def organises(league: League, account: Account) -> bool:
    return Membership.objects.filter(league=league, account=account, role=Role.ORGANISER).exists()


def _holder_of(player: Player, expected: str | None) -> Account:
    """The account that holds the name. Refuses if it is not `expected`, which the page showed."""
    lock_members(player.league)
    player.refresh_from_db()
    if player.account is None:
        raise Refusal(f"Nobody has claimed the name {player.name}.")
    if expected and expected != str(player.account_id):
        raise Stale(f"The name {player.name} has changed hands since, so nothing was done.")
    return player.account


def _restore_name(player: Player) -> list[str]:
    listed, player.roster_name = player.roster_name or player.name, ""
    others = player.league.players.filter(merged_into=None).exclude(id=player.id)
    if others.filter(key=name_key(listed)).exists():
        return [
            f"{player.name} was on the roster as {listed}, which is now another player's name. "
            "Rename the entry or, if the two are one person, merge them."
        ]
    player.name, player.key = listed, name_key(listed)
    return []
