from uuid import uuid4

from django.db import models


class Job(models.Model):
    """A reminder to look at one table or season. There is at most one for each."""

    subject = models.UUIDField(primary_key=True)
    kind = models.CharField(max_length=30)
    due = models.BigIntegerField(null=True, db_index=True)
    """When to run, or to try again. Null once the attempts are used up."""
    woken = models.BigIntegerField(default=0)
    """When the sweep last sent a message for it."""
    ticket = models.UUIDField(default=uuid4)
    """Changes with every scheduling and claim, so that a run never undoes a newer request."""
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class Uptime(models.Model):
    """A stretch of time in which the whole service ran, and the outage that came before it."""

    down_since = models.BigIntegerField(primary_key=True)
    """When the stretch before this one ended; 0 for the first."""
    since = models.BigIntegerField(db_index=True)
    until = models.BigIntegerField()
    worked = models.BigIntegerField(null=True)
    """When a worker was last seen."""
    answered = models.BigIntegerField(null=True)
    """When a web process last answered, if it went on without a worker after this stretch."""

    def __str__(self) -> str:
        return f"Up from {self.since} to {self.until}"
