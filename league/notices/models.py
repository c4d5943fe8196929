from typing import Self
from uuid import UUID, uuid4, uuid5

from django.db import models

from league.instants import MINUTE
from league.members.models import Account, League, Player
from league.seasons.models import Season

KEPT_FOR = 30 * 24 * 60 * MINUTE
"""How long a notice and its deliveries are remembered after the last attempt."""


class Kind(models.TextChoices):
    """The values are sent as a webhook's `type`, so they must never change."""

    SIGN_UP_OPENED = "sign-up.opened", "Sign-up has opened"
    MOVED_UP = "sign-up.moved-up", "You have a place, from the waiting list"
    TOO_FEW = "sign-up.too-few", "Too few have signed up"
    ROUND_OPENED = "round.opened", "A round has opened"
    TABLE_MOVED = "table.moved", "A table’s sitting has moved"
    TABLE_CALLED_OFF = "table.called-off", "A table’s sitting was called off"
    TABLE_STARTING = "table.starting", "A table starts soon"
    TURN_WAITING = "turn.waiting", "It is your turn"
    DEADLINE_NEAR = "deadline.near", "A deadline is near"
    RESULT_REPORTED = "result.reported", "A result needs confirming"
    RESULT_CORRECTED = "result.corrected", "A result was corrected"
    ROUND_FINISHED = "round.finished", "A round has its results"
    CHAMPION = "season.champion", "A season has its champion"
    TABLE_OPENED = "table.opened", "A colleague has opened a table"
    RECAP = "league.recap", "The week in the league"
    SERVER_WAS_OFF = "season.outage", "An outage has moved a season’s times"
    TEST = "channel.test", "A test"


EMAIL_KINDS = [kind for kind in Kind if kind not in (Kind.TEST, Kind.TABLE_OPENED)]
CHANNEL_KINDS = [kind for kind in Kind if kind not in (Kind.TEST, Kind.TURN_WAITING, Kind.MOVED_UP)]


class Channel(models.Model):
    """An address to which a league's notices are posted."""

    class Format(models.TextChoices):
        SLACK = "slack", "Slack"
        TEAMS = "teams", "Microsoft Teams"
        WEBHOOK = "webhook", "Signed webhook"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="channels")
    name = models.CharField(max_length=100, help_text="For your own use, such as #cards.")
    format = models.CharField(max_length=10, choices=Format)
    url = models.CharField("address", max_length=2000)
    secret = models.CharField("signing secret", max_length=100, editable=False)
    muted = models.JSONField(default=list, blank=True)
    """The kinds that it does not want."""
    active = models.BooleanField("on", default=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name


class Notice(models.Model):
    """Something to announce. Its id is derived from what it is about, so it is sent only once."""

    id = models.UUIDField(primary_key=True)
    league = models.ForeignKey(League, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")
    round = models.PositiveIntegerField(null=True)
    subject = models.UUIDField(null=True)
    """The table, result or player that it is about."""
    mark = models.BigIntegerField(default=0)
    """The time or version that the notice is about. If that changes, the notice is stale."""
    due = models.BigIntegerField(db_index=True)
    position = models.PositiveIntegerField(default=0)
    """Orders the notices that fall due at the same instant."""
    released = models.BooleanField(default=False)
    """Whether its deliveries have been made."""

    def __str__(self) -> str:
        return self.get_kind_display()

    @classmethod
    def of(
        cls,
        kind: Kind,
        league: UUID | str,
        due: int,
        *,
        season: UUID | str | None = None,
        round: int | None = None,
        subject: UUID | str | None = None,
        mark: int = 0,
    ) -> Self:
        return cls(
            id=uuid5(UUID(str(league)), f"{kind}/{season}/{round}/{subject}/{mark}"),
            league_id=UUID(str(league)),
            kind=kind.value,
            season_id=UUID(str(season)) if season else None,
            round=round,
            subject=UUID(str(subject)) if subject else None,
            mark=mark,
            due=due,
        )


class Delivery(models.Model):
    """One notice on its way to one channel, or by e-mail to one player."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True)
    """The same at every attempt, so that a receiver can tell a repeat."""
    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    channel = models.ForeignKey(Channel, models.CASCADE, null=True, related_name="deliveries")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    queue = models.UUIDField()
    """Shared by all that goes to one destination, and the subject of the job that sends it."""
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    due = models.BigIntegerField()
    expires = models.BigIntegerField()
    holds_queue = models.BooleanField(default=False)
    """True while it is being sent or its destination is down. Its whole queue waits until `due`."""
    attempts = models.PositiveIntegerField(default=0)
    tried_at = models.BigIntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)
    """Written by us, since a receiver's own error text may quote a name or an address."""

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["queue", "status", "due"], name="delivery_queue")]

    def __str__(self) -> str:
        return f"{self.notice} ({self.channel or self.player})"


TROUBLED = models.Q(status__in=("waiting", "failed")) & ~models.Q(error="")
"""The deliveries that have failed, or are being tried again."""


class Preference(models.Model):
    """What a player does not want by e-mail. Without a row, they get everything."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    unsubscribed = models.BooleanField(default=False)
    muted = models.JSONField(default=list)
    before_claim = models.JSONField(null=True)
    """The kinds that were wanted before the name's holder first chose. See `undo_choices`."""

    def __str__(self) -> str:
        return f"Preferences of {self.player}"


class CalendarLink(models.Model):
    """Lets a calendar read, as an account, a season's rounds or else the account's own matches."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    account = models.ForeignKey(Account, models.CASCADE, related_name="calendar_links")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "season"], name="one_season_calendar"),
            models.UniqueConstraint(
                fields=["account"], condition=models.Q(season=None), name="one_own_calendar"
            ),
        ]

    def __str__(self) -> str:
        return f"A calendar of {self.account}"
