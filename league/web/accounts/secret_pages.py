"""Pages that show a new link or token. Reloading or sending the form twice makes no second one.

The page is kept for a few minutes, encrypted under a ticket that only its address holds.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from cryptography.fernet import Fernet
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league import clock
from league.instants import MINUTE
from league.members.digests import digest
from league.members.models import SecretPage

MINUTES = 10

Arguments = ParamSpec("Arguments")


def makes_a_secret(
    view: Callable[Concatenate[HttpRequest, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """Decorates a view whose form has a nonce.

    The view must answer 200 only if it made a secret.
    """

    @wraps(view)
    def once(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        if not request.POST.get("nonce"):
            return view(request, *args, **kwargs)
        sent = repr([request.session.session_key, request.path, sorted(request.POST.lists())])
        ticket = salted_hmac("secret page", sent, algorithm="sha256").hexdigest()[:32]
        now = clock.now()
        SecretPage.objects.filter(expires__lte=now).delete()
        with transaction.atomic():
            # If the form is sent twice at once, the second request waits here for the first.
            page, is_new = SecretPage.objects.get_or_create(
                digest=digest(ticket),
                defaults={"account_id": str(request.user.pk), "expires": now + MINUTES * MINUTE},
            )
            if is_new:
                response = view(request, *args, **kwargs)
                if response.status_code != 200:
                    page.delete()
                    return response
                page.sealed = _cipher(ticket).encrypt(response.content).decode()
                page.save()
        return redirect("secret-page", ticket)

    return once


@login_required
@require_safe
@never_cache
def show(request: HttpRequest, secret: str) -> HttpResponse:
    kept = SecretPage.objects.filter(account=request.user.pk, expires__gt=clock.now())
    if page := kept.filter(digest=digest(secret)).first():
        return HttpResponse(_cipher(secret).decrypt(page.sealed))
    cause = (
        f"A new link or token is shown for {MINUTES} minutes, to whoever made it. "
        "If you copied it, it still works. If not, make another."
    )
    return render(request, "404.html", {"cause": cause}, status=404)


def _cipher(ticket: str) -> Fernet:
    key = salted_hmac("secret page key", ticket, algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
