"""Where notices go: a league's channels, a player's e-mail, and calendars."""

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import urlsplit
from uuid import UUID

import msgspec
from msgspec import UNSET, Meta, UnsetType

from api.calls import Call
from api.paging import Page, Paging, page_of_rows
from api.problems import Rejected
from api.reading import Input, Name, Slug
from api.routing import creates, route
from league.addresses import full_address
from league.errors import NotFound
from league.members.models import Player
from league.notices import calendars, channels, outbox, preferences
from league.notices.models import CHANNEL_KINDS, EMAIL_KINDS, CalendarLink, Channel, Kind
from league.typed.names import clean_text

Address = Annotated[str, Meta(max_length=2000, examples=["https://example.com/hook"])]


class ChannelRow(msgspec.Struct, frozen=True):
    """Anybody who has a channel's address can post there, so only its host is shown."""

    id: UUID
    name: str
    format: str
    host: str | None
    kinds: Sequence[Kind]
    active: bool


class ChannelWithSecret(ChannelRow, frozen=True):
    """`secret` signs what a `webhook` is sent."""

    secret: str


class NewChannel(Input, frozen=True):
    """Without `kinds`, it gets every kind of notice."""

    name: Name
    format: Channel.Format
    url: Address
    kinds: list[Kind] | UnsetType = UNSET


class ChannelChanges(Input, frozen=True):
    name: Name | UnsetType = UNSET
    url: Address | UnsetType = UNSET
    kinds: list[Kind] | UnsetType = UNSET
    active: bool | UnsetType = UNSET


class Wanted(Input, frozen=True):
    """The kinds of notice that come by e-mail. Choosing none unsubscribes."""

    kinds: list[Kind]


class CalendarRow(msgspec.Struct, frozen=True):
    id: UUID
    season: str | None
    url: str


class NewCalendar(Input, frozen=True):
    """A season's rounds or, without one, your own matches."""

    season: Slug | None = None


def list_channels(call: Call, slug: Slug, query: Paging) -> Page[ChannelRow]:
    """A league's Slack, Teams and webhook channels. For organisers."""
    page = page_of_rows(call, query, call.organised_league(slug).channels.all())
    return page.holding([_row(channel) for channel in page.results])


def create_channel(call: Call, slug: Slug, body: NewChannel) -> ChannelWithSecret:
    """Add a channel. For organisers."""
    _save(channel := Channel(league=call.organised_league(slug)), body)
    return _with_secret(channel)


def change_channel(call: Call, slug: Slug, id: UUID, body: ChannelChanges) -> ChannelRow:
    """Change a channel, or switch it off. For organisers."""
    return _save(_channel(call, slug, id), body)


def delete_channel(call: Call, slug: Slug, id: UUID) -> None:
    """Delete a channel, and whatever waits to be sent to it. For organisers."""
    _channel(call, slug, id).delete()


def renew_channel_secret(call: Call, slug: Slug, id: UUID) -> ChannelWithSecret:
    """Give a channel a new signing secret. The old one is no longer used. For organisers."""
    channels.renew_secret(channel := _channel(call, slug, id))
    return _with_secret(channel)


def send_test_notice(call: Call, slug: Slug, id: UUID) -> None:
    """Queue a test for a channel. The league's deliveries show how it went. For organisers."""
    outbox.send_test(_channel(call, slug, id))


def get_wanted_notices(call: Call, id: UUID) -> Wanted:
    """What one of your own players gets by e-mail."""
    return Wanted([Kind(kind) for kind in preferences.wanted_by(_own(call, id))])


def choose_notices(call: Call, id: UUID, body: Wanted) -> Wanted:
    """Choose what one of your own players gets by e-mail."""
    preferences.choose(_own(call, id), _among(body.kinds, EMAIL_KINDS))
    return get_wanted_notices(call, id)


def list_calendars(call: Call, query: Paging) -> Page[CalendarRow]:
    """Your calendar links. A read-only token cannot see them."""
    call.require_full_token()
    page = page_of_rows(call, query, calendars.links_of(call.account).order_by("id"))
    return page.holding([_calendar(call, link) for link in page.results])


def create_calendar(call: Call, body: NewCalendar) -> CalendarRow:
    """A link to an iCalendar feed, which works until you revoke it."""
    season = call.season(body.season) if body.season else None
    return _calendar(call, calendars.make_link(call.account, season))


def revoke_calendar(call: Call, id: UUID) -> None:
    """Stop a calendar link from working."""
    calendars.revoke_link(call.account, id)


def _channel(call: Call, slug: str, id: UUID) -> Channel:
    if channel := call.organised_league(slug).channels.filter(id=id).first():
        return channel
    raise NotFound(f"There is no channel {id}.")


def _save(channel: Channel, body: Input) -> ChannelRow:
    changes = body.given()
    if "kinds" in changes:
        wanted = _among(changes.pop("kinds"), CHANNEL_KINDS)
        changes["muted"] = [kind.value for kind in CHANNEL_KINDS if kind not in wanted]
    for name, value in changes.items():
        setattr(channel, name, value)
    channel.name = clean_text(channel.name, "name")
    channels.save_channel(channel)
    return _row(channel)


def _row(channel: Channel) -> ChannelRow:
    kinds = [kind for kind in CHANNEL_KINDS if kind not in channel.muted]
    host = urlsplit(channel.url).hostname
    return ChannelRow(channel.id, channel.name, str(channel.format), host, kinds, channel.active)


def _with_secret(channel: Channel) -> ChannelWithSecret:
    return ChannelWithSecret(**msgspec.structs.asdict(_row(channel)), secret=channel.secret)


def _among(kinds: Sequence[Kind], offered: Sequence[Kind]) -> Sequence[Kind]:
    for kind in kinds:
        if kind not in offered:
            raise Rejected(422, "refused", f"{kind} cannot be chosen here.", "kinds")
    return kinds


def _own(call: Call, id: UUID) -> Player:
    if player := call.account.players.filter(id=id).first():
        return player
    raise NotFound(f"You have no player {id}.")


def _calendar(call: Call, link: CalendarLink) -> CalendarRow:
    url = full_address(call.request, "calendar", calendars.secret_of(link))
    return CalendarRow(link.id, link.season.slug if link.season else None, url)


_CHANNELS = "leagues/<slug:slug>/channels/"

urlpatterns = [
    route(_CHANNELS, "channels", get=list_channels, post=creates(create_channel)),
    route(f"{_CHANNELS}<uuid:id>/", "channel", patch=change_channel, delete=delete_channel),
    route(f"{_CHANNELS}<uuid:id>/secret/", "channel-secret", post=renew_channel_secret),
    route(f"{_CHANNELS}<uuid:id>/test/", "test-channel", post=send_test_notice),
    route("players/<uuid:id>/notices/", "notices", get=get_wanted_notices, put=choose_notices),
    route("me/calendars/", "calendars", get=list_calendars, post=creates(create_calendar)),
    route("me/calendars/<uuid:id>/", "calendar", delete=revoke_calendar),
]
