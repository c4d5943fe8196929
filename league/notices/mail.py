"""A message as plain-text e-mail. No markup means that a name cannot be any."""

import smtplib
from contextlib import suppress
from email.utils import parseaddr
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils.encoding import punycode

from league.members.models import Player
from league.notices import preferences
from league.notices.failures import Down, Failure, Rejected
from league.notices.message import Message

_CLOSING = 421


def send(reader: Player, delivery: UUID, message: Message) -> None:
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([_letter(reader, delivery, message)])
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(next(iter(error.recipients.values()))[0], "the address") from None
    except smtplib.SMTPDataError as error:
        raise _refusal(error.smtp_code, "the message") from None
    except smtplib.SMTPResponseException as error:
        # The greeting, the password or the sender: the same for every message, until mended.
        raise Down(
            f"The mail server answered {error.smtp_code} ({type(error).__name__})."
        ) from None
    except OSError as error:
        raise Down(f"The mail server did not answer ({type(error).__name__}).") from None
    except ValueError:
        raise Rejected("The e-mail address is not valid.") from None
    finally:
        # The message has been accepted by now, so a bad goodbye must not send it again.
        with suppress(OSError):
            connection.close()


def _letter(reader: Player, delivery: UUID, message: Message) -> EmailMessage:
    domain = punycode(parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2])
    headers = {"Message-ID": f"<{delivery.hex}@{domain}>", "Auto-Submitted": "auto-generated"}
    parts = ["\n".join(message.lines), message.link]
    if unsubscribe := preferences.unsubscribe_link(reader):
        headers["List-Unsubscribe"] = f"<{unsubscribe}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        parts.append(f"-- \nChoose your notices, or unsubscribe:\n{unsubscribe}")
    # A reader's program would decode an encoded word in a name, line breaks and all.
    subject = message.title.replace("=?", "= ?")
    body = "\n\n".join(filter(None, parts)) + "\n"
    return EmailMessage(subject, body, to=[preferences.address_of(reader)], headers=headers)


def _refusal(code: int, what: str) -> Failure:
    kind = Rejected if code >= 500 else Down if code == _CLOSING else Failure
    return kind(f"The mail server refused {what} with {code}.")
