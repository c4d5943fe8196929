"""An organiser in Bangalore plans a table with New York, and its players settle on a time."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.league.web.play.seats import Seat

pytestmark = pytest.mark.browser

ROSTER = (
    "name,timezone\nAsha,Asia/Kolkata\nBala,Asia/Kolkata\nCy,America/New_York\nDi,America/New_York"
)
_SIGN_IN = """
import json
from django.test import Client
from league.members.leagues import league_or_new, set_role
from league.members.models import Account, Role
league = league_or_new("office", "UTC")
league.public = True
league.save()
account = Account.objects.create_user({name!r})
set_role(league, account, Role.{role})
league.players.filter(name={name!r}).update(account=account)
client = Client()
client.force_login(account)
print(json.dumps({{key: morsel.value for key, morsel in client.cookies.items()}}))
"""


def test_a_table_across_the_world(installation, chromium):
    server, seats = installation.serve(), []

    def arrive(name, role="PLAYER", **context):
        cookies = name and json.loads(installation.python(_SIGN_IN.format(name=name, role=role)))
        seats.append(Seat(chromium, server.url, cookies, **context))
        return seats[-1]

    def check(seat):
        assert [each["id"] for each in Axe().run(seat.page).response["violations"]] == []
        assert seat.fits()

    def press(seat, name):
        seat.page.get_by_role("button", name=name).first.press("Enter")

    def see_the_plan(olga):
        olga.visit("/admin/seasons/season/add/?kind=league")
        olga.page.fill("[name=name]", "Spring")
        olga.page.get_by_label("Names").fill(ROSTER)
        press(olga, "See the plan")

    olga = arrive("Olga", "ORGANISER", timezone_id="Asia/Kolkata").visit("/admin/")
    see_the_plan(olga)
    expect(olga.page.locator("main")).to_contain_text("1 table has no common working hour")
    check(olga)
    press(olga, "Play by correspondence")
    expect(olga.page.locator("[name=pace]")).to_have_value("correspondence")
    expect(olga.page.locator(".memo .warning")).to_have_count(0)
    see_the_plan(olga)
    press(olga, "Create this season")
    expect(olga.page.locator(".what-now")).to_be_visible()
    check(olga)
    installation.run("season", "start", "spring")

    cy = arrive("Cy").visit("/")
    expect(cy.page.locator("main")).to_contain_text("That is outside your working hours")
    check(cy)
    cy.page.locator("#agenda").get_by_role("link", name="Go to the table").press("Enter")
    cy.page.get_by_text("Choose another time", exact=True).press("Enter")
    heading = cy.page.locator(".lobby h2").inner_text()
    assert heading.endswith(("EST", "EDT"))
    assert cy.page.input_value("#at")[-5:] in heading
    cy.sees(f"The sitting is booked for {heading}.")
    check(cy)
    press(cy, "Accept this time")
    cy.sees("Cy accepts the time.")
    expect(cy.page.get_by_role("button", name="Accept this time")).to_have_count(0)
    check(cy)

    # A first visit, of which the server knows nothing until the browser has told it.
    guest = arrive(None, timezone_id="Asia/Tokyo").visit(f"/tables/{cy.table_id()}/")
    expect(guest.page.locator(".lobby h2")).to_contain_text("JST")
    expect(guest.page.locator(".minutes")).to_contain_text("JST")
    for seat in seats:
        assert seat.errors == []
        seat.context.close()
