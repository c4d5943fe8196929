"""A person's own details, which hold in every league that they are in."""

from datetime import time
from typing import TypedDict, Unpack

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from league.errors import Refusal
from league.members.access import Visitor
from league.members.leagues import lock_members
from league.members.models import Account, Details, Player
from league.members.players import require_working_day, save_player
from league.typed.names import clean_name
from league.typed.zones import clean_zone


class Profile(TypedDict, total=False):
    """Whatever is empty is left to each league's roster."""

    name: str
    email: str
    timezone: str
    work_starts: time | None
    work_ends: time | None


def profile_of(account: Account) -> Profile:
    """The profile has working hours only if the account plays in some league."""
    profile = Profile(name=account.name, email=account.email, timezone=account.timezone)
    if player := _first_player(account):
        profile.update(
            {
                "name": player.name,
                "work_starts": account.work_starts,
                "work_ends": account.work_ends,
            }
        )
    return profile


def own_zone(visitor: Visitor) -> str:
    """The time zone of the account's profile or, failing that, of the first roster to give one."""
    if not isinstance(visitor, Account):
        return ""
    listed = visitor.players.filter(merged_into=None).exclude(timezone="").order_by("league__slug")
    return visitor.timezone or listed.values_list("timezone", flat=True).first() or ""


@transaction.atomic
def change_details(account: Account, **changes: Unpack[Profile]) -> None:
    """Change those given, or none if one is refused."""
    # Lock the leagues before the account, as joining and leaving do, to avoid a deadlock.
    for player in account.players.order_by("league_id"):
        lock_members(player.league)
    account.refresh_from_db()
    if "name" in changes:
        _go_by(account, clean_name(changes["name"]))
    if "email" in changes:
        account.email, account.email_signs_in = clean_email(changes["email"]), True
    if "timezone" in changes:
        account.timezone = changes["timezone"] and clean_zone(changes["timezone"])
    _set_hours(
        account,
        changes.get("work_starts", account.work_starts),
        changes.get("work_ends", account.work_ends),
    )
    account.save(update_fields=["first_name", "last_name", "email_signs_in", *Details._fields])


def clean_email(address: str) -> str:
    try:
        if address:
            validate_email(address)
    except ValidationError:
        raise Refusal(f"{address!r} is not an e-mail address.") from None
    return address


def _go_by(account: Account, name: str) -> None:
    """Rename the account's players. Each keeps its roster name, in case the claim is undone."""
    account.first_name, account.last_name = name, ""
    for player in account.players.all():
        listed = player.roster_name or player.name
        player.name, player.roster_name = name, "" if name == listed else listed
        save_player(player, ["name", "roster_name"])


def _set_hours(account: Account, starts: time | None, ends: time | None) -> None:
    """Sets both ends of the working day, or neither. A missing end keeps its current time."""
    if starts or ends:
        usual = (_first_player(account) or Player(account=account)).details
        starts, ends = starts or usual.work_starts, ends or usual.work_ends
        require_working_day(starts, ends)
    account.work_starts, account.work_ends = starts, ends


def _first_player(account: Account) -> Player | None:
    return account.players.order_by("league__slug").first()
