"""Turns a request's body and query into typed values, or refuses it and names the field."""

import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Meta
from rest_framework.request import Request

from api.problems import Rejected
from league.sheets import MAX_BYTES

MAX_JSON_BYTES = 1024 * 1024
MAX_DEPTH = 16
MAX_NUMBER = 2**53 - 1

Name = Annotated[str, Meta(min_length=1, max_length=100)]
Text = Annotated[str, Meta(max_length=100)]
Slug = Annotated[str, Meta(pattern="^[A-Za-z0-9][A-Za-z0-9_-]{0,49}$")]
LeagueOrUsual = Annotated[
    Slug | None,
    Meta(description="If left out, it is `office`, or else your only league."),
]
Reason = Annotated[str, Meta(min_length=1, description="Kept in the season's history.")]
Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]
WallTime = Annotated[str, Meta(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$", max_length=5)]
When = Annotated[
    str,
    Meta(
        max_length=50,
        description="An ISO 8601 date or time, or `now`. With no offset, in the season's zone.",
        examples=["now"],
    ),
]

T = TypeVar("T")


class Input(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The shape of a body or a query."""

    def given(self) -> dict[str, Any]:
        """The fields, except those that default to `UNSET` and were left out."""
        fields = msgspec.structs.asdict(self)
        return {name: value for name, value in fields.items() if value is not UNSET}

    def filters(self, *plain: str, **lookups: str) -> dict[str, Any]:
        """Those of the fields that were given, under their own names or their database lookups."""
        named = {name: name for name in plain} | lookups
        values = {lookup: getattr(self, name) for name, lookup in named.items()}
        return {lookup: value for lookup, value in values.items() if value is not None}


class FileQuery(Input, frozen=True):
    """How to read an uploaded file, where the file itself does not say."""

    sheet: Annotated[Text, Meta(description="The workbook's sheet to read.")] | None = None
    encoding: (
        Annotated[Text, Meta(description="A text file's encoding, such as `windows-1251`.")] | None
    ) = None


class Tagged(Input, frozen=True, tag_field="type"):
    """One of several bodies that a route takes, told apart by `type`."""


def content_of(request: Request, shape: type | None) -> bytes:
    """The body, up to the limit for a file (whose shape is `bytes`) or for JSON."""
    limit = MAX_BYTES if shape is bytes else MAX_JSON_BYTES
    content = request.read(limit + 1)
    if len(content) > limit:
        raise Rejected(413, "body-too-large", f"The body can have {limit:,} bytes at most.")
    media_type = request.content_type.partition(";")[0].strip().lower()
    if shape is bytes and media_type.startswith("multipart/"):
        raise Rejected(415, "media-type", "Send the file itself as the body, not in a form.")
    if content and shape is not bytes and media_type != "application/json":
        raise Rejected(415, "media-type", "Send the body with Content-Type: application/json.")
    return content


def read_body(content: bytes, shape: type[T]) -> T:
    try:
        value = msgspec.json.decode(content or b"{}")
    except RecursionError:
        raise _too_deep(None) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Rejected(400, "malformed-json", f"The body cannot be read: {error}.") from None
    return _convert(value, shape, strict=True)


def read_query(request: Request, shape: type[T]) -> T:
    for name, values in request.query_params.lists():
        if len(values) > 1:
            raise Rejected(400, "invalid", f"Give {name!r} only once.", name)
    # `format` is the framework's own, and JSON is the only one.
    given = {name: value for name, value in request.query_params.items() if name != "format"}
    return _convert(given, shape, strict=False)


def _convert(value: object, shape: type[T], *, strict: bool) -> T:
    _require_plain(value, "", 0)
    try:
        return msgspec.convert(value, shape, strict=strict)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        named = re.search(r"(?:unknown|required) field `(.*)`", cause, re.DOTALL)
        field = (place.rstrip("`") + (f".{named[1]}" if named else "")).lstrip(".")
        detail = f"{place.strip('.`')}: {cause}." if place else f"{cause}."
        raise Rejected(400, "invalid", detail, field or None) from None


def _require_plain(value: object, field: str, depth: int) -> None:
    """Refuse what JSON allows but a database, or another JSON reader, would not survive."""
    if depth > MAX_DEPTH:
        raise _too_deep(field)
    if isinstance(value, dict):
        for key, each in value.items():
            _require_plain(key, field, depth)
            _require_plain(each, f"{field}.{key}".lstrip("."), depth + 1)
    elif isinstance(value, list):
        for index, each in enumerate(value):
            _require_plain(each, f"{field}[{index}]", depth + 1)
    elif isinstance(value, str) and "\0" in value:
        raise Rejected(400, "invalid", "Text cannot hold a NUL character.", field or None)
    elif isinstance(value, int | float) and abs(value) > MAX_NUMBER:
        raise Rejected(400, "invalid", f"A number can be {MAX_NUMBER:,} at most.", field or None)


def _too_deep(field: str | None) -> Rejected:
    return Rejected(400, "invalid", f"The body is nested more than {MAX_DEPTH} deep.", field)
