"""Players. Events name them, so they are merged or erased but never deleted."""

from datetime import time
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from league.admin.actions.base import Action, Link, action_view, named, offers
from league.admin.actions.fields import bot_names, zone_input
from league.admin.actions.people import Erase, Merge
from league.admin.scope import LeagueFilter, ScopedAdmin
from league.admin.site import site
from league.errors import Refusal
from league.members.models import Player
from league.members.players import check_player, require_working_day

_ACTIONS: list[type[Action[Player]]] = [Merge, Erase]


class PlayerForm(forms.ModelForm[Player]):
    class Meta:
        widgets = {"timezone": zone_input()}
        help_texts = {
            "timezone": "Leave empty for the league’s.",
            "account": "If the wrong person took the name, undo the claim on the People page.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for detail, own in self.instance.own_details.items():
            shown = f"{own:%H:%M}" if isinstance(own, time) else own
            self.fields[detail].help_text = format_html(
                "They chose {}, which applies instead.", shown
            )
        if listed := self.instance.roster_name:
            self.fields["name"].help_text = format_html(
                "They chose this name. The roster had {}.", listed
            )

    def full_clean(self) -> None:
        """Runs `check_player` last, since only then does the instance hold what was typed."""
        super().full_clean()
        if self.is_bound and not self.errors:
            try:
                check_player(self.instance)
                if {"work_starts", "work_ends"} & set(self.changed_data):
                    require_working_day(self.instance.work_starts, self.instance.work_ends)
            except Refusal as refusal:
                self.add_error(None, str(refusal))


@admin.register(Player, site=site)
class PlayerAdmin(ScopedAdmin[Player]):
    form = PlayerForm
    list_display = ["name", "league", "address", "site", "bot", "signs_in"]
    list_select_related = ["league", "account"]
    list_filter = [LeagueFilter]
    search_fields = ["name", "roster_name", "email", "account__email", "site"]

    @admin.display(description="E-mail")
    def address(self, player: Player) -> str:
        return player.details.email

    def signs_in(self, player: Player) -> str:
        return "Yes" if player.account_id else "No"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(merged_into=None, erased=False)

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        """An account sees its player's cards, so only an administrator may attach one."""
        fields = ["league", "name", "email", "site"]
        fields += ["bot"] * (obj is None) + ["account"] * request.user.is_superuser
        hours = ["timezone", "work_starts", "work_ends"]
        return [(None, {"fields": fields}), ("Working hours", {"fields": hours})]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return ["league"] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "bot":
            kinds = [("", "No, a person"), *((bot, bot) for bot in bot_names())]
            return forms.ChoiceField(choices=kinds, required=False)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            obj.roster_name = ""
        if "account" in form.changed_data:
            obj.unconfirmed = obj.removed = obj.keeps_old_links = False
        super().save_model(request, obj, form, change)

    def get_urls(self) -> list[URLPattern]:
        own = path("<uuid:player>/do/<slug:slug>/", self.guarded(self.player_action))
        return [own, *super().get_urls()]

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        if player := context["original"]:
            context["actions"] = offers(
                _ACTIONS, player, self._url(player).replace("change/", "do/")
            )
        return super().render_change_form(request, context, *args, **kw)

    def player_action(self, request: HttpRequest, player: UUID, slug: str) -> HttpResponse:
        subject = self.find(request, player)
        back = Link(subject.name, self._url(subject))
        return action_view(request, named(_ACTIONS, slug), subject, back)

    def _url(self, player: Player) -> str:
        return reverse("admin:members_player_change", args=[player.id])
