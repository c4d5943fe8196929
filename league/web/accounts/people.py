"""The organiser's People page: a league's members, invitations and sign-in links."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league import reader
from league.addresses import full_address
from league.errors import Refusal
from league.instants import to_datetime
from league.members import accounts, invitations, joining, links, notes
from league.members.access import organised_leagues, visible_leagues
from league.members.models import Account, League, Player, Role
from league.web.accounts.addresses import SharedLink, is_loopback
from league.web.accounts.secret_pages import makes_a_secret
from league.web.accounts.sessions import signed_in


class Person(NamedTuple):
    name: str
    player: Player | None
    account: Account | None
    role: str


def for_organisers(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view its league and organiser, and shows a refusal on the page of people."""

    @login_required
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **ids: UUID) -> HttpResponse:
        organiser = signed_in(request)
        assert organiser
        league = get_object_or_404(visible_leagues(organiser), slug=slug)
        if not organised_leagues(organiser).filter(id=league.id).exists():
            raise PermissionDenied(f"Only an organiser of {league} can do this.")
        try:
            return view(request, league, organiser, **ids)
        except Refusal as error:
            messages.error(request, str(error))
            return redirect("people", slug)

    return guarded


@for_organisers
@require_safe
def people(request: HttpRequest, league: League, organiser: Account) -> HttpResponse:
    shared = {
        each.role: {
            "link": SharedLink(full_address(request, "join", invitations.secret_of(each))),
            "expires": to_datetime(each.expires, reader.zone()).date(),
            "exposed": each.exposed,
        }
        for each in invitations.open_invitations(league)
    }
    everybody = _people_in(league)
    context = {
        "league": league,
        "invitations": [(role, shared.get(role)) for role in invitations.INVITED_ROLES],
        "exposed": Role.PLAYER in shared and shared[Role.PLAYER]["exposed"],
        "members": [person for person in everybody if person.account],
        "awaited": [person for person in everybody if not person.account],
        "invitable": accounts.unclaimed().filter(league=league, removed=False).count(),
        "requests": joining.described(league),
        "to_check": notes.notes_to_check(league).count(),
        "roles": Role.choices,
    }
    return render(request, "accounts/people.html", context)


@for_organisers
@require_POST
def invitation(request: HttpRequest, league: League, organiser: Account) -> HttpResponse:
    role = posted_role(request)
    if "revoke" in request.POST:
        invitations.revoke_invitation(league, role)
        messages.success(request, "The link no longer works. Those who joined by it stay.")
    elif "first" not in request.POST or not _has_link(league, role):
        invitations.open_invitation(league, role)
    return redirect("people", league.slug)


@for_organisers
@require_POST
@makes_a_secret
def roster_links(request: HttpRequest, league: League, organiser: Account) -> HttpResponse:
    invited = links.invite_roster(league, organiser)
    context = {
        "league": league,
        "invited": [(player, full_address(request, "enter", secret)) for player, secret in invited],
        "is_loopback": is_loopback(full_address(request, "sign-in")),
        "days": links.CLAIM_DAYS,
    }
    return render(request, "accounts/roster_links.html", context)


@for_organisers
@require_POST
@makes_a_secret
def player_link(
    request: HttpRequest, league: League, organiser: Account, player: UUID
) -> HttpResponse:
    found = get_object_or_404(league.players, id=player)
    return _show_link(request, league, links.issue_player_link(found, organiser))


@for_organisers
@require_POST
@makes_a_secret
def member_link(
    request: HttpRequest, league: League, organiser: Account, account: UUID
) -> HttpResponse:
    return _show_link(
        request, league, links.issue_sign_in_link(member_of(league, account), organiser)
    )


def _people_in(league: League) -> list[Person]:
    memberships = {each.account_id: each for each in league.memberships.select_related("account")}
    players = league.players.filter(bot="", merged_into=None, erased=False)
    found = []
    for player in players.select_related("account"):
        membership = memberships.pop(player.account_id, None) if player.account_id else None
        role = membership.role if membership else Role.PLAYER
        found.append(Person(player.name, player, player.account, role))
    found += [
        Person(each.account.name, None, each.account, each.role) for each in memberships.values()
    ]
    return sorted(found, key=lambda person: (person.role != Role.ORGANISER, person.name.casefold()))


def member_of(league: League, account: UUID) -> Account:
    within = Q(memberships__league=league) | Q(players__league=league)
    return get_object_or_404(Account.objects.filter(within).distinct(), id=account)


def _has_link(league: League, role: Role) -> bool:
    return any(each.role == role for each in invitations.open_invitations(league))


def posted_role(request: HttpRequest) -> Role:
    role = request.POST.get("role", "")
    if role not in Role.values:
        raise Refusal(f"Choose a role: {', '.join(Role.values)}.")
    return Role(role)


def _show_link(request: HttpRequest, league: League, secret: str) -> HttpResponse:
    issued = links.find_link(secret)
    context = {
        "league": league,
        "issued": issued,
        "link": SharedLink(full_address(request, "enter", secret)),
        "hands_over": links.hands_over(issued),
        "hours": links.SIGN_IN_HOURS,
        "days": links.CLAIM_DAYS,
    }
    return render(request, "accounts/personal_link.html", context)
