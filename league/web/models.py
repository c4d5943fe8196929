import secrets

from django.db import models

from league.seasons.models import Season


class TvLink(models.Model):
    """The secret address of a season's page for the office TV. Deleting the row revokes it."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=32, unique=True, editable=False)

    def __str__(self) -> str:
        return f"TV link of {self.season}"

    @classmethod
    def of(cls, season: Season) -> "TvLink":
        """The season's link, made now if it has none."""
        fresh = {"secret": secrets.token_hex(16)}
        return cls.objects.get_or_create(season=season, defaults=fresh)[0]
