"""A sign-in lasts as long as it is used, since many people have no password to come back with."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse

from league import clock
from league.instants import MINUTE
from league.members import sso
from league.members.models import Account
from league.notices import sign_in_mail
from league.web.security import View

_RENEWED = "renewed"
_RENEW_AFTER = 7 * 24 * 60 * MINUTE


def sign_in(request: HttpRequest, account: Account) -> None:
    SessionStore.clear_expired()
    auth.login(request, account)
    request.session[_RENEWED] = clock.now()


def signed_in(request: HttpRequest) -> Account | None:
    return request.user if isinstance(request.user, Account) else None


def way_back(account: Account) -> str:
    """A sentence on how the person can sign in again without help, or nothing if they cannot."""
    if account.has_usable_password():
        return f"You can come back with the user name {account.username} and your password."
    if settings.COMPANY_ISSUER and sso.is_connected(account):
        return "You can come back with your company account."
    if sign_in_mail.is_on() and account.email and account.email_signs_in:
        return f"To come back, have a sign-in link sent to {account.email}."
    return ""


def renew_sign_in(get_response: View) -> View:
    """Writing to a session puts off its expiry. That is done weekly, to spare a write per page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        now = clock.now()
        if request.session.accessed and now - request.session.get(_RENEWED, now) > _RENEW_AFTER:
            request.session[_RENEWED] = now
        return response

    return middleware
