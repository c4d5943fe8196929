"""The envelope around every event, and its hash. Neither may ever change."""

import hashlib
import re
from functools import lru_cache
from typing import Literal, NamedTuple, cast
from uuid import UUID

import msgspec

from games.records import Codec, Json, R, Record

ActorKind = Literal["person", "bot", "stand-in", "system"]

_LARGEST_INTEGER = 2**53 - 1
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_encode = msgspec.json.Encoder(order="sorted").encode


class Actor(NamedTuple):
    """Who caused an event: a player's id at a table, an account's id in a season."""

    kind: ActorKind
    id: str = ""

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}" if self.id else self.kind

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "Actor":
        kind, _, who = text.partition(":")
        return Actor(cast(ActorKind, kind), who)


SYSTEM = Actor("system")
OPERATOR = Actor("person")
"""Whoever is at the command line."""


class NewEvent(NamedTuple):
    event: Record
    actor: Actor
    move: Record | None = None
    """On a move's first event, the move, so that it can be decided again."""


class Envelope(msgspec.Struct, frozen=True, gc=False):
    stream: UUID
    version: int
    """The position in the stream, from 1."""
    type: str
    schema: int
    time: int
    actor: str
    data: str
    """Canonical JSON."""
    move: str
    """Canonical JSON, or empty."""
    hash: str

    def open(self, codec: Codec[R]) -> R:
        return codec.decode(self.type, self.schema, self.data)

    def ids(self) -> list[str]:
        """Every id in its data or actor, whether of a player, a note, a match or an account."""
        return _ID.findall(self.data + self.actor)

    def fields(self) -> Json:
        """Everything but the hash, ready to be written as JSON."""
        return {
            "stream": self.stream,
            "version": self.version,
            "type": self.type,
            "schema": self.schema,
            "time": self.time,
            "actor": self.actor,
            "data": msgspec.Raw(self.data),
            "move": msgspec.Raw(self.move) if self.move else None,
        }

    def hash_after(self, previous: str | None) -> str:
        """SHA-256 of the fields and the previous event's hash, as one RFC 8785 object."""
        return hashlib.sha256(_encode(self.fields() | {"previous": previous})).hexdigest()


def seal(new: NewEvent, stream: UUID, version: int, time: int, previous: str | None) -> Envelope:
    event, actor, move = new
    unsealed = Envelope(
        stream=stream,
        version=version,
        type=event.type_name(),
        schema=event.schema,
        time=time,
        actor=str(actor),
        data=canonical(event.data()),
        move="" if move is None else canonical(msgspec.to_builtins(move)),
        hash="",
    )
    return msgspec.structs.replace(unsealed, hash=unsealed.hash_after(previous))


def canonical(value: object) -> str:
    """RFC 8785 JSON, for the values on which it agrees with a plain sorted encoding."""
    _require_portable(value)
    return _encode(value).decode()


def _require_portable(value: object) -> None:
    if isinstance(value, dict):
        if not all(isinstance(key, str) and key.isascii() for key in value):
            raise ValueError("an event's keys must be ASCII text")
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            if type(item) is not str:
                _require_portable(item)
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) > _LARGEST_INTEGER):
        raise ValueError("an event's numbers must be integers below 2**53")
