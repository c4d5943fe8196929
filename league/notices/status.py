"""What is switched off, in words for whoever can switch it on."""

from django.conf import settings
from django.db.models import QuerySet

from league.members.models import League
from league.notices.links import site_address
from league.notices.models import Channel


def switched_off(leagues: QuerySet[League] | None = None) -> list[str]:
    """For those leagues, or for the whole installation."""
    channels = Channel.objects.filter(active=True)
    if leagues is not None:
        channels = channels.filter(league__in=leagues)
    checks = {
        "E-mail is off. Set CORNER_OFFICE_EMAIL_URL and CORNER_OFFICE_EMAIL_FROM to send it.": (
            settings.EMAIL_IS_ON
        ),
        "Slack, Teams and webhooks are off. Add a channel in the admin.": channels.exists(),
        "Notices carry no links. Set CORNER_OFFICE_PUBLIC_URL to add them.": site_address(),
    }
    return [line for line, on in checks.items() if not on]
