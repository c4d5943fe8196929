from django.db import models

from league.members.models import League


class DealKey(models.Model):
    """The secret behind one hand's shuffles. It is no projection: only this row knows it."""

    commitment = models.CharField(max_length=64, primary_key=True)
    table = models.UUIDField(db_index=True)
    key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"A key of table {self.table}"


class Table(models.Model):
    """A projection, for listing tables. Play never reads it."""

    id = models.UUIDField(primary_key=True)
    league = models.ForeignKey(League, models.PROTECT, related_name="tables")
    season = models.UUIDField(null=True, db_index=True)
    game = models.CharField(max_length=60)
    status = models.CharField(max_length=10)
    version = models.PositiveIntegerField()
    opened_at = models.BigIntegerField()

    class Meta:
        ordering = ["-opened_at", "id"]

    def __str__(self) -> str:
        return str(self.id)


class Turn(models.Model):
    """A projection: a table that waits for a person."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="turns")
    player = models.UUIDField(db_index=True)

    def __str__(self) -> str:
        return f"{self.player} at {self.table_id}"
