"""Ways in by e-mail: a sign-in link on request, and a first link for whoever has not joined."""

from contextlib import suppress
from urllib.parse import urlencode
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.urls import reverse

from league import clock
from league.instants import MINUTE
from league.members import links
from league.members.models import LinkRequest, PersonalLink, Player
from league.notices import mail
from league.notices.failures import Rejected
from league.notices.links import site_address
from league.notices.message import Message
from league.work import jobs

JOB = "sign-in-link"
PATIENCE = 15 * MINUTE
"""How long to keep trying. The person is waiting for the link, so a later e-mail is of no use."""


def is_on() -> bool:
    """Needs the site's own address: the request's `Host` is chosen by the sender, so is unsafe."""
    return bool(settings.EMAIL_IS_ON and site_address())


@transaction.atomic
def ask(address: str, page: str = "") -> None:
    """The job looks the address up, so that the asker cannot tell whether it is known."""
    now = clock.now()
    LinkRequest.objects.filter(expires__lte=now).delete()
    request = LinkRequest.objects.create(
        email=address, site=site_address(), page=page, expires=now + PATIENCE
    )
    jobs.schedule(JOB, request.id, now)


def send(request_id: UUID) -> None:
    """If the mail server fails, so does the job, which is then tried again."""
    waiting = LinkRequest.objects.filter(id=request_id)
    request = waiting.filter(expires__gt=clock.now()).first()
    if request and (issued := links.issue_links_to(request.email)):
        parts = [
            f"{_purpose(link)}:\n{_address(request.site, secret, request.page)}"
            for link, secret in issued
        ]
        parts.append("A link works once. If you did not ask for it, you need do nothing.\n")
        letter = EmailMessage(
            "Your sign-in link for Corner Office",
            "\n\n".join(parts),
            to=[request.email],
            headers=mail.headers_for(request.id),
        )
        with suppress(Rejected):
            mail.post(letter)
    waiting.delete()


def with_a_way_in(message: Message, reader: Player) -> Message:
    """For a reader who has not joined, makes the message's link also claim their name."""
    site = site_address()
    if not site or reader.account_id or not (secret := links.issue_welcome_link(reader)):
        return message
    told = f"You have not joined yet. This link lets you in as {reader.name}, so do not forward it:"
    return message._replace(
        lines=[*message.lines, "", told],
        link=_address(site, secret, message.link.removeprefix(site)),
    )


def _purpose(link: PersonalLink) -> str:
    if link.player:
        return f"To join {link.player.league} as {link.name}, within {links.CLAIM_DAYS} days"
    return f"To sign in as {link.name}, within {links.SIGN_IN_HOURS} hours"


def _address(site: str, secret: str, page: str) -> str:
    query = f"?{urlencode({'next': page}, safe='/')}" if page else ""
    return site + reverse("enter", args=[secret]) + query
