"""API tokens, and the one-time link that sets up the administrator."""

import secrets
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import QuerySet

from league import sql
from league.errors import NotFound, Refusal
from league.members.digests import digest
from league.members.models import Account, Membership, Player, Token
from league.sheets.names import clean_text

MAX_TOKENS = 50
_TOKEN, _ACCOUNT = ([f.attname for f in each._meta.concrete_fields] for each in (Token, Account))


class Issued(NamedTuple):
    token: Token
    secret: str
    """Only its digest is stored, so this is the one chance to show it."""


def _issue(account: Account | None, label: str = "", read_only: bool = False) -> Issued:
    secret = secrets.token_hex(24)
    details = {"account": account, "label": label, "read_only": read_only}
    return Issued(Token.objects.create(digest=digest(secret), **details), secret)


def issue_token(account: Account, label: str = "", *, read_only: bool = False) -> Issued:
    """A new token for somebody's own account."""
    if account.tokens.count() >= MAX_TOKENS:
        raise Refusal(f"An account can have {MAX_TOKENS} tokens. Revoke one first.")
    return _issue(account, clean_text(label, "label") if label.strip() else "", read_only)


def revoke_token(account: Account, token: int) -> None:
    if not account.tokens.filter(id=token).delete()[0]:
        raise NotFound(f"You have no token {token}.")


@transaction.atomic
def issue_api_token(player: Player) -> str:
    """A new token for a player, who gets an account without a password if they have none."""
    if player.bot:
        raise Refusal(f"{player.name} is a bot that the server plays, so it needs no token.")
    if player.account is None:
        player.account = Account.objects.create_user(f"player-{player.id.hex[:12]}")
        player.save(update_fields=["account"])
        Membership.objects.create(league=player.league, account=player.account)
    return _issue(player.account, "From the command line").secret


def find_token(secret: str) -> Token | None:
    return token_with(digest(secret))


def token_with(digest: str) -> Token | None:
    """It comes with its account, which must be active."""
    for row in _token_and_account(digest):
        token = Token.from_db(DEFAULT_DB_ALIAS, _TOKEN, row[: len(_TOKEN)])
        token.account = Account.from_db(DEFAULT_DB_ALIAS, _ACCOUNT, row[len(_TOKEN) :])
        return token
    return None


@sql.compiled
def _token_and_account(digest: Any) -> QuerySet[Token, Any]:
    tokens = Token.objects.filter(digest=digest, account__is_active=True)
    return tokens.values_list(*_TOKEN, *(f"account__{column}" for column in _ACCOUNT))


def issue_setup_token() -> str | None:
    """A secret for the set-up link, as long as there is no administrator."""
    return None if _has_administrator() else _issue(None).secret


def require_setup_token(secret: str) -> None:
    if _has_administrator() or not _setup_tokens().filter(digest=digest(secret)).exists():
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
