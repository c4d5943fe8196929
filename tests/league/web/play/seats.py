"""People at a real server, each in a browser of their own, who do nothing but click."""

import json
import re
from contextlib import suppress

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error

PHONE = {"width": 360, "height": 740}
ENABLED = '[data-tap]:not([aria-disabled="true"])'
_SET_UP = """
import json
from django.test import Client
from league.tables.models import Table
from tests.league.review.hands import seeded_keys
from tests.office import NAMES, Office
office = Office(4, bots=NAMES[{people}:4], rounds=1, **{settings!r})
cookies = {{}}
for name in NAMES[:{people}]:
    client = Client()
    client.force_login(office.account(name))
    cookies[name] = {{key: morsel.value for key, morsel in client.cookies.items()}}
with seeded_keys():
    office.start()
print(json.dumps([str(Table.objects.get().id), cookies]))
"""


def season_table(installation, people=2, **settings):
    """The id of a season's only table, whose deals are seeded, and each person's cookies."""
    return json.loads(installation.python(_SET_UP.format(people=people, settings=settings)))


class Seat:
    def __init__(self, browser, url, cookies=None, **context):
        self.url = url
        self.context = browser.new_context(**{"viewport": PHONE, **context})
        for name, value in (cookies or {}).items():
            self.context.add_cookies([{"name": name, "value": value, "url": url}])
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_blocked)

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def visit(self, path):
        self.page.goto(self.url + path)
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def sees(self, text):
        self.page.locator("#table").get_by_text(text).first.wait_for()

    @property
    def version(self):
        return int(self.page.locator(".live").get_attribute("data-version"))

    @property
    def over(self):
        return self.page.locator('.live[data-status="finished"]').count() == 1

    @property
    def cards(self):
        return self.page.locator("[data-card]").all_inner_texts()

    def step(self):
        """One click towards a move, if the table offers any. It plays a card whenever it can."""
        target = self.page.evaluate_handle(_NEXT_CLICK, ENABLED).as_element()
        if target:
            # The table may be redrawn meanwhile. The click is then lost, and lands on nothing else.
            with suppress(Error):
                # The next card may cover all but a card's left edge.
                target.click(timeout=2000, position={"x": 10, "y": 18})
        return bool(target)

    def move(self):
        """Clicks until the table has changed."""
        self.page.locator(".dock.yours").wait_for()
        before = self.version
        play_out(self, until=lambda: self.version != before)

    def serious_findings(self):
        # Text that is still fading in would be skipped, or judged by a passing colour.
        self.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        found = Axe().run(self.page).response["violations"]
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [(each["id"], each["nodes"][0]["html"]) for each in serious]

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def obscured(self):
        """The cards whose number lies under their count, and the headlines that lack their top."""
        return self.page.evaluate(_OBSCURED)

    def table_id(self):
        return re.search(r"/tables/([-0-9a-f]+)/", self.page.url)[1]


_NEXT_CLICK = """(enabled) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const taps = all(enabled).filter((tap) => !tap.textContent.startsWith("Discard"));
  const useful = JSON.parse(document.getElementById("moves")?.dataset.offers ?? "[]")
    .filter((offer) => !offer.taps[0][0].startsWith("Discard")).flatMap((offer) => offer.cards);
  const card = all('[data-card][aria-pressed="false"]:enabled')
    .findLast((each) => useful.includes(each.dataset.card));
  const picked = all('[data-card][aria-pressed="true"]').length;
  return card && !(picked && all("[data-tap]").length) ? card : taps[0];
}"""

_OBSCURED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (part) => part.getBoundingClientRect();
  const numbers = all(".several .value").filter((value) => {
    const [number, count] = [box(value), box(value.nextElementSibling)];
    return count.left < number.right && count.top < number.bottom;
  });
  const lines = all(".lately p").filter((line) => {
    const [text, frame] = [box(line), box(line.parentNode)];
    return text.left < frame.right - 1 && text.top < frame.top - 1;
  });
  return [...numbers, ...lines].map((part) => part.textContent);
}"""


def play_out(*seats, until=None):
    until = until or (lambda: all(seat.over for seat in seats))
    for _ in range(20_000):
        if until():
            return
        if not any([seat.step() for seat in seats]):  # noqa: C419
            seats[0].page.wait_for_timeout(100)
    raise AssertionError("the match went nowhere")
