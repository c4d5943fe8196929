"""A way in for somebody who is locked out, from the machine that holds the data."""

import click
from django.conf import settings
from django.urls import reverse

from league.cli.database import DataCommand
from league.cli.output import say
from league.cli.people import find_player
from league.config.environment import address_settings
from league.errors import NotFound
from league.members import links
from league.members.accounts import account_named
from league.members.leagues import DEFAULT_LEAGUE
from league.members.models import Account, Player
from league.typed.names import name_key

_LOCAL = "http://127.0.0.1:8000"


@click.command("sign-in-link", cls=DataCommand)
@click.argument("name")
@click.option("--league", help="Take NAME as the name of a player in this league.")
@click.option("--public-url", metavar="URL", help=f"The address given to serve. Default: {_LOCAL}")
def sign_in_link(name: str, league: str | None, public_url: str | None) -> None:
    """Print a link that signs in once as NAME: a user name, or else a player's name."""
    address = address_settings(public_url or settings.PUBLIC_URL or _LOCAL)["PUBLIC_URL"]
    secret = _issue(name, league)
    link = links.find_link(secret)
    life = f"{links.SIGN_IN_HOURS} hours" if link.account else f"{links.CLAIM_DAYS} days"
    say(f"This link signs in as {link.name}, once, within {life}.")
    click.echo(address + reverse("enter", args=[secret]))


def _issue(name: str, league: str | None) -> str:
    if league:
        return links.issue_player_link(find_player(league, name), None)
    if account := _account(name):
        return links.issue_sign_in_link(account, None)
    try:
        return _issue(name, DEFAULT_LEAGUE)
    except NotFound as error:
        administrators = Account.objects.filter(is_superuser=True).order_by("username")
        known = ", ".join(administrators.values_list("username", flat=True)) or "none yet"
        raise NotFound(
            f"There is no user name {name!r}. {error} Administrators: {known}."
        ) from None


def _account(name: str) -> Account | None:
    """The account of that user name.

    If it matches only by ignoring case, a player of that name comes first, and this is None.
    """
    account = account_named(name)
    players = Player.objects.filter(league__slug=DEFAULT_LEAGUE, key=name_key(name))
    return None if account and account.username != name and players.exists() else account
