"""What a program can be written against, as lines that can be compared between releases."""

import inspect
from importlib import import_module

import click

from games.registry import every_version
from league.cli.main import cli
from league.seasons.domain import events as season_events
from league.tables.domain import events as table_events
from tests.permissions.routes import every_route

PUBLIC = {
    "games.analyst": ("Analyst", "Tally"),
    "games.chance": ("Chance",),
    "games.errors": ("IllegalMove",),
    "games.feats": ("Feat",),
    "games.protocol": ("Game", "Outcome", "TimeLimit", "random_bot"),
    "games.records": ("Record",),
    "games.table_protocol": ("Manners", "Offer", "Tap", "Nameplate", "Chip", "Cue", "Score"),
}
NOT_PUBLIC = {
    "page /leagues/<slug:slug>/people/approval/",
    "page /leagues/<slug:slug>/people/players/<uuid:player>/approve-claim/",
    "page /leagues/<slug:slug>/people/reasons/<uuid:note>/",
    "page /leagues/<slug:slug>/people/requests/<uuid:asked>/",
    "page /play/tables/",
    "page /seasons/<slug:slug>/entry/",
    "page /seasons/<slug:slug>/new-table/",
    "page /shown/<str:secret>/",
    "page /stream/",
    "page /tables/<uuid:table_id>/rematch/",
}
"""Only our own pages ask for these addresses, and nobody keeps them."""


def names():
    """Commands with their options, pages, types of event, and the Python that a game is made of."""
    return [name for name in every_name() if name not in NOT_PUBLIC]


def every_name():
    yield from _commands(cli, "corner-office")
    for route in every_route():
        if not route.pattern.startswith(("api/", "admin/")):
            yield f"page /{route.pattern}"
    codecs = {f"{game.name} v{game.rules_version}": game.codec for game in every_version()}
    codecs |= {"table": table_events.CODEC, "season": season_events.CODEC}
    for stream, codec in codecs.items():
        yield from (f"event {stream} {name}" for name in codec.names)
    for module, public in PUBLIC.items():
        for name in public:
            yield from _python(getattr(import_module(module), name), f"{module}.{name}")


def _commands(command, line):
    yield line
    for parameter in command.params:
        yield from (f"{line} {name}" for name in (*parameter.opts, *parameter.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{line} {name}")


def _python(thing, path):
    yield path
    if inspect.isclass(thing):
        for name in {*vars(thing), *inspect.get_annotations(thing)}:
            if not name.startswith("_"):
                yield from _python(getattr(thing, name, None), f"{path}.{name}")
    elif inspect.isfunction(thing) or inspect.ismethod(thing):
        for position, parameter in enumerate(inspect.signature(thing).parameters):
            yield f"{path} {position} {parameter}"


def broken_promises(old, new):
    """How a client that was written for one OpenAPI document could fail under another."""
    had, has = (dict(_fields(document)) for document in (old, new))
    gone = [f"{' '.join(field)} is gone" for field in had if field not in has]
    demanded = [
        f"{' '.join(field)} is now required"
        for field, required in has.items()
        if required and "answer" not in field and field[:-1] in had and not had.get(field)
    ]
    kept = set(_generated_names(new))
    renamed = [f"{name} is gone" for name in _generated_names(old) if name not in kept]
    return gone + demanded + renamed


def _generated_names(document):
    """What a generated client calls its methods and its classes."""
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path} operation id {operation['operationId']}"
    yield from (f"schema {name}" for name in document["components"]["schemas"])


def _fields(document):
    """Every operation, parameter, field, type and listed value, and whether it is required."""
    schemas = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield (route := (method.upper(), path)), False
            for each in operation.get("parameters", ()):
                yield (*route, f"{each['in']}:{each['name']}"), each.get("required", False)
            messages = {("body",): operation.get("requestBody", {})}
            messages |= {("answer", code): each for code, each in operation["responses"].items()}
            for where, message in messages.items():
                for content in message.get("content", {}).values():
                    yield from _walk(content.get("schema", {}), (*route, *where), schemas, ())


def _walk(schema, path, schemas, within):
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in within:
            yield from _walk(schemas[name], path, schemas, (*within, name))
        return
    # The members of a union are told apart by their tags.
    for tag in schema.get("properties", {}).get("type", {}).get("enum", ())[:1]:
        path = (*path, f"<{tag}>")
    yield path, False
    if "type" in schema:
        yield (*path, f"({schema['type']})"), False
    for value in schema.get("enum", ()):
        yield (*path, f"={value}"), False
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from _walk(option, path, schemas, within)
    for keyword in ("items", "additionalProperties"):
        if isinstance(inner := schema.get(keyword), dict):
            yield from _walk(inner, (*path, "[]"), schemas, within)
    for name, inner in schema.get("properties", {}).items():
        yield from _walk(inner, (*path, name), schemas, within)
        yield (*path, name), name in schema.get("required", ())
