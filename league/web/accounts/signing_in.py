"""The ways in: a password, the set-up link, a shared invitation and a personal link."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from league.errors import NotFound, Refusal
from league.members import invitations, links, tokens
from league.members.attempts import TooManyAttempts
from league.members.models import Role
from league.web.accounts.forms import CredentialsForm, NameForm, SignInForm
from league.web.accounts.limits import look_up, too_many
from league.web.accounts.sessions import sign_in, signed_in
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
        return allow_company_sign_in(super().render_to_response(context, **options))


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
            response = render(request, "accounts/dead_link.html", {"cause": error}, status=404)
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
    if account and invitations.adds_nothing(invitation, account):
        messages.info(request, f"You are already in {league}.")
        return redirect("league", league.slug)
    form = NameForm(
        request.POST if request.method == "POST" else None, roster=league if to_play else None
    )
    needs_name = to_play or account is None
    if form.is_valid() if needs_name else form.is_bound:
        name = form.cleaned_data["name"] if needs_name else ""
        try:
            sign_in(request, invitations.accept_invitation(secret, name, account))
        except Refusal as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Welcome to {league}.")
            return redirect("home") if to_play else redirect("league", league.slug)
    context = {"league": league, "to_play": to_play, "form": form if needs_name else None}
    return render(request, "accounts/join.html", context)


@link_page
def enter(request: HttpRequest, secret: str) -> HttpResponse:
    link = look_up(request, links.find_link, secret)
    if request.method == "POST":
        sign_in(request, links.use_link(secret, signed_in(request)))
        messages.success(request, f"You are signed in as {link.name}.")
        return redirect("home")
    context = {"link": link, "hands_over": links.hands_over(link)}
    return render(request, "accounts/enter.html", context)
