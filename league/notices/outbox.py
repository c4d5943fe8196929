"""Writing notices, releasing each to its recipients when it is due, and forgetting old ones."""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.db import transaction

from league import clock, sql
from league.config.outages import is_outage
from league.notices import preferences, sending
from league.notices.composing import compose
from league.notices.message import Message
from league.notices.models import CHANNEL_KINDS, KEPT_FOR, Channel, Delivery, Kind, Notice
from league.work import jobs

JOB = "notice"

# Plain SQL, since a round that opens may put thousands while it holds the lock.
_COLUMNS = [field.attname for field in Notice._meta.fields]
_LAST = "SELECT MAX(position) FROM notices_notice WHERE due = %s"
_INSERT = (
    f"INSERT INTO notices_notice ({', '.join(_COLUMNS)}) VALUES {sql.marks(len(_COLUMNS))} "
    "ON CONFLICT DO NOTHING"
)


def put(notices: Iterable[Notice]) -> None:
    """Write the notices that are new, as part of the current transaction.

    Those that fall due at the same instant are told in the order in which they were put.
    """
    wanted = {notice.id: notice for notice in notices}
    last = {due: sql.rows(_LAST, [due])[0][0] for due in {each.due for each in wanted.values()}}
    for place, notice in enumerate(wanted.values(), start=1):
        notice.position = (last[notice.due] or 0) + place
    # Two tables may write the same notices at once. Inserting in id order avoids a deadlock.
    for _, notice in sorted(wanted.items()):
        if sql.run(_INSERT, sql.plain(getattr(notice, column) for column in _COLUMNS)):
            jobs.schedule(JOB, notice.id, notice.due)


def release(notice_id: UUID) -> None:
    """Release the notice, together with every other of its league that is due.

    Jobs run in any order. This way no notice overtakes an earlier one, and chat can merge them.
    """
    own = Notice.objects.filter(id=notice_id, released=False).first()
    if own is None:
        return
    due = Notice.objects.filter(
        league=own.league_id, released=False, due__lte=max(own.due, clock.now())
    )
    made: dict[UUID, list[Delivery]] = {}
    for notice in due.select_related("season"):
        try:
            message = compose(notice)
        except Exception as error:
            if notice == own or is_outage(error):
                raise
            # That notice's own job reports the error. One bad notice must not block the others.
            continue
        if message:
            made[notice.id] = _deliveries(notice, message)
        else:
            # Delete the stale notice, so that it can be written again if it becomes true after all.
            due.filter(id=notice.id).delete()
    with transaction.atomic():
        locked = due.filter(id__in=made).order_by("id").select_for_update(no_key=True)
        ids = list(locked.values_list("id", flat=True))
        Notice.objects.filter(id__in=ids).update(released=True)
        sending.enqueue([delivery for each in ids for delivery in made[each]])
    _prune()


def _deliveries(notice: Notice, message: Message) -> list[Delivery]:
    channels = Channel.objects.filter(league=notice.league_id, active=True)
    deliveries = [
        sending.to_channel(notice, channel)
        for channel in (channels if notice.kind in CHANNEL_KINDS else ())
        if notice.kind not in channel.muted
    ]
    if settings.EMAIL_IS_ON:
        readers = preferences.readers(message.audience, notice.kind)
        deliveries += [sending.to_player(notice, player) for player in readers]
    return deliveries


def _prune() -> None:
    """Delete only notices that cannot be written again, since the row is what stops a repeat.

    News is written once, with its event, and a reminder only for a time that is still to come.
    But every correction finds its round finished again, so each `round.finished` notice stays.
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
