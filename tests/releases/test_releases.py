"""What any release stored still opens, and what it offered is still there."""

import gzip
import json
import urllib.request
from pathlib import Path

import pytest

from tests.api.caller import Caller
from tests.releases.freeze import SEASONS, answers
from tests.releases.surface import broken_promises, names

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


@each_release
def test_its_backup_restores_whole(release, installation):
    installation.run("restore", release / "office.backup")
    assert holds(answers(installation), expected(release)["answers"])
    assert finishes_its_live_table(installation)
    signed = {"Authorization": f"Bearer {expected(release)['token']}"}
    url = f"{installation.serve().url}/api/v1/seasons/shuffle/standings/"
    with urllib.request.urlopen(urllib.request.Request(url, headers=signed), timeout=30) as reply:
        assert len(json.load(reply)) == 5


@each_release
def test_its_exports_import_whole(release, installation):
    for slug in SEASONS:
        export = gzip.decompress((release / f"{slug}.jsonl.gz").read_bytes())
        (installation.folder / "season.jsonl").write_bytes(export)
        installation.run("import", "season.jsonl")
    assert holds(answers(installation), expected(release)["answers"])
    assert finishes_its_live_table(installation)


@each_release
def test_no_command_option_page_event_or_public_name_has_gone(release):
    assert set((release / "names.txt").read_text().splitlines()) - set(names()) == set()


@each_release
def test_no_route_or_field_has_gone(release, db):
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
    ],
    ids=["route", "field", "type", "demand"],
)
def test_a_broken_promise_is_noticed(change, complaint):
    old, new = document_of(RELEASES[0]), document_of(RELEASES[0])
    change(new["paths"], new["components"]["schemas"])
    assert any(line.endswith(complaint) for line in broken_promises(old, new))
