from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from league.admin.actions.fields import Parsed, zone_input
from league.admin.scope import ScopedAdmin
from league.admin.site import site
from league.members.access import is_organiser
from league.members.leagues import clean_slug, machine_zone, set_role
from league.members.models import Account, League, Role
from league.sheets import clean_name
from league.typed.zones import clean_zone


class LeagueForm(forms.ModelForm[League]):
    name = Parsed(clean_name, max_length=100)
    slug = Parsed(
        lambda slug: clean_slug(slug, "league"),
        label="Short name",
        help_text="Used in addresses and commands. Changing it breaks old links.",
    )
    timezone = Parsed(
        clean_zone,
        label="Time zone",
        initial=machine_zone,
        widget=zone_input(),
        help_text="Or its city, such as New York.",
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        untouched = self.instance._state.adding and not self.is_bound
        self.fields["timezone"].widget.attrs["data-from-browser"] = untouched


@admin.register(League, site=site)
class LeagueAdmin(ScopedAdmin[League]):
    league_path = "id"
    form = LeagueForm
    fields = ["name", "slug", "timezone", "public", "require_approval"]
    prepopulated_fields = {"slug": ["name"]}
    list_display = ["name", "timezone", "public", "people"]
    search_fields = ["name", "slug"]

    def people(self, league: League) -> str:
        url = reverse("people", args=[league.slug])
        return format_html('<a href="{}">Invitations and roles</a>', url)

    def has_delete_permission(self, request: HttpRequest, obj: League | None = None) -> bool:
        """A league can be deleted only while it has no seasons, players or tables."""
        return obj is not None and not any(
            related.exists() for related in (obj.seasons, obj.players, obj.tables)
        )

    def save_model(self, request: HttpRequest, obj: League, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            assert isinstance(request.user, Account)
            set_role(obj, request.user, Role.ORGANISER)

    def response_post_save_add(self, request: HttpRequest, obj: League) -> Any:
        return redirect(f"{reverse('admin:seasons_season_add')}?league={obj.id}")

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        response = super().response_delete(request, obj_display, obj_id)
        return response if is_organiser(request.user) else redirect("home")
