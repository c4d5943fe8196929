"""What any release stored still opens, and what it offered is still there."""

import gzip
import json
import urllib.request
from dataclasses import make_dataclass
from pathlib import Path

import pytest

from league import pairing, scoring, sheets
from tests.api.caller import Caller
from tests.releases import libraries
from tests.releases.freeze import answers, seasons_of
from tests.releases.surface import NOT_PUBLIC, broken_promises, every_name, names

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def expected(release):
    return json.loads((release / "expected.json").read_text())


def document_of(release):
    return json.loads(gzip.decompress((release / "openapi.json.gz").read_bytes()))


def holds(now, then):
    """Whether all of an old answer is in the new one, which may have gained fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def finishes_its_live_table(installation):
    installation.run("season", "play", "live", "--stand-in")
    installation.run("verify")
    return [row["played"] for row in installation.json("standings", "live")] == [1] * 5


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "0.1.0"


@pytest.mark.slow
@each_release
def test_its_backup_restores_whole(release, installation):
    installation.run("restore", release / "office.backup")
    assert holds(answers(installation, release), expected(release)["answers"])
    assert finishes_its_live_table(installation)
    signed = {"Authorization": f"Bearer {expected(release)['token']}"}
    url = f"{installation.serve().url}/api/v1/seasons/shuffle/standings/"
    with urllib.request.urlopen(urllib.request.Request(url, headers=signed), timeout=30) as reply:
        assert len(json.load(reply)) == 5


@pytest.mark.slow
@each_release
def test_its_exports_import_whole(release, installation):
    for slug in seasons_of(release):
        export = gzip.decompress((release / f"{slug}.jsonl.gz").read_bytes())
        (installation.folder / "season.jsonl").write_bytes(export)
        installation.run("import", "season.jsonl")
    assert holds(answers(installation, release), expected(release)["answers"])
    assert finishes_its_live_table(installation)


@each_release
def test_no_command_option_page_event_or_public_name_has_gone(release):
    assert set((release / "names.txt").read_text().splitlines()) - set(names()) == set()


def test_what_is_not_public_exists_and_is_not_promised():
    assert set(every_name()) - set(names()) == NOT_PUBLIC


@each_release
def test_no_route_field_operation_id_or_schema_name_has_gone(release, db):
    assert broken_promises(document_of(release), Caller().get("schema/?format=json")) == []


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda paths, schemas: paths.pop("/api/v1/me/turns/"), "GET /api/v1/me/turns/ is gone"),
        (lambda paths, schemas: schemas["TurnRow"]["properties"].pop("game"), "game is gone"),
        (
            lambda paths, schemas: schemas["TurnRow"]["properties"]["version"].update(
                type="string"
            ),
            "version (integer) is gone",
        ),
        (
            lambda paths, schemas: schemas["MoveBody"].update(
                properties=schemas["MoveBody"]["properties"] | {"why": {}}, required=["why"]
            ),
            "body why is now required",
        ),
        (
            lambda paths, schemas: paths["/api/v1/me/turns/"]["get"].update(operationId="other"),
            "GET /api/v1/me/turns/ operation id list_turns is gone",
        ),
    ],
    ids=["route", "field", "type", "demand", "operation id"],
)
def test_a_broken_promise_is_noticed(change, complaint):
    old, new = document_of(RELEASES[0]), document_of(RELEASES[0])
    change(new["paths"], new["components"]["schemas"])
    assert any(line.endswith(complaint) for line in broken_promises(old, new))


def test_a_renamed_schema_is_noticed_though_its_fields_are_the_same():
    old = document_of(RELEASES[0])
    new = json.loads(json.dumps(old).replace('TurnRow"', 'Turn"'))
    assert "schema TurnRow is gone" in broken_promises(old, new)


def broken_calls(release):
    then = json.loads(libraries.file_of(release).read_text())
    return libraries.broken_calls(then, libraries.exports())


@each_release
def test_pairing_scoring_and_sheets_accept_every_call_that_they_did(release):
    assert broken_calls(release) == []


@pytest.mark.parametrize("module", [pairing, scoring, sheets], ids=lambda module: module.__name__)
def test_a_name_that_is_no_longer_exported_is_noticed(module, monkeypatch):
    name = {pairing: "swiss", scoring: "TIEBREAKS", sheets: "read_roster"}[module]
    monkeypatch.setattr(module, "__all__", [each for each in module.__all__ if each != name])
    assert broken_calls(RELEASES[0]) == [f"{module.__name__}.{name} is gone"]


@pytest.mark.parametrize(
    ("now", "complaints"),
    [
        (lambda a, b=1, d=1, *, c=1, e=1: 0, []),
        (lambda a=1, b=1, c=1: 0, []),
        (lambda a, *, c=1: 0, ["f: b is gone"]),
        (lambda a, b=1, *, d=1: 0, ["f: c is gone"]),
        (lambda a, d=1, b=1, *, c=1: 0, ["f: b has moved"]),
        (lambda a, *, b=1, c=1: 0, ["f: b is passed differently"]),
        (lambda a, /, b=1, *, c=1: 0, ["f: a is passed differently"]),
        (lambda a, b, *, c=1: 0, ["f: b is now required"]),
        (lambda a, b=1, *, c=1, d: 0, ["f: d is now required"]),
        (7, ["f can no longer be called"]),
    ],
)
def test_a_function_may_only_gain_optional_parameters_at_the_end(now, complaints):
    then = libraries.describe(lambda a, b=1, *, c=1: 0, "f")
    assert libraries.broken_calls(then, libraries.describe(now, "f")) == complaints


@pytest.mark.parametrize(
    ("fields", "methods", "complaints"),
    [
        (["a", "b", ("c", int, 0)], {"m": lambda self, x=1: 0}, []),
        (["a", "b", "c"], {"m": lambda self: 0}, ["Row: c is now required"]),
        (["b", "a"], {"m": lambda self: 0}, ["Row: a has moved", "Row: b has moved"]),
        (["a"], {"m": lambda self: 0}, ["Row: b is gone", "Row.b is gone"]),
        (["a", "b"], {"m": lambda self, x: 0}, ["Row.m: x is now required"]),
        (["a", "b"], {}, ["Row.m is gone"]),
    ],
)
def test_a_class_may_only_gain_optional_fields_at_the_end(fields, methods, complaints):
    then = make_dataclass("Row", ["a", "b"], namespace={"m": lambda self: 0})
    now = make_dataclass("Row", fields, namespace=methods)
    described = (libraries.describe(each, "Row") for each in (then, now))
    assert libraries.broken_calls(*described) == complaints
