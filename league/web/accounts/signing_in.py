from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.views import LoginView
from django.http import Http404
from django.shortcuts import redirect, render

from league.errors import NotFound
from league.members.models import Account
from league.members.tokens import require_setup_token, set_up_administrator


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"


class SetupForm(UserCreationForm):
    class Meta:
        model = Account
        fields = ["username"]


def setup(request, secret):
    try:
        require_setup_token(secret)
    except NotFound:
        raise Http404 from None
    form = SetupForm(request.POST or None)
    if form.is_valid():
        account = form.save(commit=False)
        set_up_administrator(secret, account)
        login(request, account)
        return redirect("admin:index")
    return render(request, "accounts/sign_in.html", {"form": form})
