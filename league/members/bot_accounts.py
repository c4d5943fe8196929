"""Members' own bots. The server runs nobody's code: a bot is a player whose account has a token.

Its `bot` field stays empty, so clocks, stand-ins and forfeits treat it as a person.
"""

from functools import lru_cache
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from league.errors import NotFound, Refusal
from league.members.access import organised_leagues, playing_as
from league.members.accounts import claim, leave
from league.members.leagues import lock_members
from league.members.models import Account, BotAccount, League, Player
from league.members.players import check_player
from league.members.tokens import issue_token

MAX_BOTS = 10


def leagues_open_to(owner: Account) -> QuerySet[League]:
    """The leagues in which the account may register bots: those where it plays or organises.

    A bot's own account may register none.
    """
    if not owner.is_active or BotAccount.objects.filter(account=owner).exists():
        return League.objects.none()
    playing = League.objects.filter(id__in=playing_as(owner).values("league"))
    return playing | League.objects.filter(id__in=organised_leagues(owner))


def bots_of(owner: Account) -> QuerySet[Player]:
    accounts = owner.bot_accounts.values("account")
    return (
        Player.objects.filter(account__in=accounts).select_related("league").order_by("key", "id")
    )


def members_bots() -> QuerySet[Player]:
    """The players that members' programs play as."""
    return Player.objects.filter(account__in=BotAccount.objects.values("account"))


def bots_in(league: UUID) -> set[str]:
    return set(map(str, members_bots().filter(league=league).values_list("id", flat=True)))


@transaction.atomic
def register_bot(owner: Account, league: League, name: str) -> tuple[Player, str]:
    """The new player, and the secret of its token."""
    lock_members(league)
    if not leagues_open_to(owner).contains(league):
        raise Refusal(f"Only a person who plays in {league}, or organises it, can register a bot.")
    if bots_of(owner).filter(league=league).count() >= MAX_BOTS:
        raise Refusal(f"A member can have {MAX_BOTS} bots in a league. Retire one first.")
    player = Player(league=league, name=name)
    check_player(player)
    player.save()
    account = claim(player)
    BotAccount.objects.create(account=account, owner=owner)
    return player, issue_token(account).secret


@transaction.atomic
def renew_token(owner: Account, bot: UUID) -> tuple[Player, str]:
    """Replace every token that the bot has with a new one."""
    player = _owned(owner, bot)
    assert player.account
    player.account.tokens.all().delete()
    return player, issue_token(player.account).secret


def retire_bot(owner: Account, bot: UUID) -> None:
    """Delete the bot's account and token. Its name and results stay in the league."""
    player = _owned(owner, bot)
    assert player.account
    leave(player.league, player.account)


def is_orphan(account: Account) -> bool:
    """Whether this is a bot whose owner has lost their place in its league.

    Such a bot must not be the owner's way back in.
    """
    if not _is_bot(account.id):
        return False
    owner = Account.objects.filter(bot_accounts__account=account).first()
    return owner is None or not leagues_open_to(owner).filter(players__account=account).exists()


@lru_cache(maxsize=4096)
def _is_bot(account: UUID) -> bool:
    """Cached, since an account is a bot's from the moment it is made, or never."""
    return BotAccount.objects.filter(account=account).exists()


def _owned(owner: Account, bot: UUID) -> Player:
    if player := bots_of(owner).filter(id=bot).first():
        return player
    raise NotFound(f"You have no bot {bot}.")
