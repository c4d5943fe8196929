"""Company sign-in. allauth speaks OpenID Connect; `league.members.sso` decides who gets in.

Every flow ends in the adapter, so allauth's own sign-up, pages and tables are never used.
"""

import logging
import re
from typing import Any, ClassVar, NoReturn
from urllib.parse import quote_plus

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, re_path
from django.views.decorators.http import require_POST

from league.config.sign_in import PROVIDER_ID
from league.errors import Refusal
from league.members.sso import Colleague, account_for, connect
from league.web.accounts.sessions import sign_in, signed_in

logger = logging.getLogger(__name__)

# What a provider that is down, or is not one, makes allauth raise. OSError covers `requests`.
_PROVIDER_FAULTS = (OSError, KeyError, ValueError)
_FAILED = "Company sign-in did not go through. Try again, or ask an organiser for a link."
_UNKNOWN_CLIENT = (
    "Your company's provider does not accept this site's client ID and secret. Tell whoever runs "
    "this site, and ask an organiser for a link meanwhile."
)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> NoReturn:
        colleague = Colleague(
            sociallogin.account.uid, verified_address(sociallogin.account.extra_data)
        )
        account = signed_in(request)
        try:
            if account and sociallogin.state.get("process") == AuthProcess.CONNECT:
                connect(account, colleague)
                messages.success(request, f"You can now sign in as {colleague.email}.")
                response = redirect("profile")
            else:
                sign_in(request, account_for(colleague))
                response = redirect(sociallogin.get_redirect_url(request) or "home")
        except Refusal as error:
            raise ImmediateHttpResponse(_turn_back(request, str(error))) from None
        raise ImmediateHttpResponse(response)

    def on_authentication_error(
        self, request: HttpRequest, provider: object, **details: Any
    ) -> NoReturn:
        raise ImmediateHttpResponse(_failed(request, details.get("exception")))


class CodeExchange(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    """Offers the client's secret in each way until one is accepted.

    A provider lists the ways that it knows, but not the one that this client is registered for.
    """

    accepted: ClassVar[tuple[bool, str, str] | None] = None
    """The way of sending the secret that last worked, which is tried first."""

    def get_access_token_data(
        self, request: HttpRequest, app: Any, client: Any, pkce_code_verifier: str | None = None
    ) -> Any:
        posted = (False, app.client_id, app.secret)
        # RFC 6749 wants both parts of the header form-encoded, but not every provider decodes them.
        encoded = (True, quote_plus(app.client_id), quote_plus(app.secret))
        plain = (True, app.client_id, app.secret)
        ways = [encoded, plain, posted] if client.basic_auth else [posted, encoded, plain]
        refusals = []
        for way in sorted(dict.fromkeys(ways), key=lambda way: way != self.accepted):
            client.basic_auth, client.consumer_key, client.consumer_secret = way
            try:
                tokens = super().get_access_token_data(request, app, client, pkce_code_verifier)
            except OAuth2Error as error:
                refusals.append(str(error))
            else:
                CodeExchange.accepted = way
                return tokens
        unknown = all(re.search("(invalid|unauthorized)_client", each) for each in refusals)
        raise (UnknownClient if unknown else OAuth2Error)("; ".join(dict.fromkeys(refusals)))


class UnknownClient(OAuth2Error):  # type: ignore[misc]
    """The provider refused the secret however it was sent, so trying again will not help."""


def verified_address(answers: dict[str, dict[str, Any]]) -> str:
    """The address counts only if the answer that gives it also says that it is verified."""
    for source in ("id_token", "userinfo"):
        claims = answers.get(source, {})
        # Microsoft Entra ID sends `xms_edov` in place of the standard claim.
        verdict = claims.get("email_verified", claims.get("xms_edov"))
        if str(verdict).lower() in ("true", "1") and isinstance(claims.get("email"), str):
            return str(claims["email"])
    return ""


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    try:
        provider = get_adapter().get_provider(request, PROVIDER_ID)
        response: HttpResponse = provider.redirect_from_request(request)
    except _PROVIDER_FAULTS as error:
        return _failed(request, error)
    return response


def finish(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        view = OAuth2CallbackView.adapter_view(CodeExchange(request, provider_id))
        response: HttpResponse = view(request)
    except _PROVIDER_FAULTS as error:
        return _failed(request, error)
    return response


def _failed(request: HttpRequest, error: Exception | None) -> HttpResponse:
    if error:
        # allauth says only "Invalid id_token"; the cause says which claim is wrong.
        logger.warning("Company sign-in failed: %r", error.__cause__ or error)
    return _turn_back(request, _UNKNOWN_CLIENT if isinstance(error, UnknownClient) else _FAILED)


def _turn_back(request: HttpRequest, cause: str) -> HttpResponse:
    messages.error(request, cause)
    return redirect("profile" if signed_in(request) else "sign-in")


urlpatterns = [
    path(f"sign-in/{PROVIDER_ID}/", start, name="company-sign-in"),
    # allauth looks this route up by its name and its argument.
    re_path(
        rf"^sign-in/(?P<provider_id>{PROVIDER_ID})/callback/$",
        finish,
        name="openid_connect_callback",
    ),
]
