import html
import json
import re
import signal
import urllib.request
from contextlib import ExitStack
from pathlib import Path

import pytest

from games.pass_the_buck.cards import TITLES
from tests.installation import wait_until
from tests.league.web.play.seats import ENABLED, play_out, season_table

pytestmark = pytest.mark.browser


_OVERHEAR = """
window.SharedWorker = class extends SharedWorker {
  constructor(...given) {
    super(...given);
    this.port.addEventListener("message", ({ data }) => data.parts && overheard(data));
  }
};
"""


def record(seat):
    """All that reaches the browser about the table: pages, answers and the stream's frames."""
    drawings = []

    def frame(sent):
        if sent["status"] == "playing":
            rest = json.dumps(sent | {"parts": None}, ensure_ascii=False)
            drawings.append(
                (sent["version"], html.unescape("\n".join([rest, *sent["parts"].values()])))
            )

    def keep(route):
        response = route.fetch(max_retries=2)  # The server may just have closed an idle connection.
        if (body := response.text()).startswith("{"):
            frame(json.loads(body))
        elif 'data-status="playing"' in body:
            drawings.append((int(re.search(r'data-version="(\d+)"', body)[1]), html.unescape(body)))
        route.fulfill(response=response)

    seat.page.expose_function("overheard", frame)
    seat.page.add_init_script(_OVERHEAR)
    seat.page.route(re.compile(r"/tables/[^/]+/(live/|move/|check-in/)?$"), keep)
    return drawings


def truth(installation, table, name, expression):
    """For each version of the table, a fact about its `match` and the person's `seat`."""
    return json.loads(
        installation.python(
            "import json, uuid\n"
            "from league.tables.queries import loading, visibility\n"
            f"table = loading.load(uuid.UUID({table!r}))\n"
            f"seat = visibility.seat_names(table).index({name!r})\n"
            f"fact = lambda match, seat=seat: {expression}\n"
            "steps = loading.history(table.id, table.version)\n"
            "print(json.dumps({then.version: fact(then.match) for _, then in steps}))"
        )
    )


def test_two_people_finish_corporate_shuffle_through_a_reload_and_a_restart(installation, sit):
    table, cookies = season_table(installation, options={"hands": 1}, move_seconds=600)
    server = installation.serve()
    ann = sit(server, cookies["Ann"], timezone_id="Asia/Kolkata")
    bo = sit(server, cookies["Bo"], color_scheme="dark")
    ann.visit("/").page.locator("time", has_text="IST").first.wait_for()
    (sitting,) = set(ann.page.locator("time").all_inner_texts())
    ann.page.locator("#agenda").get_by_role("link", name="Go to the table").click()
    bo.visit(f"/tables/{table}/")
    assert (ann.serious_findings(), ann.fits()) == ([], True)
    assert ann.obscured() + bo.obscured() == []
    ann.press("Check in")
    ann.sees("Ann checks in.")
    assert ann.page.locator(".lobby h2").inner_text() == sitting
    bo.sees("Ann checks in.")
    assert "Ann checks in." in bo.page.locator("#announcer").inner_text()
    bo.press("Check in")
    ann.page.locator(".prompt .clock").wait_for()
    assert ann.page.title().startswith("● Your turn")

    ann.page.get_by_role("button", name="Ready").dblclick()
    ann.sees("Waiting for Bo")
    assert not ann.page.title().startswith("●")
    play_out(ann, bo, until=lambda: ann.version > 30)
    assert (bo.serious_findings(), bo.fits()) == ([], True)

    installation.stop(server, signal.SIGKILL)
    ann.page.locator("#offline").wait_for()
    bo.page.locator("#offline").wait_for()
    installation.serve(port=server.port)
    for seat in (ann, bo):
        seat.page.locator("#offline").wait_for(state="hidden")
    held = bo.cards
    seen = record(bo)
    bo.page.reload()
    assert bo.cards == held

    play_out(ann, bo)
    assert sum(row["played"] for row in installation.json("standings", "spring")) == 4
    own = truth(installation, table, "Bo", "match.cards[seat]")
    docks = [(version, body) for version, body in seen if "data-offers" in body]
    assert len(docks) > 10
    for version, body in docks:
        offers = json.loads(re.search(r'data-offers="(\[.*\])"', body)[1])
        offered = [card for offer in offers for card in offer["move"].get("cards", ())]
        assert set(re.findall(r'data-card="(.*?)"', body) + offered) == set(own[str(version)])
    for _, body in seen:
        assert not re.search(r"(Ann|Cy|Di) holds", body)


