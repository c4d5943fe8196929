from io import BytesIO

import pytest

from league.archive.reading import verify_export
from tests.api.caller import Caller, organiser_of
from tests.office import Office

INVITATIONS = "leagues/office/invitations/"


@pytest.fixture
def office(db):
    return Office()


@pytest.fixture
def boss(office):
    return organiser_of(office)


def test_an_invitation_works_until_it_is_revoked(boss, client):
    invitation = boss.post(INVITATIONS, {"role": "viewer"})
    assert boss.rows(INVITATIONS) == [invitation]
    assert client.get(invitation["url"]).status_code == 200
    boss.ok("DELETE", f"{INVITATIONS}?role=viewer")
    assert client.get(invitation["url"]).status_code == 404


def test_a_link_claims_a_name_and_the_claim_can_be_undone(office, boss, client):
    ann = f"players/{office.player('Ann').id}/"
    client.post(boss.post(f"{ann}link/")["url"])
    assert client.get("/api/v1/me/").json()["players"][0]["name"] == "Ann"
    boss.ok("DELETE", f"{ann}claim/")
    assert client.get("/api/v1/me/").status_code == 401


def test_roles_change_but_a_league_keeps_an_organiser(office, boss):
    ann = Caller(office.account("Ann"))
    own, hers = (f"leagues/office/members/{each.account.id}/" for each in (boss, ann))
    assert boss.fault("DELETE", own) == (422, "refused")
    assert boss.ok("PATCH", hers, {"role": "organiser"})["role"] == "organiser"
    ann.ok("DELETE", own)
    assert [each["id"] for each in ann.rows("leagues/office/members/")] == [str(ann.account.id)]


def test_people_change_their_own_details(office):
    Caller(office.account("Ann")).ok("PATCH", "me/", {"name": "Anna", "work_starts": "07:30"})
    assert office.player("Anna").work_starts.isoformat() == "07:30:00"


def test_an_export_verifies(boss):
    assert verify_export(BytesIO(boss.send("GET", "seasons/spring/export/").getvalue())).events == 3
