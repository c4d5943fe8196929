import pytest

from tests.league.web.play.seats import play_out
from tests.league.web.play.test_fair_play import run

pytestmark = pytest.mark.browser


def test_two_colleagues_play_a_rated_game_and_meet_again_at_its_rematch(installation, sit):
    jars = run(
        installation,
        "short = {'options': {'hands': 1}, 'move_seconds': 600}",
        "office = Office(2, pairing='ladder', play='online', **short)",
        "[cookies(office, name) for name in ('Ann', 'Bo')]",
    )
    server = installation.serve()
    ann, bo = (sit(server, jar).visit("/") for jar in jars)
    ann.press("Open a rated table")
    ann.sees("at least two people")
    bo.page.get_by_role("link", name="Join", exact=True).click()
    bo.press("Take a seat")
    ann.press("Deal the cards")
    bo.page.locator("[data-card]").first.wait_for()
    play_out(ann, bo)
    first = ann.table_id()
    with bo.page.expect_navigation():
        ann.press("Rematch")
        bo.page.locator(".remark", has_text="Ann: Rematch?").wait_for()
        bo.press("Rematch")
    ann.page.get_by_role("button", name="Deal the cards").wait_for()
    assert first != ann.table_id() == bo.table_id()

    ann.visit("/").page.get_by_role("heading", name="Your finished matches").wait_for()
    assert (ann.serious_findings(), ann.fits()) == ([], True)
    # House bots earn no points, but their scores are in the same column as everybody's.
    scores = ann.visit("/seasons/spring/").page.locator(".places .muted")
    edges = scores.evaluate_all("all => all.map((score) => score.getBoundingClientRect().right)")
    assert [round(edge) for edge in edges] == [round(edges[0])] * 4
    installation.run("verify")
