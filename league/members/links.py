"""Personal links, which work once: to claim a name on the roster, or to sign in again."""

import secrets

from django.db import transaction
from django.db.models import Q, QuerySet

from league import clock
from league.errors import NotFound, Refusal
from league.instants import MINUTE
from league.members.access import may_act_for, organised_leagues, own_leagues
from league.members.accounts import claim, confirm_claim, hand_over, unclaimed
from league.members.digests import digest
from league.members.models import Account, League, PersonalLink, Player

CLAIM_DAYS = 14
SIGN_IN_HOURS = 24

_HOUR = 60 * MINUTE
_DEAD = "This link has been used, has expired or is not complete."


def issue_player_link(player: Player, issuer: Account | None) -> str:
    """The secret of a link that signs in as the player. An `issuer` of None is the operator."""
    if player.bot or player.erased or player.merged_into_id:
        raise Refusal(f"{player.name} is not somebody who can sign in.")
    return _issue(PersonalLink(player=player, account=player.account, issuer=issuer))


def issue_sign_in_link(account: Account, issuer: Account | None) -> str:
    """The secret of a link into an account, which need not be a player's."""
    return _issue(PersonalLink(account=account, issuer=issuer))


@transaction.atomic
def invite_roster(league: League, issuer: Account | None) -> list[tuple[Player, str]]:
    """A fresh link for each name that nobody has claimed, but none for those who were removed."""
    if issuer and not _runs(issuer, league):
        raise Refusal(f"Only an organiser of {league} can invite its players.")
    invited = [
        (player, _new_secret()) for player in unclaimed().filter(league=league, removed=False)
    ]
    PersonalLink.objects.filter(player__league=league, account=None, sent_to="").delete()
    expires = _expiry(None)
    PersonalLink.objects.bulk_create(
        PersonalLink(digest=digest(secret), player=player, issuer=issuer, expires=expires)
        for player, secret in invited
    )
    return invited


def issue_welcome_link(player: Player) -> str | None:
    """The secret of a link to put in an e-mail to a player. None if they have joined already."""
    link = PersonalLink(player=player, sent_to=player.email)
    return _issue(link) if unclaimed().contains(player) and _is_allowed(link) else None


def issue_links_to(address: str) -> list[tuple[PersonalLink, str]]:
    """A link, with its secret, for each account and each free name that the address stands for."""
    known = Q(email__iexact=address) | Q(players__email__iexact=address)
    accounts = Account.objects.filter(known, is_active=True).distinct().order_by("date_joined")
    players = unclaimed().filter(email__iexact=address).order_by("league", "key")
    links = [PersonalLink(account=account, sent_to=address) for account in accounts]
    links += [PersonalLink(player=player, sent_to=address) for player in players]
    return [(link, _issue(link)) for link in links if _is_allowed(link)]


def live_link(secret: str) -> PersonalLink | None:
    link = PersonalLink.objects.filter(digest=digest(secret), expires__gt=clock.now()).first()
    return link if link and _is_current(link) and _is_allowed(link) else None


def find_link(secret: str) -> PersonalLink:
    if link := live_link(secret):
        return link
    raise NotFound(_DEAD)


@transaction.atomic
def use_link(secret: str, signed_in: Account | None = None) -> Account:
    """Use the link up, and return the account to sign in. A claimed name goes to `signed_in`."""
    link = find_link(secret)
    used, _ = PersonalLink.objects.filter(id=link.id).delete()
    if not used:
        raise NotFound(_DEAD)
    if link.account is None:
        assert link.player
        account = claim(link.player, signed_in)
    else:
        account = link.account
    if hands_over(link):
        hand_over(account)
        if link.player:
            confirm_claim(link.player)
    # An e-mail may have been forwarded, so do not let its address sign in to an account that
    # already existed.
    adds_a_name = link.account is None and signed_in is not None
    if link.sent_to and not adds_a_name and account.email.lower() in ("", link.sent_to.lower()):
        # They have shown that the address is theirs.
        account.email, account.email_signs_in = account.email or link.sent_to, True
        account.save(update_fields=["email", "email_signs_in"])
    return account


def hands_over(link: PersonalLink) -> bool:
    """Whether using it ends the account's other sign-ins: it does if somebody else issued it.

    Organisers choose a roster's addresses, so a link sent to one counts as issued by them.
    """
    if link.account is None:
        return False
    if link.sent_to:
        return not _own_address(link.account)
    return link.issuer_id not in (None, link.account_id)


@transaction.atomic
def _issue(link: PersonalLink) -> str:
    if link.account and not link.account.is_active:
        raise Refusal(f"The account of {link.name} is disabled.")
    if not _is_allowed(link):
        raise Refusal(
            f"Only an administrator can issue a link for {link.name}, "
            "whose rights reach beyond the leagues that you organise."
        )
    secret = _new_secret()
    PersonalLink.objects.filter(expires__lte=clock.now()).delete()
    _earlier(link).delete()
    link.digest, link.expires = digest(secret), _expiry(link.account)
    link.save()
    return secret


def _earlier(link: PersonalLink) -> QuerySet[PersonalLink]:
    """The links that this one replaces. An e-mailed link replaces none: anybody can ask for one."""
    if link.sent_to:
        return PersonalLink.objects.none()
    if link.account:
        return link.account.links.filter(sent_to="")
    return PersonalLink.objects.filter(player=link.player, sent_to="")


def _is_current(link: PersonalLink) -> bool:
    """A link stops working when its player changes hands, is merged or is erased."""
    if link.account and not link.account.is_active:
        return False
    player = link.player
    return player is None or (
        player.account_id == link.account_id and not player.erased and not player.merged_into_id
    )


def _is_allowed(link: PersonalLink) -> bool:
    """Checked at issue and again at use, since the issuer's or the holder's rights may change."""
    if link.sent_to:
        return link.sent_to.lower() == _address_for(link).lower()
    if link.issuer is None:
        return True
    if link.account:
        return may_act_for(link.issuer, link.account)
    return link.player is not None and _runs(link.issuer, link.player.league)


def _address_for(link: PersonalLink) -> str:
    """The one address, if any, to which such a link may be sent."""
    account = link.account
    if account is None:
        return link.player.email if link.player and not link.player.removed else ""
    if own := _own_address(account):
        return own
    # Every roster must give the same address. Otherwise one league's organiser could enter their
    # own, and get into the account's other leagues.
    listed = [player.email.lower() for player in account.players.all()]
    agreed = len(set(listed)) == 1 and len(listed) == own_leagues(account).count()
    return listed[0] if agreed and not account.is_superuser else ""


def _own_address(account: Account) -> str:
    return account.email if account.email_signs_in else ""


def _runs(issuer: Account, league: League) -> bool:
    return issuer.is_active and organised_leagues(issuer).filter(id=league.id).exists()


def _expiry(account: Account | None) -> int:
    return clock.now() + (SIGN_IN_HOURS if account else CLAIM_DAYS * 24) * _HOUR


def _new_secret() -> str:
    return secrets.token_hex(16)
