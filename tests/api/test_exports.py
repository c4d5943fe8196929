import pytest

from league.members.models import Account, League
from tests.api.caller import Caller, organiser_of
from tests.office import Office
from tests.permissions.world import undone

FILE = {"kind": "application/jsonl"}


@pytest.fixture
def elsewhere(db, time):
    """What an organiser got from an installation that is now gone."""
    with undone():
        boss = organiser_of(Office(rounds=1, options={"hands": 1}).play())
        file = boss.send("GET", "seasons/spring/export/").getvalue()
        return file, boss.get("seasons/spring/verify/"), boss.get("seasons/spring/standings/")


@pytest.fixture
def admin(elsewhere):
    return Caller(Account.objects.create_superuser("root"))


def test_an_export_is_verified_and_imported_once(elsewhere, admin):
    file, verified, standings = elsewhere
    assert (verified["streams"], verified["events"]) == (2, file.count(b'"hash":'))
    assert admin.post("exports/verify/", file, **FILE) == verified
    assert not League.objects.exists()
    assert admin.post("exports/import/", file, **FILE)["slug"] == "spring"
    assert admin.get("seasons/spring/standings/") == standings
    assert "already" in admin.refused("POST", "exports/import/", file, **FILE)["detail"]


def test_a_damaged_export_is_refused_with_its_cause(elsewhere, admin):
    file, *_ = elsewhere
    damaged = {
        "hash": file.replace(b'"hands":1', b'"hands":2'),
        "cut short": file[: file.rindex(b"\n", 0, -1)],
        "empty": b"",
    }
    for path in ("exports/verify/", "exports/import/"):
        for cause, content in damaged.items():
            problem = admin.refused("POST", path, content, **FILE)
            assert problem["status"] == 422
            assert cause in problem["detail"]
    assert not League.objects.exists()
