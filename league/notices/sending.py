"""Works through one queue's deliveries in order: a channel's, or a league's e-mail.

Each run of the job makes one attempt. Nothing overtakes a delivery that is being retried, so an
outage costs one attempt for each pause however much is waiting. An e-mail that is put off holds up
only its own reader. For chat, whatever waits behind a delivery goes into the same post.
"""

import logging
import random
from collections.abc import Iterable, Sequence
from uuid import UUID, uuid5

from django.conf import settings
from django.db import transaction
from django.db.models import F, Max, QuerySet

from league import clock
from league.config.outages import is_outage
from league.instants import MINUTE, SECOND
from league.members.hours import WorkingHours
from league.members.models import Player
from league.notices import chat, mail, preferences, webhooks
from league.notices.composing import compose
from league.notices.failures import Down, Failure, Gone, Rejected
from league.notices.message import Message
from league.notices.models import TROUBLED, Channel, Delivery, Kind, Notice
from league.notices.sign_in_mail import with_a_way_in
from league.work import jobs

logger = logging.getLogger(__name__)

JOB = "delivery"
Status = Delivery.Status

FIRST_PAUSE = 5 * SECOND
LONGEST_PAUSE = 30 * MINUTE
PATIENCE = 3 * 24 * 60 * MINUTE
LEASE = 2 * MINUTE
"""How long an attempt may take before its worker is assumed to have died."""

_IN_ORDER = ("notice__due", "notice__position", "id")


def to_channel(notice: Notice, channel: Channel) -> Delivery:
    return Delivery(
        id=uuid5(notice.id, str(channel.id)), notice=notice, channel=channel, queue=channel.id
    )


def to_player(notice: Notice, player: Player) -> Delivery:
    queue = uuid5(player.league_id, "e-mail")
    return Delivery(id=uuid5(notice.id, str(player.id)), notice=notice, player=player, queue=queue)


def enqueue(deliveries: Sequence[Delivery]) -> None:
    for delivery in deliveries:
        delivery.due, delivery.expires = delivery.notice.due, clock.now() + PATIENCE
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)
    _wake(delivery.queue for delivery in deliveries)


@transaction.atomic
def retry(deliveries: QuerySet[Delivery]) -> int:
    """Try again now those that have failed or are waiting after an error. Returns how many."""
    troubled = deliveries.filter(TROUBLED)
    queues, now = set(troubled.values_list("queue", flat=True)), clock.now()
    count = troubled.update(status=Status.WAITING, due=now, expires=now + PATIENCE)
    for queue in sorted(queues):
        hurry(queue)
    return count


def hurry(queue: UUID) -> None:
    """End the pause of a destination that was down.

    An attempt in progress is left alone: it is the one that holds the queue without an error.
    """
    _waiting(queue).filter(holds_queue=True).exclude(error="").update(due=clock.now())
    _wake([queue])


def send_next(queue: UUID) -> int | None:
    with transaction.atomic():
        sharing = _lock_address(queue)
        now = clock.now()
        delivery = _next(queue, now)
        if delivery is None:
            return None
        if (due := max(delivery.due, _rested_at(delivery, sharing))) > now:
            return due
        claimed = _claim(delivery, now)
    if claimed:
        _attempt(delivery)
    # Schedule the next run here. A returned time could be overwritten by a run that has begun
    # meanwhile.
    _wake([queue])
    return None


def _lock_address(queue: UUID) -> list[Channel]:
    """Lock the channels that post to this queue's URL. They share a rate limit, so take turns."""
    sharing = Channel.objects.filter(url__in=Channel.objects.filter(id=queue).values("url"))
    return list(sharing.order_by("id").select_for_update(no_key=True))


def _next(queue: UUID, now: int) -> Delivery | None:
    """The delivery to send next or, if none is ready, the one to wait for."""
    waiting = _waiting(queue).select_related("notice", "channel", "player").order_by(*_IN_ORDER)
    paused = waiting.filter(due__gt=now)
    if holder := paused.filter(holds_queue=True).first():
        return holder
    first = waiting.first()
    if first is None or first.channel:
        return first
    # A "your turn" e-mail may be waiting for working hours. It must not hold back other e-mail.
    held_up = paused.exclude(notice__kind=Kind.TURN_WAITING).values("player")
    ready = waiting.filter(due__lte=now).exclude(player__in=held_up)
    return ready.first() or paused.order_by("due").first()


def _claim(delivery: Delivery, now: int) -> bool:
    row = _waiting(delivery.queue).filter(id=delivery.id, attempts=delivery.attempts)
    if (opens := _welcome_at(delivery, now)) > now:
        row.update(due=opens, holds_queue=False, expires=delivery.expires + opens - now)
        return False
    delivery.attempts += 1
    claim = {"due": now + LEASE, "holds_queue": True, "tried_at": now, "error": ""}
    return bool(row.update(attempts=delivery.attempts, **claim))


