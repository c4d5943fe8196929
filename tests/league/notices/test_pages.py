import re

import pytest
from django.test import Client
from django.urls import reverse

from league.members.accounts import hand_over
from league.members.leagues import set_role
from league.notices import preferences
from league.notices.models import CalendarLink
from tests.league.notices.receivers import SITE, with_addresses
from tests.office import Office, work


@pytest.fixture
def office(db, time):
    return with_addresses(Office(game="results-only", rounds=1, starts="2027-03-02"))


@pytest.fixture
def ann(office):
    client = Client()
    client.force_login(office.account("Ann"))
    return client


def calendar_link(client, season=""):
    page = client.post(reverse("make-calendar-link"), {"season": season}, follow=True)
    return re.search(r"/calendars/[^/\"]+\.ics", page.text)[0]


def test_one_click_unsubscribes_without_a_cookie_and_a_visit_does_not(office, mail):
    office.start()
    work()
    (letter,) = mail.to("Ann")
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.search(rf"List-Unsubscribe:\s+<{SITE}(\S+)>\r\n", letter.raw.decode())[1]
    assert path in letter.get_content()
    provider = Client(enforce_csrf_checks=True)
    assert provider.get(path).status_code == 200
    assert preferences.wanted_by(office.player("Ann"))
    assert provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    office.report("Ann Bo Cy Di")
    work()
    assert (len(mail.to("Ann")), len(mail.to("Bo"))) == (1, 2)


def test_a_player_without_an_account_chooses_through_the_link(office, mail, client):
    path = preferences.unsubscribe_link(office.player("Bo")).removeprefix(SITE)
    client.post(path, {"kinds": ["round.finished"]})
    office.start().report("Ann Bo Cy Di")
    work()
    assert mail.subjects("Bo") == ["Spring: the results of round 1"]


def test_a_link_cannot_be_bent_to_another_player(office, mail, client):
    ann, bo = office.player("Ann"), office.player("Bo")
    path = preferences.unsubscribe_link(ann).removeprefix(SITE).replace(ann.id.hex, bo.id.hex)
    assert client.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 404


def test_a_member_sets_their_own_preferences_and_nobody_elses(office, ann):
    def post(name, kind):
        path = reverse("choose-notices", args=[office.player(name).id])
        return ann.post(path, {"kinds": [kind]}).status_code

    assert post("Ann", "turn.waiting") == 302
    assert (post("Bo", "turn.waiting"), post("Ann", "gossip")) == (404, 400)
    assert preferences.wanted_by(office.player("Ann")) == ["turn.waiting"]


def test_the_page_says_that_mail_is_off(ann):
    assert "E-mail is off" in ann.get(reverse("notices")).text


def test_a_calendar_link_works_without_signing_in_until_its_owner_revokes_it(office, ann, client):
    path = calendar_link(ann)
    revoke = reverse("revoke-calendar-link", args=[CalendarLink.objects.get().id])
    bo = Client()
    bo.force_login(office.account("Bo"))
    bo.post(revoke)
    assert client.get(path)["Content-Type"] == "text/calendar; charset=utf-8"
    ann.post(revoke)
    assert calendar_link(ann) != path
    assert client.get(path).status_code == 404


def test_a_seasons_link_ends_with_its_owners_access(office, client):
    viewer, browser = office.account("Visitor"), Client()
    browser.force_login(viewer)
    path = calendar_link(browser, "spring")
    assert client.get(path).status_code == 200
    set_role(office.league, viewer, None)
    assert client.get(path).status_code == 404
    assert "Spring" not in browser.get(reverse("notices")).text
    assert browser.post(reverse("make-calendar-link"), {"season": "spring"}).status_code == 404


def test_handing_an_account_over_revokes_its_calendars(office, ann, client):
    path = calendar_link(ann)
    hand_over(office.player("Ann").account)
    assert client.get(path).status_code == 404
