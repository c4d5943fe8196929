from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.core.exceptions import ValidationError

from league.members.accounts import account_named, namesakes, unclaimed
from league.members.models import Account, League
from league.typed.zones import zone_names
from league.web.accounts.limits import password_attempt


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That user name and password do not match.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["username"].label = "User name"

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        account = account_named(typed)
        return account.username if account else typed

    def clean(self) -> dict[str, Any]:
        assert self.request
        with password_attempt(self.request, self.cleaned_data.get("username", "")):
            return super().clean()


class CredentialsForm(UserCreationForm[Account]):
    """A user name and a password, for a new account or one that exists."""

    class Meta:
        model = Account
        fields = ["username"]
        labels = {"username": "User name"}
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if any(other != self.instance for other in namesakes(username)):
            raise ValidationError("That user name is taken.")
        return username


class AddressForm(forms.Form):
    email = forms.EmailField(max_length=254)


class NameForm(forms.Form):
    """A newcomer's name: picked from the roster, if one is given and has any left, or typed."""

    listed = forms.ChoiceField(label="Find your name", required=False)
    name = forms.CharField(
        label="Your name",
        max_length=100,
        required=False,
        widget=forms.TextInput({"autocomplete": "name"}),
    )

    def __init__(self, *args: Any, roster: League | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        on_offer = unclaimed().filter(league=roster, removed=False) if roster else ()
        free = [player.name for player in on_offer]
        listed = self.fields["listed"]
        assert isinstance(listed, forms.ChoiceField)
        listed.choices = [("", "Choose…"), *((name, name) for name in free)]
        listed.error_messages["invalid_choice"] = "Somebody has just taken the name %(value)s."
        if free or self.data.get("listed"):
            self.fields["name"].label = "Not on the list? Add your name"
        else:
            del self.fields["listed"]

    def clean(self) -> dict[str, Any]:
        given = {self.cleaned_data.get("listed"), self.cleaned_data.get("name")} - {None, ""}
        if len(given) > 1:
            raise ValidationError("Pick a name or add one, not both.")
        if not given and not self.errors:
            raise ValidationError("Say who you are.")
        return {"name": next(iter(given), "")}


def _zones() -> list[tuple[str, str]]:
    return [
        ("", "As on the roster, or the league’s"),
        *((zone, zone.replace("_", " ")) for zone in zone_names()),
    ]


def _time_field(label: str, help_text: str = "") -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, help_text=help_text, widget=widget, required=False)


class DetailsForm(forms.Form):
    """A person's details. The form has only the fields that are in `initial`."""

    name = forms.CharField(max_length=100)
    email = forms.EmailField(label="E-mail", required=False, max_length=254)
    timezone = forms.ChoiceField(label="Time zone", choices=_zones, required=False)
    work_starts = _time_field("Working day starts")
    work_ends = _time_field(
        "Working day ends", "Sittings and reminders keep to these hours, Monday to Friday."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields = {name: field for name, field in self.fields.items() if name in self.initial}
