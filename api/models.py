from django.db import models

from league.members.models import Account


class Answer(models.Model):
    """The answer to a POST that had an `Idempotency-Key`. It has no status until it is given."""

    key = models.CharField(max_length=64, primary_key=True)
    request = models.CharField(max_length=64)
    made_at = models.BigIntegerField(db_index=True)
    status = models.PositiveSmallIntegerField(null=True)
    content = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.key


class BotAccount(models.Model):
    """An account that a member's own program plays through. To a table it is a person."""

    account = models.OneToOneField(Account, models.CASCADE, primary_key=True, related_name="+")
    owner = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="bot_accounts")

    def __str__(self) -> str:
        return f"A bot of {self.owner}"
