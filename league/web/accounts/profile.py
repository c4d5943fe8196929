"""A person's own page: their details, and their ways of signing in."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from league.addresses import full_address
from league.errors import Refusal
from league.members import links, sso
from league.members.models import Account
from league.members.profiles import change_details, profile_of
from league.web.accounts.addresses import SharedLink
from league.web.accounts.forms import CredentialsForm, DetailsForm
from league.web.accounts.secret_pages import makes_a_secret
from league.web.accounts.sessions import way_back
from league.web.security import allow_company_sign_in


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    account = _own_copy(request)
    posted = request.POST if request.method == "POST" else None
    form = DetailsForm(posted, initial=profile_of(account))
    if form.is_valid():
        # Saving the form confirms its e-mail address, even unchanged, for sign-in links.
        given = {name: form.cleaned_data[name] for name in (*form.changed_data, "email")}
        try:
            change_details(account, **given)
        except Refusal as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Your details are saved.")
            return redirect("profile")
    return _page(request, details=form)


@login_required
@require_POST
@sensitive_post_parameters()
def set_password(request: HttpRequest) -> HttpResponse:
    # The old password is not asked for, so that somebody who forgot it can set a new one.
    form = CredentialsForm(request.POST, instance=_own_copy(request))
    if not form.is_valid():
        return _page(request, credentials=form)
    try:
        with transaction.atomic():
            account = form.save()
    except IntegrityError:
        form.add_error("username", "That user name is taken.")
        return _page(request, credentials=form)
    account.links.all().delete()
    request.user = account
    update_session_auth_hash(request, account)
    messages.success(request, "Your password is set, and your other devices are signed out.")
    return redirect("profile")


@login_required
@require_POST
@never_cache
@makes_a_secret
def device_link(request: HttpRequest) -> HttpResponse:
    account = _own_copy(request)
    secret = links.issue_sign_in_link(account, account)
    link = SharedLink(full_address(request, "enter", secret))
    return render(
        request, "accounts/device_link.html", {"link": link, "hours": links.SIGN_IN_HOURS}
    )


def _own_copy(request: HttpRequest) -> Account:
    """A copy of the account to edit.

    A refused edit stays on the object, so the page must show a different one.
    """
    assert isinstance(request.user, Account)
    return Account.objects.get(id=request.user.id)


def _page(
    request: HttpRequest,
    details: DetailsForm | None = None,
    credentials: CredentialsForm | None = None,
) -> HttpResponse:
    account = _own_copy(request)
    players = {player.league_id: player for player in account.players.all()}
    memberships = account.memberships.select_related("league").order_by("league__name")
    context = {
        "details": details or DetailsForm(initial=profile_of(account)),
        "credentials": credentials or CredentialsForm(instance=account),
        "memberships": [(each, players.get(each.league_id)) for each in memberships],
        "way_back": way_back(account),
        "company": bool(settings.COMPANY_ISSUER),
        "connected": sso.is_connected(account),
    }
    return allow_company_sign_in(render(request, "accounts/profile.html", context))
