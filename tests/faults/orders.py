"""Orders for the saboteur, as files in a folder that every process under test watches."""

import json
import os
from contextlib import contextmanager
from typing import NamedTuple

from tests.installation import ROOT, wait_until


class Delivery(NamedTuple):
    task: str
    id: str
    sender: str


class Orders:
    def __init__(self, installation):
        """Call it before starting the processes that are to obey."""
        self._folder = installation.folder / "orders"
        self._folder.mkdir()
        (self._folder / "deliveries").touch()
        path = os.pathsep.join(map(str, (ROOT / "tests/faults/saboteur", ROOT)))
        installation.env |= {"PYTHONPATH": path, "SABOTEUR_ORDERS": str(self._folder)}

    def trap(self, function, when, only_if="SELECT 1"):
        """Hold the next thread that commits inside that function, `before` or `after` it does."""
        (draft := self._folder / "draft").write_text(only_if)
        draft.rename(self._folder / f"{function}.{when}")

    def caught(self, function):
        """Wait for the trap to spring, and return the id of the process in it."""
        (file,) = wait_until(lambda: list(self._folder.glob(f"{function}.caught-*")))
        return int(file.name.rpartition("-")[2])

    def release(self):
        for file in self._folder.glob("*.caught-*"):
            file.unlink()

    @contextmanager
    def in_force(self, order):
        (self._folder / order).touch()
        try:
            yield
        finally:
            (self._folder / order).unlink()

    def deliveries(self):
        """Each message that a worker has begun on."""
        *lines, _ = (self._folder / "deliveries").read_text().split("\n")
        return [Delivery(*json.loads(line)) for line in lines]
