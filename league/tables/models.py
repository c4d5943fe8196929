from django.db import models

from league.members.models import League


class DealKey(models.Model):
    """The secret key of one hand's shuffles. It is not a projection, and cannot be rebuilt."""

    commitment = models.CharField(max_length=64, primary_key=True)
    table = models.UUIDField(db_index=True)
    key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"A key of table {self.table}"


class Table(models.Model):
    """A projection, for listing tables. Play never reads it."""

    PRIVATE = ("solo", "practice")
    """The kinds of table that only their host may see."""

    id = models.UUIDField(primary_key=True)
    league = models.ForeignKey(League, models.PROTECT, related_name="tables")
    season = models.UUIDField(null=True, db_index=True)
    kind = models.CharField(max_length=10, default="season")
    host = models.UUIDField(null=True, db_index=True)
    guest = models.BooleanField(default=False)
    game = models.CharField(max_length=60)
    status = models.CharField(max_length=10)
    version = models.PositiveIntegerField()
    opened_at = models.BigIntegerField()
    timed = models.BooleanField(default=False)
    """Whether the table has both a clock and people to time."""
    gathering = models.BooleanField(default=False)
    deadline = models.BigIntegerField(null=True)
    sitting_at = models.BigIntegerField(null=True)
    """When the sitting is booked for. Null again once it has begun."""

    class Meta:
        ordering = ["-opened_at", "id"]

    def __str__(self) -> str:
        return str(self.id)


class Chair(models.Model):
    """A projection: a person who holds a seat at a table, or held it to the end."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chairs")
    player = models.UUIDField(db_index=True)
    awaited = models.BooleanField(default=False)
    """The table waits for their move."""

    def __str__(self) -> str:
        return f"{self.player} at {self.table_id}"