def _attempt(delivery: Delivery) -> None:
    merged: dict[Delivery, Message] = {}
    try:
        if delivery.channel is None:
            sent = _mail(delivery)
        elif message := _for_channel(delivery.channel, delivery.notice):
            merged = _merged_with(delivery.channel, delivery, message)
            webhooks.send(delivery.channel, delivery, [message, *merged.values()])
            sent = True
        else:
            sent = False
    except Exception as error:
        _record_failure(
            delivery, merged, error if isinstance(error, Failure) else _unexpected(error)
        )
    else:
        _finish(delivery, merged, Status.SENT if sent else Status.DROPPED)


def _record_failure(delivery: Delivery, merged: Iterable[Delivery], failure: Failure) -> None:
    now = clock.now()
    if isinstance(failure, Rejected):
        _finish(delivery, merged, Status.FAILED, str(failure))
    elif now >= delivery.expires:
        _finish(delivery, [], Status.FAILED, str(failure))
    else:
        _waiting(delivery.queue).filter(id=delivery.id).update(
            due=now + max(_pause(delivery.attempts), min(failure.wait, PATIENCE)),
            holds_queue=isinstance(failure, Down),
            tried_at=now,
            error=str(failure),
        )
    if isinstance(failure, Gone):
        Channel.objects.filter(id=delivery.queue).update(active=False)


@transaction.atomic
def _finish(delivery: Delivery, merged: Iterable[Delivery], status: str, error: str = "") -> None:
    outcome = {"status": status, "error": error, "holds_queue": False, "tried_at": clock.now()}
    Delivery.objects.filter(id=delivery.id).update(**outcome)
    others = Delivery.objects.filter(id__in=[each.id for each in merged])
    others.update(attempts=F("attempts") + 1, **outcome)


def _for_channel(channel: Channel, notice: Notice) -> Message | None:
    """None if the notice has gone stale, or is no longer wanted."""
    wanted = notice.kind == Kind.TEST or (channel.active and notice.kind not in channel.muted)
    return compose(notice) if wanted else None


def _merged_with(channel: Channel, first: Delivery, opening: Message) -> dict[Delivery, Message]:
    """The deliveries next in line, as far as they fit into the same chat post."""
    merged: dict[Delivery, Message] = {}
    if service := chat.SERVICES.get(channel.format):
        behind = _waiting(first.queue).exclude(id=first.id).select_related("notice__season")
        for delivery in behind.order_by(*_IN_ORDER)[: chat.MOST_MERGED - 1]:
            try:
                message = _for_channel(channel, delivery.notice)
            except Exception:
                break  # Leave it out. It will fail alone when its turn comes.
            if message is None:
                _finish(delivery, [], Status.DROPPED)
            elif service.fits([opening, *merged.values(), message]):
                merged[delivery] = message
            else:
                break
    return merged


def _mail(delivery: Delivery) -> bool:
    """False if the notice has gone stale, or is no longer wanted."""
    assert delivery.player
    notice, who = delivery.notice, str(delivery.player.merged_into_id or delivery.player.id)
    for reader in preferences.readers([who], notice.kind):
        if (message := compose(notice, reader)) and who in message.audience:
            if not settings.EMAIL_IS_ON:
                raise Down("E-mail is off for this worker: it lacks CORNER_OFFICE_EMAIL_URL.")
            mail.send(reader, delivery.id, with_a_way_in(message, reader))
            return True
    return False


def _unexpected(error: Exception) -> Failure:
    """Turns an exception into a failure, so that one bad message does not stop its queue.

    As in the server's log, only the exception's type is given.
    """
    if is_outage(error):
        return Down("The database did not answer.")
    name = type(error).__name__
    logger.error("A notice failed with %s", name, exc_info=error)
    return Rejected(f"The message could not be made ({name}). See the server’s log.")


def _pause(attempts: int) -> int:
    doubled: int = FIRST_PAUSE << min(attempts - 1, 20)
    return round(min(doubled, LONGEST_PAUSE) * random.uniform(0.8, 1))


def _rested_at(delivery: Delivery, sharing: Sequence[Channel]) -> int:
    service = chat.SERVICES.get(delivery.channel.format) if delivery.channel else None
    if service is None:
        return 0
    tried = Delivery.objects.filter(channel__in=sharing).exclude(status=Status.DROPPED)
    last: int = tried.aggregate(last=Max("tried_at", default=0))["last"]
    return last + service.gap


def _welcome_at(delivery: Delivery, now: int) -> int:
    """Nobody is asked to move outside their working hours, not even by a retry."""
    if delivery.player and delivery.notice.kind == Kind.TURN_WAITING:
        return WorkingHours.of(delivery.player).after(now)
    return now


def _waiting(queue: UUID) -> QuerySet[Delivery]:
    return Delivery.objects.filter(queue=queue, status=Status.WAITING)


def _wake(queues: Iterable[UUID]) -> None:
    for queue in sorted(set(queues)):
        jobs.schedule(JOB, queue, clock.now())
