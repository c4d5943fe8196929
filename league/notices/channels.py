"""A league's Slack, Teams and webhook channels."""

from django.conf import settings
from django.db import transaction

from league.errors import Refusal
from league.notices import outbox, recap, reminders, sending
from league.notices.models import Channel
from league.notices.posting import parse_target
from league.notices.webhooks import new_secret
from league.seasons.loading import load
from league.seasons.models import Fixture, Season
from league.tables.models import Table
from league.tables.queries import loading

MAX_CHANNELS = 20


def check_address(url: str) -> None:
    """Checks only the URL's form. Its IP address can change, so each connection checks that."""
    if not parse_target(url).secure and not settings.WEBHOOK_NETWORKS:
        raise Refusal("The address must start with https://.")


def check_room(channel: Channel) -> None:
    others = Channel.objects.filter(league=channel.league_id).exclude(id=channel.id)
    if others.count() >= MAX_CHANNELS:
        raise Refusal(f"A league can have {MAX_CHANNELS} channels at most.")


@transaction.atomic
def save_channel(channel: Channel) -> None:
    check_address(channel.url)
    check_room(channel)
    channel.secret = channel.secret or new_secret()
    channel.save()
    sending.hurry(channel.id)
    # No reminders are written for a league that has nowhere to send them, so write them now.
    outbox.put(recap.if_missed(channel.league))
    under_way = Season.objects.filter(summary__status__in=("scheduled", "running"))
    for season in under_way.filter(league=channel.league_id):
        outbox.put(reminders.for_season(load(season.id)))
    booked = Table.objects.filter(league=channel.league_id).exclude(sitting_at=None)
    for fixture in Fixture.objects.filter(id__in=booked.values("id")).order_by("season", "number"):
        outbox.put(reminders.for_sitting(loading.load(fixture.id)))


def renew_secret(channel: Channel) -> None:
    channel.secret = new_secret()
    channel.save(update_fields=["secret"])
