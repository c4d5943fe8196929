"""A message as an e-mail. It is plain text, so a player's name cannot inject markup."""

from contextlib import suppress
from email.utils import parseaddr
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils.encoding import punycode

from league.config.notices import is_mailbox
from league.members.models import Player
from league.notices import preferences, smtp_failures
from league.notices.failures import Rejected
from league.notices.message import Message


def send(reader: Player, delivery: UUID, message: Message) -> None:
    post(_letter(reader, delivery, message))


def post(letter: EmailMessage) -> None:
    if not is_mailbox(letter.to[0]):
        raise Rejected("The e-mail address is not valid.")
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([letter])
    except OSError as error:
        raise smtp_failures.read(error) from None
    finally:
        # The server has accepted the message, so a failure to close must not cause a resend.
        with suppress(OSError):
            connection.close()


def headers_for(letter: UUID) -> dict[str, str]:
    domain = punycode(parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2])
    return {"Message-ID": f"<{letter.hex}@{domain}>", "Auto-Submitted": "auto-generated"}


def _letter(reader: Player, delivery: UUID, message: Message) -> EmailMessage:
    headers = headers_for(delivery)
    parts = ["\n".join(message.lines), message.link]
    if unsubscribe := preferences.unsubscribe_link(reader):
        headers["List-Unsubscribe"] = f"<{unsubscribe}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        parts.append(f"-- \nChoose your notices, or unsubscribe:\n{unsubscribe}")
    # A mail program would decode `=?…?=` in a name, which could hide line breaks.
    subject = message.title.replace("=?", "= ?")
    body = "\n\n".join(filter(None, parts)) + "\n"
    return EmailMessage(subject, body, to=[preferences.address_of(reader)], headers=headers)
