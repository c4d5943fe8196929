"""The ways in: a password, the set-up link, a shared invitation and a personal link."""

import re
from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from league.errors import NotFound, Refusal
from league.members import invitations, joining, links, tokens
from league.members.attempts import TooManyAttempts
from league.members.models import Role
from league.notices import sign_in_mail
from league.web.accounts.forms import AddressForm, CredentialsForm, NameForm, SignInForm
from league.web.accounts.limits import count_link_request, look_up, too_many
from league.web.accounts.sessions import sign_in, signed_in, way_back
from league.web.errors import error_page
from league.web.security import allow_company_sign_in

LinkView = Callable[[HttpRequest, str], HttpResponse]


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def post(self, request: HttpRequest, *args: str, **kwargs: object) -> HttpResponse:
        try:
            return super().post(request, *args, **kwargs)
        except TooManyAttempts as error:
            return too_many(request, error)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        sign_in(self.request, form.get_user())
        return redirect(self.get_success_url())

    def render_to_response(self, context: dict[str, object], **options: object) -> HttpResponse:
        context["company"] = bool(settings.COMPANY_ISSUER)
        context["mail_is_on"] = sign_in_mail.is_on()
        return allow_company_sign_in(super().render_to_response(context, **options))


def sign_out(request: HttpRequest) -> HttpResponseBase:
    """A GET asks for confirmation, for people who have no password to sign in again with."""
    if request.method == "POST":
        return LogoutView.as_view()(request)
    if (account := signed_in(request)) is None:
        return redirect("home")
    context = {"way_back": way_back(account), "mail_is_on": sign_in_mail.is_on()}
    return render(request, "accounts/sign_out.html", context)


def ask_for_link(request: HttpRequest) -> HttpResponse:
    if not sign_in_mail.is_on():
        return redirect("sign-in")
    if request.method != "POST":
        return render(request, "accounts/link_sent.html")
    form, page = AddressForm(request.POST), _next_page(request)
    if not form.is_valid():
        messages.error(request, "That is not an e-mail address.")
        return redirect(reverse("sign-in", query={"next": page}))
    try:
        count_link_request(request, form.cleaned_data["email"])
    except TooManyAttempts as error:
        return too_many(request, error)
    sign_in_mail.ask(form.cleaned_data["email"], page)
    return redirect("ask-for-link")


def link_page(view: LinkView) -> LinkView:
    """GET only shows and POST acts, so a chat program's preview does not use a link up."""

    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def page(request: HttpRequest, secret: str) -> HttpResponse:
        try:
            response = view(request, secret)
        except TooManyAttempts as error:
            response = too_many(request, error)
        except NotFound as error:
            context = {
                "cause": error,
                "is_personal": view.__name__ == "enter",
                "mail_is_on": sign_in_mail.is_on(),
                "next": _next_page(request),
            }
            response = render(request, "accounts/dead_link.html", context, status=404)
        except Refusal as error:
            response = error_page(request, error)
        response["X-Robots-Tag"] = "noindex"
        return response

    return page


@sensitive_post_parameters()
@link_page
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    look_up(request, tokens.require_setup_token, secret)
    form = CredentialsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        account = form.save(commit=False)
        tokens.set_up_administrator(secret, account)
        sign_in(request, account)
        messages.success(request, "You are the administrator. Now create a league.")
        return redirect("admin:members_league_add")
    return render(request, "accounts/setup.html", {"form": form})


@link_page
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = look_up(request, invitations.find_invitation, secret)
    league, to_play, account = invitation.league, invitation.role == Role.PLAYER, signed_in(request)
    if account and joining.adds_nothing(invitation, account):
        messages.info(request, f"You are already in {league}.")
        return redirect("league", league.slug)
    asked = account and league.join_requests.filter(account=account, role=invitation.role).first()
    if asked and request.method != "POST" and "again" not in request.GET:
        return render(request, "accounts/waiting.html", {"asked": asked})
    form = NameForm(
        request.POST if request.method == "POST" else None, roster=league if to_play else None
    )
    needs_name = to_play or account is None
    if form.is_valid() if needs_name else form.is_bound:
        name = form.cleaned_data["name"] if needs_name else ""
        try:
            sign_in(request, joined := joining.accept_invitation(secret, name, account))
        except Refusal as error:
            form.add_error(None, str(error))
        else:
            if not joining.adds_nothing(invitation, joined):
                return redirect("join", secret)
            messages.success(request, f"Welcome to {league}.")
            return redirect("home") if to_play else redirect("league", league.slug)
    context = {"league": league, "to_play": to_play, "form": form if needs_name else None}
    context["waits"] = joining.needs_approval(invitation, account)
    return render(request, "accounts/join.html", context)


@link_page
def enter(request: HttpRequest, secret: str) -> HttpResponse:
    page = _next_page(request)
    if page and signed_in(request) and not links.live_link(secret):
        # A dead link from an old e-mail. Its reader has joined since, so send them on to the page.
        return redirect(page)
    link = look_up(request, links.find_link, secret)
    hands_over = links.hands_over(link)
    has_calendars = bool(hands_over and link.account and link.account.calendar_links.exists())
    if request.method != "POST":
        context = {"hands_over": hands_over, "has_calendars": has_calendars, "next": page}
        return render(request, "accounts/enter.html", context | {"link": link})
    sign_in(request, account := links.use_link(secret, signed_in(request)))
    messages.success(request, f"You are signed in as {link.name}.")
    if sign_in_mail.is_on() and account.email and not account.email_signs_in:
        messages.info(
            request,
            f"Your notices go to {account.email}. Check that on your profile and save it, "
            "so that you can have a sign-in link sent there.",
        )
    if has_calendars:
        messages.warning(
            request,
            "Your old calendar links have stopped working. Subscribe to the new ones below, "
            "and delete the old calendars.",
        )
        return redirect("notices")
    return redirect(page or "home")


def _next_page(request: HttpRequest) -> str:
    """The page to go to next. It may be put into an e-mail, so it must be a page of this site."""
    page = request.POST.get("next") or request.GET.get("next", "")
    is_path = re.fullmatch(r"/[\w/?=&%.-]{0,300}", page, re.ASCII)
    return page if is_path and url_has_allowed_host_and_scheme(page, None) else ""
