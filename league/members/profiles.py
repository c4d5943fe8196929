"""A person's own details, which hold in every league that they are in."""

from datetime import time
from typing import TypedDict, Unpack

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from league.errors import Refusal
from league.members.leagues import lock_members
from league.members.models import Account
from league.members.players import check_player
from league.sheets import clean_name


class Details(TypedDict, total=False):
    name: str
    email: str
    timezone: str
    work_starts: time
    work_ends: time


def details_of(account: Account) -> Details:
    """Somebody who plays in no league has only a name and an address."""
    player = account.players.order_by("league__slug").first()
    if player is None:
        return Details(name=account.name, email=account.email)
    return Details(
        name=player.name,
        email=player.email,
        timezone=player.timezone,
        work_starts=player.work_starts,
        work_ends=player.work_ends,
    )


@transaction.atomic
def change_details(account: Account, **changes: Unpack[Details]) -> None:
    """Change those given, on the account and on each of its players, or none if one is refused."""
    if "name" in changes:
        account.first_name, account.last_name = clean_name(changes["name"]), ""
    if "email" in changes:
        account.email = _clean_email(changes["email"])
    account.save(update_fields=["first_name", "last_name", "email"])
    for player in account.players.order_by("league_id"):
        lock_members(player.league)
        for detail, value in changes.items():
            setattr(player, detail, value)
        if player.work_starts == player.work_ends:
            raise Refusal("A working day cannot start and end at the same time.")
        check_player(player)
        player.save(update_fields=[*changes, "key"])


def _clean_email(address: str) -> str:
    try:
        if address:
            validate_email(address)
    except ValidationError:
        raise Refusal(f"{address!r} is not an e-mail address.") from None
    return address
