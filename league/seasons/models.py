from uuid import uuid4

from django.db import models

from league.members.models import League, Player
from league.seasons.domain.settings import Activity


class Season(models.Model):
    """A season's name and slug. Everything else is in its stream, which has the same id."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.PROTECT, related_name="seasons")
    name = models.CharField(max_length=100)
    slug = models.SlugField(unique=True, help_text="The name used in addresses and commands.")

    class Meta:
        ordering = ["-summary__created_at", "slug"]

    def __str__(self) -> str:
        return self.name


# The other models are projections, used to list and find things. No decision reads them.


class Summary(models.Model):
    season = models.OneToOneField(Season, models.CASCADE, primary_key=True)
    game = models.CharField(max_length=60)
    activity = models.CharField(max_length=100, blank=True, default="")
    side_size = models.PositiveSmallIntegerField(default=1)
    status = models.CharField(max_length=10)
    signing_up = models.BooleanField(default=False)
    created_at = models.BigIntegerField()
    version = models.PositiveIntegerField()
    stamp = models.UUIDField()
    """Changes whenever any of the season's projections does, so that caches can key on it."""

    def __str__(self) -> str:
        return f"Summary of {self.season_id}"

    @property
    def played(self) -> Activity:
        return Activity(self.game, self.activity)


class Entry(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    champion = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


class Fixture(models.Model):
    """Lets a fixture be found by its id. Its table's stream and its result have the same id."""

    id = models.UUIDField(primary_key=True)
    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures")
    round = models.PositiveIntegerField()
    number = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"


class Result(models.Model):
    """Lets a result be found by its id or its players, without knowing its season."""

    class Status(models.TextChoices):
        REPORTED = "reported"
        DISPUTED = "disputed"
        COUNTED = "counted"
        VOID = "void"

    id = models.UUIDField(primary_key=True)
    season = models.ForeignKey(Season, models.CASCADE, related_name="results")
    status = models.CharField(max_length=10, choices=Status)
    played_at = models.BigIntegerField()
    version = models.PositiveIntegerField()
    """The version of the result's first event. It orders matches played at the same moment."""
    placings_json = models.TextField(default="[]")
    """Empty unless the result is reported or disputed, since only those are looked up by player."""

    class Meta:
        ordering = ["played_at", "version"]

    def __str__(self) -> str:
        return str(self.id)


class SavedRatings(models.Model):
    """A cache that processes share. It can be deleted at any time, and is left out of backups."""

    id = models.UUIDField(primary_key=True)
    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    method = models.CharField(max_length=100)
    run = models.BinaryField()

    class Meta:
        verbose_name_plural = "saved ratings"

    def __str__(self) -> str:
        return f"Ratings of league {self.league_id}"
