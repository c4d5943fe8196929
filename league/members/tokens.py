"""API tokens, and the one-time link that sets up the administrator."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import DateField, Field, Model, QuerySet

from league import sql
from league.errors import NotFound, Refusal
from league.members.accounts import claim
from league.members.digests import digest
from league.members.models import Account, Player, Token
from league.typed.names import clean_text

MAX_TOKENS = 50

M = TypeVar("M", bound=Model)


def _fields(model: type[Model]) -> list[Field[Any, Any]]:
    """Leaves out dates, which each database returns in its own way. They load on first use."""
    return [field for field in model._meta.concrete_fields if not isinstance(field, DateField)]


_TOKEN, _ACCOUNT = _fields(Token), _fields(Account)
_TOKEN_AND_ACCOUNT = f"""
    SELECT {", ".join(f"token.{field.column}" for field in _TOKEN)},
        {", ".join(f"account.{field.column}" for field in _ACCOUNT)}
    FROM members_token token JOIN members_account account ON account.id = token.account_id
    WHERE token.digest = %s AND account.is_active
"""


class Issued(NamedTuple):
    token: Token
    secret: str
    """Only the token's digest is stored, so this is the one chance to show it."""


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
    return _issue(player.account or claim(player), "From the command line").secret


def find_token(secret: str) -> Token | None:
    return token_with(digest(secret))


def token_with(digest: str) -> Token | None:
    """The token with its account loaded, provided that the account is active."""
    for row in sql.rows(_TOKEN_AND_ACCOUNT, [digest]):
        token = _instance(Token, _TOKEN, row[: len(_TOKEN)])
        token.account = _instance(Account, _ACCOUNT, row[len(_TOKEN) :])
        return token
    return None


def _instance(model: type[M], fields: Sequence[Field[Any, Any]], row: Sequence[object]) -> M:
    values = [field.to_python(value) for field, value in zip(fields, row, strict=True)]
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)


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
