import itertools
from random import Random

import pytest

from league.tables import keys


@pytest.fixture(autouse=True)
def seeded_deals(db, monkeypatch):
    """Each test gets the same deals on every run."""
    count = itertools.count()

    class Seeded:
        @staticmethod
        def token_bytes(size):
            return Random(next(count)).randbytes(size)

    monkeypatch.setattr(keys, "secrets", Seeded)
