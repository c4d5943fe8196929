from django.db import models


class Review(models.Model):
    """A review of one hand. It can be made again from the log, so `rebuild` deletes it."""

    id = models.UUIDField(primary_key=True)
    table = models.UUIDField(db_index=True)
    hand = models.PositiveIntegerField()
    league = models.UUIDField()
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    """How many decisions there are to judge, or 0 until counted. `done` runs up to this."""
    studies = models.TextField(default="[]")
    """JSON: the work so far."""
    report = models.TextField(default="")
    """JSON, once the work is done. It holds seats and moves, and never a name."""

    def __str__(self) -> str:
        return f"The review of hand {self.hand} at table {self.table}"
