"""Makes the manual's pictures again, from real servers in a temporary folder: `make pictures`.

It clicks through first-season.md step by step, so it fails if a button there has been renamed.
"""

import json
import re
import shutil
import sys
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.installation import Installation

IMAGES = Path(__file__).parent / "images"
DESKTOP = {"viewport": {"width": 900, "height": 900}, "device_scale_factor": 1.5}
PHONE = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2}
MARGIN = 12
HEADING = ".eyebrow:has(+ h1)"
NAMES = [
    "Priya Raman",
    "Jonas Berg",
    "Mei Lin",
    "Sofia Rossi",
    "Kwame Osei",
    "Hana Novak",
    "Omar Haddad",
    "Lucy Tran",
    "Diego Vega",
    "Ingrid Holm",
]


def main():
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        sys.exit("The pictures need Chromium, which is not installed.")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        for take_pictures in (first_season, readme):
            with TemporaryDirectory() as folder, Installation(Path(folder)) as installation:
                take_pictures(browser, installation)


def first_season(browser, installation):
    # The invitation shows this address. The browser itself stays on loopback.
    server = installation.serve("--public-url", "http://cards.example.com")
    page = new_page(browser, server, DESKTOP)

    page.goto(re.search(r"/setup/\S+", server.log.read_text())[0])
    page.fill("[name=username]", "priya")
    for field in page.locator("[type=password]").all():
        field.fill("stapler in jelly")
    click(page, "button", "Take the corner office")
    page.get_by_label("Name").first.fill("Third Floor")
    page.get_by_label("Name").first.blur()
    click(page, "button", "Save")
    save(page, "season-kinds", HEADING, ".kinds")

    click(page, "button", "A weekly league")
    page.fill("[name=name]", "Spring league")
    page.get_by_label("Names").fill("\n".join(NAMES[:8]))
    page.get_by_label("Names").evaluate("box => { box.blur(); box.scrollTop = 0 }")
    save(page, "season-form", HEADING, "main form")

    click(page, "button", "See the plan")
    save(page, "season-plan", "section.memo")
    click(page, "button", "Create this season")
    desk = page.url

    page.locator(".toolbar summary", has_text="Share").click()
    click(page, "link", "Invite the players")
    click(page, "button", "Make a link for players")
    expect(page.get_by_role("button", name="Copy the link")).to_be_visible()
    save(page, "season-invitation", "section:has(.shared)")

    click(page, "link", "Desk")
    click(page, "link", "Spring league")
    assert page.url == desk
    click(page, "link", "Start the season")
    click(page, "button", "Start the season")

    tap_names(page, 2)
    save(page, "season-result", "dialog[open]", margin=0)
    page.keyboard.press("Escape")
    record_a_result(page)
    page.reload()
    save(page, "season-desk", HEADING, ".what-now", ".bracket")

    while not page.get_by_role("link", name="Close the season").first.is_visible():
        if page.locator(".box.playing").count():
            record_a_result(page)
            continue
        page.locator(".toolbar summary", has_text="Rounds").click()
        click(page, "link", "Open the next round")
        click(page, "button", "Open the next round")
    click(page, "link", "Close the season")
    click(page, "button", "Close the season")
    page.reload()
    expect(page.locator(".what-now")).to_contain_text(f"Champion: {NAMES[0]}")
    expect(page.get_by_role("link", name="Plan the next season").first).to_be_visible()
    save(page, "season-champion", HEADING, ".what-now")


def tap_names(page, count):
    """Opens the first table that has no result. Whoever is earlier in NAMES finishes higher."""
    table = page.locator(".box.playing").first
    order = sorted(table.locator(".who").all_inner_texts(), key=NAMES.index)
    table.get_by_role("link").click()
    for name in order[:count]:
        page.get_by_role("dialog").get_by_role("button", name=name).click()


def record_a_result(page):
    tap_names(page, 3)
    click(page, "button", "Record the result")


