"""Immutable, typed records with stable names: every move and every event is one."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

Json = dict[str, Any]


def _snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


class Record(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", tag=_snake_case
):
    """`CardsPlayed` is stored as `cards_played`; a renamed class keeps its name with `tag=`."""

    schema: ClassVar[int] = 1
    """Goes up by one whenever the stored shape changes, along with a step in `upcast`."""

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def upcast(cls, data: Json, schema: int) -> Json:
        """Turn data stored under `schema` into the shape of `schema + 1`."""
        raise UnreadableRecord(f"{cls.type_name()} has no schema {schema}")

    def data(self) -> Json:
        """The fields as JSON values, without the type's name."""
        data: Json = msgspec.to_builtins(self)
        del data["type"]
        return data


class UnreadableRecord(ValueError):
    """Stored data that fits no known type and schema."""


R = TypeVar("R", bound=Record)


class Codec(Generic[R]):
    """Reads stored records of a fixed set of types, upcasting old schemas on the way."""

    def __init__(self, types: Iterable[type[R]]) -> None:
        self._readers = {kind.type_name(): (kind, msgspec.json.Decoder(kind)) for kind in types}

    @property
    def names(self) -> list[str]:
        return list(self._readers)

    def decode(self, name: str, schema: int, data: str | bytes) -> R:
        try:
            kind, decoder = self._readers[name]
        except KeyError:
            raise UnreadableRecord(f"{name!r} is not a known type of event") from None
        if schema > kind.schema:
            raise UnreadableRecord(f"schema {schema} of {name} needs a newer Corner Office")
        try:
            if schema == kind.schema:
                return decoder.decode(data)
            fields = msgspec.json.decode(data)
            for older in range(schema, kind.schema):
                fields = kind.upcast(fields, older)
            return msgspec.convert(fields, kind)
        except msgspec.DecodeError as error:
            raise UnreadableRecord(f"the data of {name} is malformed: {error}") from None
