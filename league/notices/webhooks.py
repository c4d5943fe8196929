"""Posts a message to a channel, and reads the answer. Signatures follow Standard Webhooks."""

import hmac
import re
import secrets
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime

import msgspec

from league import clock
from league.instants import SECOND, to_datetime, to_instant
from league.notices import chat
from league.notices.failures import Down, Failure, Gone, Rejected
from league.notices.message import Message
from league.notices.models import Channel, Delivery
from league.notices.posting import Answer, post

_SECRET_PREFIX = "whsec_"
_BUSY = (408, 429)
_GONE = 410


def new_secret() -> str:
    return _SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def send(channel: Channel, delivery: Delivery, messages: Sequence[Message]) -> None:
    """Only chat takes several messages in one post."""
    headers = {"Content-Type": "application/json", "User-Agent": "corner-office"}
    if service := chat.SERVICES.get(channel.format):
        body = msgspec.json.encode(service.shape(*messages))
    else:
        (message,), notice = messages, delivery.notice
        happened = to_datetime(notice.due)
        data = {"title": message.title, "url": message.link or None, **message.data}
        body = msgspec.json.encode({"type": notice.kind, "timestamp": happened, "data": data})
        headers |= _signature(channel.secret, f"msg_{delivery.id.hex}", body)
    answer = post(channel.url, body, headers)
    if not 200 <= answer.status < 300:
        raise _failure(channel, answer)


def _signature(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    key, timestamp = b64decode(secret.removeprefix(_SECRET_PREFIX)), clock.now() // SECOND
    digest = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{b64encode(digest).decode()}",
    }


def _failure(channel: Channel, answer: Answer) -> Failure:
    """A redirect, a 410 and most 4xx from Slack or Teams are final. Anything else is retried."""
    status, reason = answer.status, f"The receiver answered {answer.status}"
    if channel.format == Channel.Format.SLACK and re.fullmatch(
        rb"[a-z]+(_[a-z]+)+", answer.start_of_body
    ):
        reason += f" ({answer.start_of_body.decode()})"
    if status == _GONE:
        return Gone(f"{reason}, so the channel was switched off.")
    if 300 <= status < 400:
        return Rejected(f"{reason}. Redirects are not followed: give the final address.")
    # Somebody's own receiver may answer 4xx only because it is being deployed.
    if status < 500 and status not in _BUSY and channel.format in chat.SERVICES:
        return Rejected(f"{reason}.")
    return Down(f"{reason}.", _wait(answer.retry_after))


def _wait(retry_after: str) -> int:
    """How long the Retry-After header asks us to wait. It holds either seconds or a date."""
    with suppress(ValueError):
        return int(retry_after) * SECOND
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(retry_after)
        return to_instant(moment.replace(tzinfo=moment.tzinfo or UTC)) - clock.now()
    return 0