def readme(browser, installation):
    made = installation.python("from docs.pictures import seed_league; seed_league()")
    table, cookies = json.loads(made)
    server = installation.serve()

    page = new_page(browser, server, DESKTOP)
    page.goto("/seasons/spring-league/")
    expect(page.get_by_text("Division 2").first).to_be_visible()
    save(page, "standings", HEADING, ".panel:has(table)")
    page.goto("/seasons/friday-cup/bracket/")
    save(page, "bracket", HEADING, ".bracket")

    page = new_page(browser, server, PHONE)
    page.context.add_cookies([{**cookie, "url": server.url} for cookie in cookies])
    page.goto(f"/tables/{table}/")
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator(".dock.yours")).to_be_visible()
    page.locator("[data-card]:enabled").last.click(position={"x": 10, "y": 18})
    expect(page.get_by_role("button", name=re.compile("^Play")).first).to_be_visible()
    save(page, "table")


def seed_league():
    """Runs inside the product. Prints a table in play, and the cookies of whoever is to move."""
    from django.test import Client

    from league.tables.models import Table
    from league.tables.queries.loading import load
    from tests.league.review.hands import play_hand, play_moves, seeded_keys
    from tests.office import Office

    def season(slug, players, **settings):
        chosen = {"league": "third-floor", "public": True, "seeding": "roster", **settings}
        return Office(NAMES[:players], slug=slug, **chosen)

    league = season("spring-league", 10, play="in-person", table_size=5, rounds=6, divisions=2)
    report_rounds(league, 5)
    cup = season("friday-cup", 8, game="results-only", activity="Darts", pairing="knockout")
    report_rounds(cup, 2)

    online = season("online-league", 6, table_size=6, rounds=1, move_seconds=90)
    with seeded_keys():
        online.start()
    table = Table.objects.get()
    play_hand(table.id)
    play_moves(table.id, 30)
    while not can_beat_the_trick(state := load(table.id)):
        play_moves(table.id, 1)
    player = online.league.players.get(id=state.seats[state.to_act[0]].player)
    client = Client()
    client.force_login(online.account(player.name))
    cookies = [{"name": name, "value": each.value} for name, each in client.cookies.items()]
    print(json.dumps([str(table.id), cookies]))


def report_rounds(office, count):
    from league.seasons.domain.commands import OpenRound, Report
    from league.seasons.domain.events import Placing

    chance = Random(3)
    for number in range(1, count + 1):
        if not office.state.is_open(number):
            office.do(OpenRound(number))
        for names in office.tables(number):
            order = enumerate(chance.sample(sorted(names), len(names)), start=1)
            office.do(Report([Placing(office.id(name), place) for place, name in order]))


def can_beat_the_trick(table):
    moves = [type(move).__name__ for move in table.game.legal_moves(table.match, table.to_act[0])]
    return "Pass" in moves and len(moves) > 2


def new_page(browser, server, screen):
    options = {"locale": "en-GB", "timezone_id": "Europe/London", "reduced_motion": "reduce"}
    page = browser.new_page(base_url=server.url, **options, **screen)
    page.set_default_timeout(15_000)
    return page


def click(page, role, name):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def save(page, name, *selectors, margin=MARGIN):
    """Saves the smallest rectangle round all that the selectors match, or else the whole screen."""
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    crop = {}
    if selectors:
        for selector in selectors:
            expect(page.locator(selector).first).to_be_visible()
        boxes = [each.bounding_box() for each in page.locator(", ".join(selectors)).all()]
        left, top = (min(box[edge] for box in boxes) - margin for edge in "xy")
        right = max(box["x"] + box["width"] for box in boxes) + margin
        bottom = max(box["y"] + box["height"] for box in boxes) + margin
        clip = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        crop = {"clip": clip, "full_page": True}
    picture = Image.open(BytesIO(page.screenshot(animations="disabled", **crop))).convert("RGB")
    path = IMAGES / f"{name}.png"
    picture.quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
