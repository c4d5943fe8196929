"""Collecting what is wrong with a file, so that one refusal can list it all."""

from collections.abc import Callable
from itertools import groupby
from typing import TypeVar

from league.errors import Refusal

T = TypeVar("T")

_EXPLAINED = 200


class Problems:
    def __init__(self) -> None:
        self._found: list[tuple[int, str]] = []
        self._field: str | None = None

    def __len__(self) -> int:
        return len(self._found)

    def rows(self) -> set[int]:
        return {row for row, _ in self._found}

    def add(self, row: int, cause: str | Refusal) -> None:
        self._found.append((row, str(cause)))
        if isinstance(cause, Refusal):
            self._field = self._field or cause.field

    def attempt(self, row: int, read: Callable[[str], T], value: str) -> T | None:
        """Returns `read(value)`. If that refuses, notes the row's problem and returns None."""
        try:
            return read(value)
        except Refusal as refusal:
            self.add(row, refusal)
            return None

    def refuse_if_any(self) -> None:
        if not self._found:
            return
        found = sorted(self._found, key=lambda problem: problem[0])
        count = "1 problem" if len(found) == 1 else f"{len(found):,} problems"
        lines = [f"The file has {count}, so none of it was used."]
        lines += [f"Row {row}: {cause}" for row, cause in found[:_EXPLAINED]]
        if rest := sorted({row for row, _ in found[_EXPLAINED:]}):
            lines.append(f"The other problems are in rows {_ranges(rest)}.")
        raise Refusal("\n".join(lines), "bad-rows", self._field)


def _ranges(rows: list[int]) -> str:
    runs = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda p: p[1] - p[0]))
    said = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    more = f" and others up to {rows[-1]}" if len(said) > _EXPLAINED else ""
    return ", ".join(said[:_EXPLAINED]) + more
