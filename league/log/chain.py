"""Checks that a stream is whole and unchanged."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from league.errors import Refusal
from league.log.envelope import Envelope


class BadEvent(Refusal):
    """The first event of a stream that fails a check. The message never quotes its data."""

    def __init__(self, stream: UUID, version: int, problem: str, kind: str = "") -> None:
        named = f" ({kind})" if kind else ""
        super().__init__(f"Stream {stream}, version {version}{named}: {problem}.")
        self.stream = stream
        self.version = version

    @classmethod
    def at(cls, event: Envelope, problem: str) -> "BadEvent":
        return cls(event.stream, event.version, problem, event.type)


def checked(events: Iterable[Envelope]) -> Iterator[Envelope]:
    """Pass one stream's events through, stopping at the first gap or wrong hash."""
    previous = None
    for version, event in enumerate(events, start=1):
        if event.version != version:
            raise BadEvent(event.stream, version, "the event is missing or out of order")
        if event.hash != event.hash_after(previous):
            raise BadEvent.at(event, "the hash does not match, so the event was changed")
        previous = event.hash
        yield event
