"""Accounts, for administrators only: an account may belong to any number of leagues."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from league.admin.actions.fields import Parsed, zone_input
from league.admin.scope import ScopedAdmin
from league.admin.site import site
from league.errors import Refusal
from league.members.leagues import require_dispensable
from league.members.models import Account
from league.typed.names import clean_name
from league.typed.zones import clean_zone


class AccountForm(UserChangeForm[Account]):
    class Meta:
        widgets = {"timezone": zone_input()}
        help_texts = {"timezone": "What is left empty here comes from each league’s roster."}

    def clean_first_name(self) -> object:
        return self._tidied("first_name", clean_name)

    def clean_last_name(self) -> object:
        return self._tidied("last_name", clean_name)

    def clean_timezone(self) -> object:
        return self._tidied("timezone", clean_zone)

    def _tidied(self, field: str, parse: Callable[[str], str]) -> object:
        return Parsed(parse, required=False).clean(self.cleaned_data[field]) or ""

    def clean(self) -> dict[str, Any] | None:
        starts, ends = (self.cleaned_data.get(name) for name in ("work_starts", "work_ends"))
        if (starts or ends) and (not starts or not ends or starts == ends):
            raise ValidationError("A working day needs a start and a different end, or neither.")
        return super().clean()

    def clean_is_active(self) -> bool:
        """The check must run in the transaction that saves. Django's view provides that."""
        active: bool = self.cleaned_data["is_active"]
        if not active:
            try:
                require_dispensable(self.instance)
            except Refusal as refusal:
                raise ValidationError(str(refusal)) from None
        return active


@admin.register(Account, site=site)
class AccountAdmin(UserAdmin[Account]):
    form = AccountForm
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        ("Their own working hours", {"fields": ["timezone", "work_starts", "work_ends"]}),
        ("Rights", {"fields": ["is_active", "is_superuser", "roles"]}),
        ("Dates", {"fields": ["date_joined", "last_login"]}),
    ]
    list_display = ["username", "name", "email", "is_active", "is_superuser"]
    list_filter = ["is_active", "is_superuser"]
    filter_horizontal = ()
    formfield_overrides = ScopedAdmin.formfield_overrides
    show_facets = admin.ShowFacets.NEVER

    def roles(self, account: Account) -> str:
        links = format_html_join(
            ", ",
            '<a href="{}">{} in {}</a>',
            (
                (reverse("people", args=[each.league.slug]), each.role, each.league)
                for each in account.memberships.select_related("league")
            ),
        )
        return links or "None"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Account]:
        accounts = super().get_queryset(request)
        return accounts if request.user.is_superuser else accounts.none()

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Account:
        if found := super().get_object(request, object_id, from_field):
            return found
        raise Http404

    def get_readonly_fields(self, request: HttpRequest, obj: Account | None = None) -> list[str]:
        """Nobody switches off their own rights, so an administrator always remains."""
        own = ["is_active", "is_superuser"] if obj == request.user else []
        return ["roles", "date_joined", "last_login", *own]

    def get_deleted_objects(self, objs: Iterable[Account], request: HttpRequest) -> Any:
        deleted, counts, forbidden, protected = super().get_deleted_objects(list(objs), request)
        try:
            with transaction.atomic():
                for account in objs:
                    require_dispensable(account)
        except Refusal as refusal:
            protected = [*protected, str(refusal)]
        return deleted, counts, forbidden, protected

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Account | None = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Account | None = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Account | None = None) -> bool:
        return request.user.is_superuser and obj != request.user
