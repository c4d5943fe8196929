"""API tokens, and the one-time link that sets up the administrator."""

import hashlib
import secrets

from django.db import transaction
from django.db.models import QuerySet

from league.errors import NotFound, Refusal
from league.members.models import Account, Membership, Player, Token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _issue(account: Account | None) -> str:
    secret = secrets.token_hex(24)
    Token.objects.create(digest=_digest(secret), account=account)
    return secret


@transaction.atomic
def issue_api_token(player: Player) -> str:
    """A new token for a player, who gets an account without a password if they have none."""
    if player.bot:
        raise Refusal(f"{player.name} is a bot that the server plays, so it needs no token.")
    if player.account is None:
        player.account = Account.objects.create_user(f"player-{player.id.hex[:12]}")
        player.save(update_fields=["account"])
        Membership.objects.create(league=player.league, account=player.account)
    return _issue(player.account)


def account_of(secret: str) -> Account | None:
    return Account.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


def issue_setup_token() -> str | None:
    """A secret for the set-up link, as long as there is no administrator."""
    return None if _has_administrator() else _issue(None)


def require_setup_token(secret: str) -> None:
    if _has_administrator() or not _setup_tokens().filter(digest=_digest(secret)).exists():
        raise NotFound("This set-up link has been used, or is not complete.")


@transaction.atomic
def set_up_administrator(secret: str, account: Account) -> None:
    list(_setup_tokens().select_for_update().order_by("id"))
    require_setup_token(secret)
    _setup_tokens().delete()
    account.is_superuser = account.is_staff = True
    account.save()


def _setup_tokens() -> QuerySet[Token]:
    return Token.objects.filter(account=None)


def _has_administrator() -> bool:
    return Account.objects.filter(is_superuser=True, is_active=True).exists()
