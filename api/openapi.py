"""The OpenAPI document, drawn from the types of each operation and of each installed game."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from http import HTTPStatus
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import msgspec
from django.http import FileResponse
from drf_spectacular.drainage import warn
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry, ResolvedComponent

from api import problems
from api.calls import LONGEST_KEY
from api.paging import Page
from api.routing import Operation, Route
from api.waiting import EventStream, LongPoll
from games.protocol import AnyGame
from games.records import Json
from games.registry import current_games, every_version
from league.archive.csv_stream import CsvStream

_SCHEMAS = "#/components/schemas/"
# Outside a game's own code, a view is typed as a plain Struct and a move as a plain Record.
_VIEW, _MOVE = "GameView", "GameMove"
_RENAMED = {"Struct": _VIEW, "Record": _MOVE, "Row": "Standing"}
_READ_ERRORS = (400, 401, 403, 404, 422, 429, 503)
_WRITE_ERRORS = (400, 401, 403, 404, 409, 413, 415, 422, 429, 503)
_STREAMS = {
    EventStream: "text/event-stream",
    FileResponse: "application/jsonl",
    CsvStream: "text/csv",
}
_FILE_TYPES = ("text/csv", "application/octet-stream")


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "api.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> Json:
        return {"type": "http", "scheme": "bearer"}


class BrowserScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "rest_framework.authentication.SessionAuthentication"
    name = "browser"

    def get_security_definition(self, auto_schema: AutoSchema) -> Json:
        return {"type": "apiKey", "in": "cookie", "name": "sessionid"}


class TypedSchema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: ComponentRegistry
    ) -> Json | None:
        if not isinstance(self.view, Route):
            return super().get_operation(path, path_regex, path_prefix, method, registry)
        self.registry, self.path, self.method = registry, path, method
        chosen = self.view.operations[method]
        summary, _, description = chosen.doc.partition("\n\n")
        anonymous = method == "GET" and "/me/" not in path
        described: Json = {
            "operationId": chosen.handler.__name__,
            "summary": summary,
            "description": description,
            "tags": [chosen.handler.__module__.rpartition(".")[2]],
            "security": [each for each in self.get_auth() if each or anonymous],
            "parameters": list(self._parameters(chosen)),
            "requestBody": self._request(chosen.hints.get("body")),
            "responses": self._responses(chosen),
        }
        return {key: value for key, value in described.items() if value}

    def _parameters(self, chosen: Operation) -> Iterator[Json]:
        for name in re.findall(r"\{(\w+)\}", self.path):
            schema = self._schema(chosen.hints[name])
            yield {"name": name, "in": "path", "required": True, "schema": schema}
        if query := chosen.hints.get("query"):
            (struct,) = _components([query])[1].values()
            for name, schema in struct["properties"].items():
                required = name in struct["required"]
                yield {"name": name, "in": "query", "required": required, "schema": _given(schema)}
        if self.method == "POST":
            yield {
                "name": "Idempotency-Key",
                "in": "header",
                "description": "A repeat with the same key gets the first answer.",
                "schema": {"type": "string", "maxLength": LONGEST_KEY},
            }

    def _request(self, shape: Any) -> Json | None:
        if shape is bytes:
            file = {"schema": {"type": "string", "format": "binary"}}
            return {"required": True, "content": dict.fromkeys(_FILE_TYPES, file)}
        if shape is None:
            return None
        required = not isinstance(shape, type) or any(
            field.required for field in msgspec.structs.fields(shape)
        )
        return {"required": required, "content": self._content("application/json", shape)}

    def _responses(self, chosen: Operation) -> Json:
        returns, answers = chosen.hints["return"], dict[int, Json]()
        kinds = get_args(returns) if get_origin(returns) in (Union, UnionType) else (returns,)
        schemas = []
        for kind in kinds:
            if kind is NoneType:
                answers[204] = {}
            elif kind in _STREAMS:
                answers[200] = {"content": self._content(_STREAMS[kind], str)}
            elif kind is not LongPoll:
                schemas.append(self._schema(kind))
        if schemas:
            schema = schemas[0] if len(schemas) == 1 else {"anyOf": schemas}
            answers[chosen.status] = {"content": {"application/json": {"schema": schema}}}
            if self.method == "GET":
                answers[200]["headers"] = {"ETag": {"schema": {"type": "string"}}}
                answers[304] = {}
        errors = _READ_ERRORS if self.method == "GET" else _WRITE_ERRORS
        return {
            str(status): {"description": HTTPStatus(status).phrase} | answer
            for status, answer in answers.items()
        } | {str(status): self._error(HTTPStatus(status)) for status in errors}

    def _error(self, status: HTTPStatus) -> Json:
        name = status.phrase.replace(" ", "")
        content = self._content(problems.MEDIA_TYPE, problems.Problem)
        self._register("responses", name, {"description": status.phrase, "content": content})
        return {"$ref": f"#/components/responses/{name}"}

    def _content(self, media_type: str, shape: Any) -> Json:
        return {media_type: {"schema": self._schema(shape)}}

    def _schema(self, shape: Any) -> Json:
        schema, components = _describe(shape)
        for name, component in components.items():
            self._register("schemas", name, component)
        return schema

    def _register(self, kind: str, name: str, schema: Json) -> None:
        component = ResolvedComponent(name, kind, schema, name)  # type: ignore[no-untyped-call]
        self.registry.register_on_missing(component)
        if self.registry[component].schema != schema:
            warn(f"Two different types are both called {name}.")


@cache
def _describe(shape: Any) -> tuple[Json, dict[str, Json]]:
    (schema,), components = _components([shape])
    if get_origin(shape) is Page:
        schema = components.pop(schema["$ref"].removeprefix(_SCHEMAS))
        del schema["title"]
    if components.keys() & {_VIEW, _MOVE}:
        components |= _game_components()
    return schema, components


def _components(shapes: Iterable[Any], prefix: str = "") -> tuple[list[Json], dict[str, Json]]:
    """Each shape's schema and the named schemas that they refer to, under their public names."""

    def public(name: str) -> str:
        return prefix + name if prefix else _RENAMED.get(name, name)

    schemas, components = msgspec.json.schema_components(shapes, ref_template=_SCHEMAS + "{name}")
    named = {public(name): each | {"title": public(name)} for name, each in components.items()}
    text = re.sub(
        f'(?<={_SCHEMAS})[^"]+', lambda name: public(name[0]), json.dumps([schemas, named])
    )
    renamed, named = json.loads(text)
    return renamed, named


@cache
def _game_components() -> dict[str, Json]:
    views, moves, components = [], [], dict[str, Json]()
    for game in every_version():
        prefix = _prefix(game)
        opening = game.initial(game.seats[0], game.options_type())
        shapes = [type(game.open_view(opening)), game.options_type, *game.move_types]
        (view, _, *kinds), own = _components(shapes, prefix)
        components |= own | {f"{prefix}AnyMove": {"title": f"{game.title} move", "oneOf": kinds}}
        views.append(view)
        moves.append({"$ref": f"{_SCHEMAS}{prefix}AnyMove"})
    return components | {_VIEW: {"anyOf": views}, _MOVE: {"anyOf": moves}}


def _prefix(game: AnyGame) -> str:
    superseded = game is not current_games()[game.name]
    return re.sub(r"\W", "", game.name.title()) + (f"V{game.rules_version}" if superseded else "")


def _given(schema: Json) -> Json:
    """A query has no null: a parameter is given or it is left out."""
    if {"type": "null"} not in schema.get("anyOf", ()):
        return schema
    (given,) = (each for each in schema["anyOf"] if each != {"type": "null"})
    return dict(given)
