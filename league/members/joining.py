"""Joining by a shared link: at once, or when an organiser has approved."""

from uuid import UUID

from django.db import transaction

from league import clock
from league.errors import NotFound, Refusal
from league.members.access import organised_leagues
from league.members.accounts import claim, delete_if_idle, new_account, require_free, unclaimed
from league.members.invitations import find_invitation
from league.members.leagues import lock_members, set_role
from league.members.models import Account, Invitation, JoinRequest, League, Player, Role
from league.members.players import Directory
from league.typed.names import clean_name


def adds_nothing(invitation: Invitation, account: Account) -> bool:
    """Whether the account already has what is offered: a name to play under, or any role."""
    held = account.players if invitation.role == Role.PLAYER else account.memberships
    return held.filter(league=invitation.league).exists()


def needs_approval(invitation: Invitation, account: Account | None) -> bool:
    league = invitation.league
    if _runs(account, league):
        return False
    was_removed = account is not None and league.removals.filter(account=account).exists()
    return league.require_approval or invitation.exposed or was_removed


@transaction.atomic
def accept_invitation(secret: str, name: str, account: Account | None = None) -> Account:
    """Join, or ask to, under a name from the roster or a new one, with the account or a new one."""
    lock_members(find_invitation(secret).league)
    invitation = find_invitation(secret)
    league, waits = invitation.league, needs_approval(invitation, account)
    if invitation.role == Role.VIEWER:
        account = account or new_account(clean_name(name))
        if waits:
            _ask(invitation, account, account.name[:100])
        else:
            _let_view(league, account)
        return account
    player, runs_it = _entry(Directory(league), name), _runs(account, league)
    require_free(player, account)
    if waits or (player.removed and not runs_it):
        account = account or new_account(player.name)
        _ask(invitation, account, player.name)
        return account
    player.save()
    return claim(player, account, vouched=runs_it)


def find_request(league: League, request: UUID) -> JoinRequest:
    if found := league.join_requests.filter(id=request).first():
        return found
    raise NotFound("That request has already been answered, or was changed.")


@transaction.atomic
def approve(request: JoinRequest) -> None:
    league, account = request.league, request.account
    _close(request)
    if request.role == Role.VIEWER:
        _let_view(league, account)
        return
    player = _entry(Directory(league), request.name)
    player.save()
    if not unclaimed().contains(player) or account.players.filter(league=league).exists():
        raise Refusal(
            f"The name {request.name} can no longer be given to them. Turn the request down."
        )
    claim(player, account)


@transaction.atomic
def decline(request: JoinRequest) -> None:
    _close(request)
    if not request.account.has_usable_password():
        delete_if_idle(request.account)


def described(league: League) -> list[tuple[JoinRequest, str]]:
    """Each request, with what an organiser should know before answering it."""
    requests = list(league.join_requests.select_related("account"))
    if not requests:
        return []
    directory, removed = Directory(league), set(league.removals.values_list("account", flat=True))

    def about(request: JoinRequest) -> str:
        player = directory.on_roster(request.name) if request.role == Role.PLAYER else None
        if player and player.account_id:
            return "Somebody else now has this name."
        if request.account_id in removed:
            return "They were removed from the league."
        if player and player.removed:
            return "Whoever last had this name was removed from the league."
        if player:
            return "The name is on the roster: they would get its seats and its cards."
        return "The name is new to the league." if request.role == Role.PLAYER else ""

    return [(request, about(request)) for request in requests]


def _entry(directory: Directory, name: str) -> Player:
    return directory.on_roster(clean_name(name)) or directory.add(name)


def _ask(invitation: Invitation, account: Account, name: str) -> None:
    """A changed request is a new one, so that approving the old one cannot grant it."""
    asked = {"account": account, "role": invitation.role, "name": name}
    requests = invitation.league.join_requests
    if not requests.filter(**asked).exists():
        requests.filter(account=account).delete()
        requests.create(**asked, asked_at=clock.now())


def _close(request: JoinRequest) -> None:
    lock_members(request.league)
    find_request(request.league, request.id).delete()


def _let_view(league: League, account: Account) -> None:
    league.join_requests.filter(account=account, role=Role.VIEWER).delete()
    if not league.memberships.filter(account=account).exists():
        set_role(league, account, Role.VIEWER)


def _runs(account: Account | None, league: League) -> bool:
    return account is not None and organised_leagues(account).contains(league)
