import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.office import NAMES

WIDTH = 360
PASSWORD = "stapler in jelly"


@pytest.mark.browser
def test_an_organiser_runs_a_season_from_a_phone_with_no_terminal(installation, chromium):
    installation.python(
        "from league.members.models import Account;"
        f"Account.objects.create_superuser('root', password='{PASSWORD}')"
    )
    server, complaints = installation.serve(), []
    page = chromium.new_page(viewport={"width": WIDTH, "height": 740})
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))

    def click(role, name):
        with page.expect_navigation():
            page.get_by_role(role, name=name).first.click()

    def check(text):
        assert text in page.inner_text("main")
        assert [each["id"] for each in Axe().run(page).response["violations"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH

    page.goto(f"{server.url}/admin/")
    page.fill("[name=username]", "root")
    page.fill("[name=password]", PASSWORD)
    click("button", "Sign in")
    click("link", "Create a league")
    page.fill("[name=name]", "Third Floor")
    page.dispatch_event("[name=name]", "change")
    assert page.input_value("[name=slug]") == "third-floor"
    click("button", "Save")

    page.fill("[name=name]", "Spring")
    page.get_by_label("Paste the roster").fill("\n".join(NAMES[:8]))
    page.get_by_label("Played").select_option("In person")
    assert page.get_by_text("Options of Corporate Shuffle").is_visible()
    assert page.get_by_text("Options of Pass the Buck").is_hidden()
    click("button", "Preview")
    with page.expect_navigation():
        page.press("[name=name]", "Enter")
    check("8 players")
    assert page.get_by_text("nothing is stored yet").is_visible()
    click("button", "Create this season")
    click("link", "Start the season")
    click("button", "Start the season")

    click("link", "Fixtures")
    click("link", "Report")
    second = page.locator("legend").nth(1).inner_text()
    for seat in range(4):
        page.get_by_label("Place").nth(seat).select_option(str(seat + 1))
    click("button", "Report")
    check(f"2. {second}")
    click("link", "Correct")
    page.get_by_label("Place").nth(0).select_option("2")
    page.get_by_label("Place").nth(1).select_option("1")
    page.get_by_label("Reason").fill("The other way round")
    check("Round 1, table 1")
    click("button", "Correct")
    click("link", "Standings")
    assert page.inner_text("tbody tr").split()[:3] == ["1", second, "100"]
    assert complaints == []
    page.close()
