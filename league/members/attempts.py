"""Limits on failed sign-ins. They are counted in the database, so every process shares them."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from league import clock
from league.errors import Refusal
from league.instants import MINUTE, SECOND
from league.members.models import Attempt

WINDOW = 15 * MINUTE
PER_USERNAME = 10
PER_ADDRESS = 50
"""Higher, since a whole office may share one IP address."""
PER_MAILBOX = 3


class TooManyAttempts(Refusal):
    def __init__(self, wait: int, what: str) -> None:
        self.seconds = ceil(wait / SECOND)
        minutes = ceil(wait / MINUTE)
        super().__init__(f"Too many {what}. Try again in {minutes} minute{'s' * (minutes != 1)}.")


@contextmanager
def attempt(limits: dict[str, int]) -> Iterator[None]:
    """Counts against each named limit if the block raises. Use it outside any transaction."""
    counted = count_attempt(limits, "failed attempts")
    yield
    counted.delete()


def count_attempt(limits: dict[str, int], what: str) -> QuerySet[Attempt]:
    """Counts against each named limit, or refuses.

    The attempt is written before it is counted, so guesses sent together cannot all slip under the
    limit. A refused attempt is not kept, so trying again does not lengthen the wait.
    """
    now = clock.now()
    Attempt.objects.filter(expires__lte=now).delete()
    keys = {_key(name): limit for name, limit in limits.items()}
    made = Attempt.objects.bulk_create(Attempt(key=key, expires=now + WINDOW) for key in keys)
    own = Attempt.objects.filter(id__in=[each.id for each in made])
    if wait := max(_wait(key, limit, now) for key, limit in keys.items()):
        own.delete()
        raise TooManyAttempts(wait, what)
    return own


def _wait(key: str, limit: int, now: int) -> int:
    newest_first = Attempt.objects.filter(key=key).order_by("-expires")
    over = newest_first[limit:].first()
    return over.expires - now if over else 0


def _key(name: str) -> str:
    # Hashed with the secret key, because people type passwords into the user name's box.
    return salted_hmac("attempt", name.encode(errors="replace"), algorithm="sha256").hexdigest()
