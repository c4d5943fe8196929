"""An organiser's decisions about people. Any that would shut somebody out asks to be confirmed."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from league.errors import Refusal
from league.log.envelope import Actor
from league.members import accounts, invitations, joining, notes
from league.members.access import organised_leagues
from league.members.models import Account, League, Role
from league.seasons import leaving
from league.web.accounts.people import for_organisers, member_of, posted_role
from league.words import listed


@for_organisers
@require_POST
def approval(request: HttpRequest, league: League, organiser: Account) -> HttpResponse:
    league.require_approval = "require" in request.POST
    league.save(update_fields=["require_approval"])
    if league.require_approval:
        messages.success(request, "Whoever uses a shared link now waits here for your approval.")
    else:
        messages.success(request, "Approval is no longer required.")
    return redirect("people", league.slug)


@for_organisers
@require_POST
def answer_request(
    request: HttpRequest, league: League, organiser: Account, asked: UUID
) -> HttpResponse:
    found = joining.find_request(league, asked)
    if "approve" in request.POST:
        joining.approve(found)
        messages.success(request, f"{found.name} is now in {league}.")
    else:
        joining.decline(found)
        messages.success(request, f"The request to join as {found.name} was turned down.")
    return redirect("people", league.slug)


@for_organisers
@require_POST
def confirm_claim(
    request: HttpRequest, league: League, organiser: Account, player: UUID
) -> HttpResponse:
    found = get_object_or_404(league.players, id=player)
    accounts.confirm_claim(found, request.POST.get("holder"))
    messages.success(request, f"The claim to {found.name} is approved.")
    return redirect("people", league.slug)


@for_organisers
def undo_claim(
    request: HttpRequest, league: League, organiser: Account, player: UUID
) -> HttpResponse:
    found = get_object_or_404(league.players, id=player)
    if request.method != "POST":
        if found.account is None:
            raise Refusal(f"Nobody has claimed the name {found.name}.")
        return render(request, "accounts/undo_claim.html", {"league": league, "player": found})
    warnings = accounts.undo_claim(found, request.POST.get("holder"))
    messages.success(
        request,
        f"The name {found.name} is free again. If the wrong person still has the shared link, "
        "replace it or require approval.",
    )
    for warning in warnings:
        messages.warning(request, warning)
    return redirect("people", league.slug)


@for_organisers
def member_role(
    request: HttpRequest, league: League, organiser: Account, account: UUID
) -> HttpResponse:
    """Changes a member's role, or removes them. A GET asks whether to remove them."""
    member = member_of(league, account)
    player = league.players.filter(account=member).first()
    name = player.name if player else member.name
    role = None if request.method != "POST" or "remove" in request.POST else posted_role(request)
    stops_playing = role in (None, Role.VIEWER)
    seasons = leaving.seasons_played(league, member) if stops_playing else []
    steps_down = member == organiser and role != Role.ORGANISER and not member.is_superuser
    if request.method != "POST" or ("ask" in request.POST and (seasons or steps_down)):
        context = {
            "league": league,
            "name": name,
            "role": role,
            "seasons": listed([season.name for season in seasons]),
            "steps_down": steps_down,
            "has_links": invitations.open_invitations(league) and not league.require_approval,
        }
        return render(request, "accounts/change_role.html", context)
    actor, withdraw = Actor("person", str(organiser.id)), request.POST.get("seats") == "withdraw"
    said = leaving.change_role(actor, league, member, role, withdraw=withdraw)
    done = f"The role of {name} is now {role}." if role else f"{name} is no longer in {league}."
    messages.success(request, done)
    for sentence in said:
        messages.info(request, sentence)
    still_runs_it = organised_leagues(organiser).filter(id=league.id).exists()
    return redirect("people", league.slug) if still_runs_it else redirect("home")


@for_organisers
@require_safe
def reasons(request: HttpRequest, league: League, organiser: Account) -> HttpResponse:
    context = {"league": league, "notes": notes.notes_to_check(league)}
    return render(request, "accounts/reasons.html", context)


@for_organisers
@require_POST
def settle_reason(
    request: HttpRequest, league: League, organiser: Account, note: UUID
) -> HttpResponse:
    text = None if "keep" in request.POST else request.POST.get("text", "")
    try:
        notes.settle_note(league, note, text)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(
            request, "The reason stays as it was." if text is None else "The reason is saved."
        )
    return redirect("reasons", league.slug)
