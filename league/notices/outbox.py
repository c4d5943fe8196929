"""Writing notices, releasing each to its recipients when it is due, and forgetting old ones."""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.db import transaction

from league import clock
from league.notices import preferences, sending
from league.notices.composing import compose
from league.notices.models import CHANNEL_KINDS, KEPT_FOR, Channel, Delivery, Kind, Notice
from league.work import jobs

JOB = "notice"


def put(notices: Iterable[Notice]) -> None:
    """Write the notices that are new, as part of the current transaction."""
    wanted = {notice.id: notice for notice in notices}
    known = set(Notice.objects.filter(id__in=wanted).values_list("id", flat=True))
    # Two tables may call on the same players at once: one order keeps them from deadlock.
    new = [wanted[key] for key in sorted(wanted.keys() - known)]
    Notice.objects.bulk_create(new, ignore_conflicts=True)
    for notice in new:
        jobs.schedule(JOB, notice.id, notice.due)


def release(notice_id: UUID) -> None:
    unreleased = Notice.objects.filter(id=notice_id, released=False)
    notice = unreleased.first()
    if notice is None:
        return
    message = compose(notice)
    if message is None:
        # Forgotten, so that it can be written again should it come true after all.
        unreleased.delete()
        return
    channels = Channel.objects.filter(league=notice.league_id, active=True)
    deliveries: list[Delivery] = [
        sending.to_channel(notice, channel)
        for channel in (channels if notice.kind in CHANNEL_KINDS else ())
        if notice.kind not in channel.muted
    ]
    if settings.EMAIL_IS_ON:
        readers = preferences.readers(message.audience, notice.kind)
        deliveries += [sending.to_player(notice, player) for player in readers]
    with transaction.atomic():
        if unreleased.update(released=True):
            sending.enqueue(deliveries)
    _prune()


def _prune() -> None:
    """Forget only what cannot be written again, since a notice's row is what keeps it single.

    News is written once, with its event, and a reminder only for a time that is still to come.
    But any correction finds its round finished anew, so that one notice of each round stays.
    """
    long_ago = clock.now() - KEPT_FOR
    old = Notice.objects.filter(released=True, due__lt=long_ago)
    done = Delivery.objects.filter(notice__in=old, tried_at__lt=long_ago)
    done.exclude(status=Delivery.Status.WAITING).delete()
    old.filter(deliveries=None).exclude(kind=Kind.ROUND_FINISHED).delete()


@transaction.atomic
def send_test(channel: Channel) -> None:
    now = clock.now()
    notice = Notice.of(Kind.TEST, channel.league_id, now, subject=channel.id, mark=now)
    notice.released = True
    notice.save()
    sending.enqueue([sending.to_channel(notice, channel)])
    sending.hurry(channel.id)