def test_two_people_finish_pass_the_buck_unseen_and_one_then_practises(installation, sit):
    options = {"top_level": 3}
    table, cookies = season_table(
        installation, game="pass-the-buck", options=options, move_seconds=600
    )
    server = installation.serve()
    ann, bo = sit(server, cookies["Ann"]), sit(server, cookies["Bo"])
    seen = record(bo)
    for seat in (ann, bo):
        seat.visit(f"/tables/{table}/").press("Check in")
    bo.sees("The clock starts.")
    assert (bo.serious_findings(), bo.fits()) == ([], True)
    play_out(ann, bo)
    assert ann.serious_findings() == []

    known = truth(installation, table, "Bo", "match.players[seat].tasks + match.discards")
    assert len(seen) > 2
    for version, body in seen:
        ever = {task for then in range(1, version + 1) for task in known[str(then)]}
        shown = {task for task, title in TITLES.items() if "/" in task and title in body}
        named = set(re.findall(r'"(?:held-)?([a-z+-]+/\d)"', body))
        assert shown | named <= ever

    ann.page.get_by_role("link", name="Replay", exact=True).click()
    assert ann.page.locator("#fork-seat option:checked").inner_text() == "Ann"
    ann.press("Take it from here")
    ann.sees("Practice, unrated")
    assert ann.table_id() != table
    ann.move()
    assert bo.page.goto(ann.page.url).status == 404
    installation.run("verify")


def test_a_stand_in_moves_for_somebody_whose_time_runs_out_until_they_return(installation, sit):
    table, cookies = season_table(installation, people=1, move_seconds=2)
    installation.env["CORNER_OFFICE_BOT_PACE"] = "0.3"
    ann = sit(installation.serve(), cookies["Ann"]).visit(f"/tables/{table}/")
    ann.press("Check in")
    ann.sees("Ann is out of time, so a stand-in moves.")
    ann.sees("A stand-in has your seat.")
    ann.press("I’m back")
    ann.sees("Ann is back at their desk.")


def test_a_guest_plays_at_one_click_and_a_player_by_keyboard_alone(installation, sit):
    table, cookies = season_table(
        installation, people=1, game="pass-the-buck", public=True, move_seconds=600
    )
    server = installation.serve()
    guest = sit(server).visit("/")
    guest.press("Pass the Buck")
    guest.sees("Induction")

    ann = sit(server, cookies["Ann"]).visit(f"/tables/{table}/")
    page = ann.page
    page.locator(".dock.yours").wait_for()
    while not page.locator("[data-card]:enabled").count():
        ann.move()
        page.locator(".dock.yours").wait_for()

    def tab_to(selector):
        page.locator(selector).first.wait_for()
        for _ in range(40):
            if page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"The keyboard cannot reach {selector}.")

    tab_to("[data-card]:enabled")
    assert page.locator('[data-card][aria-pressed="true"]').count() == 1
    page.keyboard.press("Escape")
    tab_to("[data-card]:enabled")
    tab_to(f'{ENABLED}[data-tap^="Discard"]')
    ann.sees("Ann discards")


def test_streams_hold_no_thread_hear_other_processes_and_let_the_server_stop(installation):
    table, _ = season_table(installation, public=True)
    server = installation.serve()

    def held(kind):
        return list(Path(f"/proc/{server.pid}/{kind}").iterdir())

    def connections():
        return sum(file.resolve().suffix == ".sqlite3" for file in held("fd"))

    def version(stream):
        return next(int(line[5:]) for line in stream if line.startswith(b"data:"))

    threads, files = len(held("task")), connections()
    with ExitStack() as stack:
        address = f"{server.url}/tables/{table}/stream/"
        streams = [
            stack.enter_context(urllib.request.urlopen(address, timeout=60)) for _ in range(30)
        ]
        before = max(map(version, streams))
        wait_until(lambda: len(held("task")) < threads + 10 and connections() < files + 10)
        installation.python(
            "import uuid\n"
            "from league.members.models import Player\n"
            "from league.tables import sittings\n"
            f"sittings.check_in(uuid.UUID({table!r}), [str(Player.objects.get(name='Ann').id)])"
        )
        for stream in streams:
            wait_until(lambda stream=stream: version(stream) > before)
        installation.stop(server)
        for stream in streams:
            stream.read()  # It raises unless the stream was ended properly.
    assert "Traceback" not in server.log.read_text()
    assert "Cancel" not in server.log.read_text()
