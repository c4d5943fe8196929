"""The table as a game, and on a bad line, in a real browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.installation import ROOT, wait_until
from tests.league.web.play import pass_three
from tests.league.web.play.seats import ENABLED, play_out
from tests.league.web.play.test_browser import record
from tests.third_game.packages import install

pytestmark = pytest.mark.browser

SMALL, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 720}
_SET_UP = """
import json
from django.test import Client
from games.registry import find_game
from league.tables import casual, moves
from tests.league.review.hands import seeded_keys
from tests.league.tables.playing import Playing
from tests.office import Office
office, cookies, tables = Office(4), {{}}, []
for name in ("Ann", "Bo"):
    client = Client()
    client.force_login(office.account(name))
    cookies[name] = {{key: morsel.value for key, morsel in client.cookies.items()}}
ann = office.player("Ann")
with seeded_keys():
    for _ in range({count}):
        table = casual.open_for_colleagues(ann, find_game({game!r}), {options!r}, {seats}, 3600)
        casual.begin(table, {{str(ann.id)}})
        Playing(table, None).skip_to(lambda table: {until})
        tables.append(f"/tables/{{table}}/")
print(json.dumps([tables, cookies]))
"""
ANNS_ANSWER = (
    "table.to_act == (0,) and table.match.trick and len(table.game.legal_moves(table.match, 0)) > 1"
)
WATCH = Path(__file__).with_name("watch.js").read_text()
FAULTS_OF_LAYOUT = Path(__file__).with_name("layout.js").read_text()


def casual_tables(
    installation, until="True", game="corporate-shuffle", count=1, seats=4, **options
):
    """The addresses of tables at which Ann plays bots, and Ann's and Bo's cookies."""
    given = {"until": until, "game": game, "count": count, "seats": seats, "options": options}
    return json.loads(installation.python(_SET_UP.format(**given)))


def test_eight_seats_fit_a_small_phone_and_a_reaction_reaches_a_spectator(installation, sit):
    [table], cookies = casual_tables(installation, ANNS_ANSWER, seats=8, hands=2)
    server = installation.serve()
    ann = sit(server, cookies["Ann"], viewport=SMALL).visit(table)
    expect(ann.page.locator(".seat")).to_have_count(8)
    ann.page.locator("[data-card]:enabled").last.click()
    for size, scheme in ((SMALL, "light"), (DESKTOP, "dark")):
        ann.page.set_viewport_size(size)
        ann.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert ann.page.evaluate(FAULTS_OF_LAYOUT) == []
        assert ann.serious_findings() == []
    assert ann.page.evaluate("document.documentElement.scrollHeight") == DESKTOP["height"]

    # Bo is on another web process.
    bo = sit(installation.serve(), cookies["Bo"], viewport=SMALL)
    drawings = record(bo)
    bo.visit(table)
    wait_until(lambda: bo.version and len(drawings) > 1)  # The page, and then its stream.
    ann.page.get_by_label("React").click()
    ann.press("Nice one!")
    bo.page.locator("#announcer").get_by_text("Ann: Nice one!").wait_for()


def test_join_is_in_view_on_a_phone(installation, sit):
    [table], cookies = casual_tables(installation, ANNS_ANSWER, seats=7, hands=2)
    bo = sit(installation.serve(), cookies["Bo"], viewport=SMALL).visit(table)
    expect(bo.page.get_by_role("button", name="Join from the next hand")).to_be_in_viewport(ratio=1)
    bo.press("Join from the next hand")
    bo.sees("Bo is hired")


def test_cards_travel_a_hand_ends_with_its_points_and_a_turn_is_announced(installation, sit):
    [table], cookies = casual_tables(installation, ANNS_ANSWER, hands=2)
    installation.env["CORNER_OFFICE_BOT_PACE"] = "0.05"
    server = installation.serve()
    ann, still = sit(server, cookies["Ann"]), sit(server, cookies["Bo"], reduced_motion="reduce")
    for seat in (ann, still):
        seat.page.add_init_script(WATCH)
        seat.visit(table)
    ann.press("Notify me of my turn")
    still.press("Mute")
    scorecard = ann.page.locator(".scorecard")
    play_out(ann, until=scorecard.count)
    expect(scorecard.locator("td.good")).to_have_text(["+3", "+2", "+1", "+0"], timeout=60_000)

    seen, seen_still = (seat.page.evaluate("seen") for seat in (ann, still))
    assert {"to the table", "to the winner"} <= set(seen["flights"])
    assert seen["notes"] > 0
    assert seen["notifications"][0].startswith("Your turn.")
    assert (seen_still["flights"], seen_still["notes"], seen_still["notifications"]) == ([], 0, [])
    wait_until(
        lambda: any(each.endswith("is out!") for each in still.page.evaluate("seen.effects"))
    )

    # It stays through a move and a reload, and once put away it stays away.
    ann.move()
    ann.page.reload()
    scorecard.wait_for()
    assert ann.serious_findings() == []
    ann.press("Carry on")
    ann.page.reload()
    ann.page.locator("#mute").wait_for()
    expect(scorecard).to_be_hidden()


def test_a_move_outlasts_a_cut_a_lost_answer_and_a_request_that_hangs(installation, sit):
    [table], cookies = casual_tables(installation, "table.to_act == (0,)", hands=1)
    ann = sit(installation.serve(), cookies["Ann"]).visit(table)
    notice, tries = ann.page.locator("#sending"), []

    def meddle(route):
        tries.append(route.request.post_data)
        if len(tries) == 1:
            route.abort("internetdisconnected")
        elif len(tries) == 3:
            route.fetch()
            route.abort("connectionreset")
        elif len(tries) == 4:
            route.fulfill(status=429)
        elif len(tries) > 4:
            route.continue_()

    ann.page.route("**/move/", meddle)
    ann.press("Ready")
    notice.get_by_text("not got through").wait_for()
    notice.get_by_text("The server has not answered").wait_for()
    notice.wait_for(state="hidden")
    assert len(tries) == 5
    assert len(set(tries)) == 1
    expect(ann.page.locator("#minutes").get_by_text("Ann is ready.")).to_have_count(1)
    expect(ann.page.locator("#problem")).to_be_hidden()


def test_pressing_pass_as_the_table_passes_shows_nothing(installation, sit):
    [table], cookies = casual_tables(installation, ANNS_ANSWER, hands=1)
    ann = sit(installation.serve(), cookies["Ann"]).visit(table)

    def let_the_table_pass_first(route):
        fields = {"version": str(ann.version), "this_trick": "true"}
        headers = {"X-CSRFToken": route.request.headers["x-csrftoken"], "X-Live": "1"}
        assert ann.page.request.post(f"{ann.page.url}passing/", form=fields, headers=headers).ok
        route.continue_()

    ann.page.route("**/move/", let_the_table_pass_first)
    with ann.page.expect_response("**/move/") as answer:
        ann.press("Pass")
    assert answer.value.status == 204
    ann.sees("Ann passes.")
    expect(ann.page.locator("#problem")).to_be_hidden()


@pytest.mark.parametrize("shared", [True, False])
def test_many_tabs_leave_the_site_free_and_all_stay_live(installation, sit, shared):
    """Without shared workers, only a tab that is in view holds a stream."""
    count = 20 if shared else 7
    tables, cookies = casual_tables(installation, "table.to_act == (0,)", count=count, hands=1)
    ann = sit(installation.serve(), cookies["Ann"])
    if not shared:
        ann.context.add_init_script(
            "delete window.SharedWorker; window.away = true;"
            "Object.defineProperty(document, 'hidden', { get: () => away });"
        )
    tabs = [ann.context.new_page() for _ in tables]
    for tab, table in zip(tabs, tables, strict=True):
        tab.goto(ann.url + table)
    ann.visit("/")
    token = tabs[0].locator("#table").get_attribute("data-csrf")
    for tab in tabs:
        ready = {
            "version": tab.locator(".live").get_attribute("data-version"),
            "move": '{"type": "ready"}',
        }
        headers = {"X-CSRFToken": token, "Prefer": "return=minimal"}
        assert tab.request.post(f"{tab.url}move/", form=ready, headers=headers).ok
    look = "away => { window.away = away; document.dispatchEvent(new Event('visibilitychange')); }"
    for tab in tabs:
        if not shared:
            tab.evaluate(look, False)
        wait_until(lambda tab=tab: "Ann is ready." in tab.locator("#minutes").inner_text())
        if not shared:
            tab.evaluate(look, True)


def test_three_cards_of_a_plug_in_are_picked_from_a_hand(installation, sit):
    pass_three.install(installation, ROOT)
    [table], cookies = casual_tables(installation, game="pass-three", hands=1)
    ann = sit(installation.serve(), cookies["Ann"], viewport=SMALL).visit(table)
    page = ann.page
    expect(page.locator(".dock button")).to_have_count(13)
    tops = page.locator(".slot").evaluate_all("slots => slots.map(slot => slot.offsetTop)")
    assert len(set(tops)) == 1
    for card, hint in (("2 of clubs", "Pick 2 more."), ("10 of clubs", "Pick 1 more.")):
        page.get_by_label(card).click(position={"x": 8, "y": 20})
        expect(page.locator("#moves")).to_contain_text(hint)
    page.get_by_label("J of hearts").press("Enter")
    expect(page.locator(ENABLED)).to_have_text(["Pass cards"])
    assert (ann.serious_findings(), page.evaluate(FAULTS_OF_LAYOUT)) == ([], [])
    ann.press("Pass cards")
    for card in ("2C", "TC", "JH"):
        ann.sees(f"Ann passes {card}.")
    page.locator("[data-won]").wait_for()
    assert ann.serious_findings() == []


OLD_TEMPLATES = {
    "table": """<table class="ladder"><tbody>{% for person in people %}<tr>
        <td class="post">Senior Intern</td><th>{% include "play/_who.html" %}</th>
        <td><span class="pips"><i class="on"></i><i></i></span></td>
        </tr>{% endfor %}</tbody></table>""",
    "view": """<table class="seats"><tbody>{% for name in names %}<tr>
        <th>{{ name }}</th><td data-label="Level">1, Associate</td><td class="held">
        <span class="cards">{% for card in "123456" %}<span class="card">{{ card }}</span>
        {% endfor %}</span></td></tr>{% endfor %}</tbody></table>""",
}


def test_templates_that_use_the_classes_of_the_first_release_fit_a_phone(installation, sit):
    files = {f"templates/games/high-card/{part}.html": text for part, text in OLD_TEMPLATES.items()}
    site = install(installation.folder / "site", files=files)
    installation.env["PYTHONPATH"], installation.fork_server = f"{site}:{ROOT}", None
    [table], cookies = casual_tables(installation, "table.hand_ends", "high-card", hands=2)
    ann = sit(installation.serve(), cookies["Ann"]).visit(table)
    expect(ann.page.locator(".pips .on:visible")).to_have_count(4)
    ann.visit(ann.page.locator(".scorecard a").get_attribute("href"))
    ann.page.locator(".seats").wait_for()
    heights = "parts => parts.map(part => part.offsetHeight)"
    assert max(ann.page.locator(".seats .cards, [data-label]").evaluate_all(heights)) < 35
    assert ann.page.locator(".sheet").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
