"""What is switched off, in words for whoever can switch it on."""

from django.conf import settings
from django.db.models import QuerySet

from league.members.models import League
from league.notices.links import site_address
from league.notices.models import Channel


def switched_off(leagues: QuerySet[League] | None = None) -> list[str]:
    """A sentence for each thing that is off, in those leagues or in the whole installation."""
    channels = Channel.objects.filter(active=True)
    if leagues is not None:
        channels = channels.filter(league__in=leagues)
    no_channel = "Slack, Teams and webhooks are off. Add one at the desk, under More > Channels."
    checks = {
        "E-mail is off. Set CORNER_OFFICE_EMAIL_URL and CORNER_OFFICE_EMAIL_FROM to send it.": (
            settings.EMAIL_IS_ON
        ),
        no_channel: channels.exists(),
        "Notices carry no links. Set CORNER_OFFICE_PUBLIC_URL to add them.": site_address(),
    }
    return [line for line, on in checks.items() if not on]
