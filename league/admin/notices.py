"""A league's channels, and what became of its notices."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from league import reader
from league.admin.scope import LeagueFilter, ScopedAdmin
from league.admin.site import site
from league.errors import Refusal
from league.members.access import organised_leagues
from league.notices import channels, outbox, sending, status
from league.notices.models import CHANNEL_KINDS, TROUBLED, Channel, Delivery
from league.typed.moments import readable


@contextmanager
def _as_form_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None


class ChannelForm(forms.ModelForm[Channel]):
    kinds = forms.MultipleChoiceField(
        label="Notices",
        choices=[(kind.value, kind.label) for kind in CHANNEL_KINDS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        model = Channel
        fields = ["league", "name", "format", "url", "active"]
        help_texts = {
            "url": "Slack: an incoming webhook. Teams: a workflow that starts when a Teams "
            "webhook request is received; it cannot post to a private channel. Anybody who has "
            "this address can post there."
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["kinds"] = [k.value for k in CHANNEL_KINDS if k not in self.instance.muted]

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        with _as_form_error():
            channels.check_address(url)
        return url

    def clean_league(self) -> object:
        league = self.cleaned_data["league"]
        with _as_form_error():
            channels.check_room(Channel(league=league))
        return league

    def clean_kinds(self) -> object:
        kinds = self.cleaned_data["kinds"]
        self.instance.muted = [kind.value for kind in CHANNEL_KINDS if kind not in kinds]
        return kinds


class NoticesAdmin(ScopedAdmin[Any]):
    """The page that lists these objects also says which kinds of notice are switched off."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "GET":
            for line in status.switched_off(organised_leagues(request.user)):
                messages.warning(request, line)
        return super().changelist_view(request, extra_context)


@admin.register(Channel, site=site)
class ChannelAdmin(NoticesAdmin):
    form = ChannelForm
    list_display = ["name", "league", "format", "host", "active", "trouble"]
    list_filter = [LeagueFilter]
    actions = ["send_test", "renew_secret"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Channel]:
        troubled = Q(deliveries__in=Delivery.objects.filter(TROUBLED))
        found: QuerySet[Channel] = super().get_queryset(request).select_related("league")
        return found.annotate(troubled=Count("deliveries", filter=troubled)).order_by("name", "id")

    def get_fields(self, request: HttpRequest, obj: Channel | None = None) -> list[Any]:
        signed = obj and obj.format == Channel.Format.WEBHOOK
        return [
            "league",
            "name",
            "format",
            "url",
            *(["secret"] if signed else []),
            "kinds",
            "active",
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Channel | None = None) -> list[str]:
        return ["league", "secret"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Channel | None = None) -> bool:
        return self.has_change_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lets a channel's deliveries be deleted with it, though they cannot be deleted singly."""
        return [str(channel) for channel in objs], {"channels": len(objs)}, set(), []

    def save_model(self, request: HttpRequest, obj: Channel, form: Any, change: bool) -> None:
        channels.save_channel(obj)

    def host(self, channel: Channel) -> str | None:
        return urlsplit(channel.url).hostname

    @admin.display(description="Not delivered")
    def trouble(self, channel: Any) -> str:
        page = reverse("admin:notices_delivery_changelist", query={"trouble": "yes"})
        return (
            format_html('<a href="{}">{}</a>', page, channel.troubled) if channel.troubled else "0"
        )

    @admin.action(description="Send a test")
    def send_test(self, request: HttpRequest, chosen: QuerySet[Channel]) -> None:
        for channel in chosen:
            outbox.send_test(channel)
        page = reverse("admin:notices_delivery_changelist")
        text = format_html('The test is on its way. <a href="{}">See how it went</a>.', page)
        messages.success(request, text)

    @admin.action(description="Make a new signing secret")
    def renew_secret(self, request: HttpRequest, chosen: QuerySet[Channel]) -> None:
        for channel in chosen:
            channels.renew_secret(channel)
        messages.success(
            request, "The old secret is no longer used. Open the channel to see its new one."
        )


class TroubleFilter(admin.SimpleListFilter):
    title = parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Failed, or being retried")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Model]) -> QuerySet[Model]:
        return queryset.filter(TROUBLED) if self.value() else queryset


@admin.register(Delivery, site=site)
class DeliveryAdmin(NoticesAdmin):
    league_path = "notice__league"
    list_display = ["notice", "to", "outcome", "season", "attempts", "tried", "next_try"]
    list_display_links = None
    list_filter = [TroubleFilter, "status", LeagueFilter]
    list_select_related = ["notice__league", "notice__season", "channel", "player"]
    fields = ["notice", "status", "attempts", "error"]
    ordering = ["-notice__due", "-notice__position", "id"]
    actions = ["retry"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Delivery | None = None) -> bool:
        return False

    def season(self, delivery: Delivery) -> object:
        return delivery.notice.season

    def to(self, delivery: Delivery) -> str:
        return str(delivery.channel or f"{delivery.player}, by e-mail")

    @admin.display(ordering="status")
    def outcome(self, delivery: Delivery) -> str:
        return ". ".join(filter(None, [delivery.get_status_display(), delivery.error]))

    @admin.display(description="Last tried", ordering="tried_at")
    def tried(self, delivery: Delivery) -> str | None:
        return _when(delivery, delivery.tried_at) if delivery.tried_at else None

    def next_try(self, delivery: Delivery) -> str | None:
        retrying = delivery.status == Delivery.Status.WAITING and delivery.error
        return _when(delivery, delivery.due) if retrying else None

    @admin.action(description="Try again now")
    def retry(self, request: HttpRequest, chosen: QuerySet[Delivery]) -> None:
        if count := sending.retry(chosen):
            messages.success(request, f"Trying again: {count}.")
        else:
            messages.warning(request, "None of those has failed, so there is nothing to try again.")


def _when(delivery: Delivery, instant: int) -> str:
    return readable(instant, reader.zone())
