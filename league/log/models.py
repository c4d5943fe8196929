from django.db import models


class Event(models.Model):
    """One fact, for ever. `league.log.envelope` says what the columns mean."""

    stream = models.UUIDField()
    version = models.PositiveIntegerField()
    type = models.CharField(max_length=60)
    schema = models.PositiveSmallIntegerField()
    time = models.BigIntegerField()
    actor = models.CharField(max_length=50)
    # Text, not jsonb, which would reorder the keys and rewrite the numbers that the hash covers.
    data = models.TextField()
    move = models.TextField(blank=True)
    hash = models.CharField(max_length=64)
    command = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stream", "version"], name="one_event_per_version")
        ]
        indexes = [
            models.Index(fields=["type", "stream"], condition=models.Q(version=1), name="streams"),
            models.Index(
                fields=["stream", "command", "version"],
                condition=models.Q(command__gt=""),
                name="commands",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.type} ({self.stream}, version {self.version})"
