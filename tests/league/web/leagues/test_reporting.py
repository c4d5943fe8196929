import re

import pytest
from django.urls import reverse

from league.members.models import Account, Role
from league.seasons.domain import commands as c
from league.seasons.models import Result
from league.seasons.queries.results import result_rows
from tests.league.web.leagues.showroom import signed_in
from tests.office import Office

pytestmark = pytest.mark.usefixtures("db", "time")

REPORT = "/seasons/spring/report/"


@pytest.fixture
def office():
    return Office(4, play="in-person", rounds=1).start()


def fields(office, *hands, names="Ann Bo Cy Di"):
    """Each hand gives the marks of the names in turn, with _ for none."""
    return {
        f"{number}-{office.player(name).id}": mark.strip("_")
        for number, hand in enumerate(hands, start=1)
        for name, mark in zip(names.split(), hand.split(), strict=True)
    }


def send(office, client, *hands, **more):
    address = f"{REPORT}?table={office.state.fixture(1, 1).id}"
    return client.post(address, fields(office, *hands) | more, follow=True)


def recorded(office):
    return [(each.status, each.order) for each in result_rows(office.state)]


def test_a_players_report_counts_once_another_player_confirms_it_from_home(office):
    ann, bo = signed_in(office.account("Ann")), signed_in(office.account("Bo"))
    page = send(office, ann, "1 2 2 forfeit")
    assert "played in person, so it has a result but no replay" in page.text
    assert set(office.points().values()) == {0}
    confirm = reverse("confirm", args=[Result.objects.get().id])
    assert confirm not in page.text + ann.get("/").text
    assert "somebody else must confirm" in ann.post(confirm, follow=True).text
    assert confirm in bo.get("/").text
    assert bo.get(confirm).status_code == 405
    bo.post(confirm)
    assert office.points() == {"Ann": 100, "Bo": 50, "Cy": 50, "Di": 0}
    assert office.standings()["Di"].forfeits == 1
    assert confirm not in bo.get("/").text


def test_nobody_confirms_a_result_that_changed_after_they_read_it(office):
    ann, bo = signed_in(office.account("Ann")), signed_in(office.account("Bo"))
    seen = send(office, ann, "2 1 3 4").context["result"]
    send(office, ann, "1 2 3 4")
    page = bo.post(reverse("confirm", args=[seen.id]), {"seen": seen.order}, follow=True)
    assert "has changed since you saw it" in page.text
    assert Result.objects.get().status == "reported"


def test_a_dispute_needs_a_reason_and_lets_the_table_report_again(office):
    ann, bo = signed_in(office.account("Ann")), signed_in(office.account("Bo"))
    send(office, ann, "1 2 3 4")
    dispute = reverse("dispute", args=[Result.objects.get().id])
    assert "Give a reason" in bo.post(dispute, {"reason": " "}, follow=True).text
    page = bo.post(dispute, {"reason": "I won"}, follow=True)
    assert "<q>I won</q>" in page.text
    assert "Report it again" in page.text
    send(office, bo, "2 1 3 4")
    assert recorded(office) == [("reported", "1. Bo  2. Ann  3. Cy  4. Di")]


def test_an_organisers_word_counts_at_once_with_its_scores_and_time(office):
    boss = signed_in(office.account("Boss", Role.ORGANISER))
    more = {f"score-{office.player('Di').id}": "2.5", "played_at": "2027-02-26T12:30"}
    assert "before the season began" in send(office, boss, "4 3 2 1", **more).text
    assert not recorded(office)
    send(office, boss, "4 3 2 1", accept="before-season", **more)
    (result,) = result_rows(office.state)
    assert (result.status, result.played_at) == ("counted", "2027-02-26T12:30:00+00:00")
    assert (result.places[0].player, result.places[0].score) == ("Di", "5/2")


def test_a_match_can_be_reported_hand_by_hand(office):
    ann = signed_in(office.account("Ann"))
    form = send(office, ann, "1 2 3 4", add_hand="1").context["form"]
    assert [sorted(seat.field.value() for seat in order) for order in form.orders()] == [
        ["1", "2", "3", "4"],
        ["", "", "", ""],
    ]
    assert not recorded(office)
    send(office, ann, "1 2 3 4", "3 1 2 out", "3 1 2 4", "_ _ _ _")
    assert recorded(office) == [("reported", "1. Bo  2. Cy  3. Ann  4. Di")]


@pytest.mark.parametrize(
    ("hands", "more", "cause"),
    [
        (["1 2 _ _"], {}, "Give a place to"),
        (["1 2 3 9"], {}, "Choose each place from its list"),
        (["1 2 3 4", "1 _ 2 3"], {}, "Give a place in hand 2 to Bo"),
        (["1 2 3 out", "1 2 3 out"], {}, "Give a place to Di"),
        (["1 2 3 4"], {"played_at": "2027-03-02T09:00"}, "is in the future"),
        (["1 2 3 4"], {"played_at": "lunch"}, "is not a date"),
    ],
)
def test_a_bad_report_names_its_fault_and_keeps_what_was_chosen(office, hands, more, cause):
    response = send(office, signed_in(office.account("Ann")), *hands, **more)
    assert (response.status_code, recorded(office)) == (400, [])
    assert cause in response.text
    assert '<option value="1" selected>' in response.text


def test_only_a_tables_own_players_report_confirm_or_dispute_it():
    office = Office(8, play="in-person", rounds=1, public=True).start()
    seated, (elsewhere, *_) = office.tables(1)
    match = office.report(" ".join(seated), by=seated[0]).id
    bystander = signed_in(office.account(elsewhere))
    viewer = signed_in(office.account(seated[1], Role.VIEWER))
    for client in (bystander, viewer, signed_in(Account.objects.create_user("outsider"))):
        assert client.post(f"{REPORT}?table={match}").status_code == 403
        client.post(reverse("confirm", args=[match]))
        client.post(reverse("dispute", args=[match]), {"reason": "Spite"})
    assert Result.objects.get().status == "reported"


def test_a_substitute_reports_in_their_own_name_and_an_excused_player_is_marked_already(office):
    Office(["Sub", "Spare"], slug="bench")
    office.do(c.SendSubstitute(office.id("Ann"), 1, office.person("Sub")))
    office.do(c.SitOut(office.id("Di"), 1))
    sub = signed_in(office.account("Sub"))
    (order,) = sub.get(REPORT, follow=True).context["form"].orders()
    marks = {seat.name: seat.field.value() for seat in order}
    assert marks == {"Sub": "", "Bo": "", "Cy": "", "Di": "excused"}
    send(office, sub, "1 2 3 excused")
    assert recorded(office) == [("reported", "1. Ann (played by Sub)  2. Bo  3. Cy  excused: Di")]


def test_a_ladder_form_sent_twice_reports_once_but_an_equal_rematch_counts():
    office = Office(3, game="results-only", pairing="ladder")
    ann = signed_in(office.account("Ann"))
    assert "You have ticked 1" in ann.get(f"{REPORT}?next=1").text
    address = f"{REPORT}?next=1&player={office.player('Bo').id}"
    for nonce in ("first", "first", "second"):
        ann.post(address, fields(office, "2 1", names="Ann Bo") | {"nonce": nonce})
    assert len(recorded(office)) == 1
    ann.post(address, fields(office, "2 1", names="Ann Bo") | {"accept": "another-match"})
    assert recorded(office) == [("reported", "1. Bo  2. Ann")] * 2


def test_a_disputed_ladder_match_is_reported_again_by_its_players_only():
    office = Office(game="results-only", pairing="ladder")
    ann, bo, cy = (signed_in(office.account(name)) for name in ("Ann", "Bo", "Cy"))
    result = office.report("Ann Bo", by="Ann")
    match, again = reverse("match", args=[result.id]), f"{REPORT}?table={result.id}"
    bo.post(reverse("dispute", args=[result.id]), {"reason": "I won"})
    assert [again in each.get(match).text for each in (ann, bo, cy)] == [True, True, False]
    assert cy.get(again).status_code == 403
    bo.post(again, fields(office, "2 1", names="Ann Bo"))
    ann.post(reverse("confirm", args=[result.id]))
    assert (office.season.results.count(), office.points()["Bo"]) == (1, 100)
    assert again not in bo.get(match).text


def test_a_big_ladder_offers_its_regulars_and_finds_the_rest():
    office = Office([f"P{n:03}" for n in range(100)], game="results-only", pairing="ladder")
    office.report("P099 P098")
    client = signed_in(office.account("P000"))
    offered = [name for _, name in client.get(REPORT).context["offered"]]
    assert (len(offered), offered[-1]) == (30, "P099")
    assert [name for _, name in client.get(f"{REPORT}?find=077").context["offered"]] == ["P077"]


def test_an_online_season_says_why_it_takes_no_report():
    response = signed_in(Office(4).start().account("Ann")).get(REPORT)
    assert response.status_code == 400
    assert "played online" in response.text


def test_a_match_played_in_person_says_that_it_has_no_replay(office):
    match = office.report("Ann Bo Cy Di").id
    response = signed_in(office.account("Ann")).get(reverse("replay", args=[match, 1]))
    assert response.status_code == 404
    assert "has a result but no replay" in response.text


def ladder_report(office, client, places, **more):
    address = f"{REPORT}?next=1&player={office.id('Ann')}&player={office.id('Bo')}"
    return client.post(address, fields(office, places, names="Ann Bo") | more)


def test_both_players_report_their_ladder_match_and_it_counts_once():
    office = Office(3, game="results-only", pairing="ladder")
    for name in ("Ann", "Bo"):
        ladder_report(office, signed_in(office.account(name)), "1 2", nonce=name)
    assert recorded(office) == [("counted", "1. Ann  2. Bo")]


def test_a_reporter_who_goes_back_and_mends_it_is_asked_which_match_it_is():
    office = Office(3, game="results-only", pairing="ladder")
    ann = signed_in(office.account("Ann"))
    ladder_report(office, ann, "1 2", nonce="n")
    asked = ladder_report(office, ann, "2 1", nonce="n")
    assert "Is this another match, or that one?" in asked.text
    answer = re.search(r'name="replace" value="(.*?)"', asked.text)[1]
    ladder_report(office, ann, "2 1", replace=answer)
    assert recorded(office) == [("reported", "1. Bo  2. Ann")]


@pytest.mark.parametrize("action", ["confirm", "dispute"])
def test_an_open_page_does_not_act_on_a_report_whose_scores_have_changed(office, action):
    ann, bo = signed_in(office.account("Ann")), signed_in(office.account("Bo"))
    send(office, ann, "1 2 3 4")
    (match,) = office.state.results
    page = bo.get(reverse("match", args=[match])).text
    seen = re.search(rf'/{action}/">.*?name="seen" value="(\d+)"', page, re.DOTALL)[1]
    send(office, ann, "1 2 3 4", **{f"score-{office.id('Ann')}": "99"})
    answer = bo.post(reverse(action, args=[match]), {"seen": seen, "reason": "No"}, follow=True)
    assert "has changed since you saw it" in answer.text
    assert "1. Ann (99)" in answer.text
    assert office.state.result(match).status == "reported"


def test_a_disputed_result_waits_on_its_players_home_pages_with_its_form_filled_in(office, time):
    ann, bo = signed_in(office.account("Ann")), signed_in(office.account("Bo"))
    scores = {f"score-{office.id(name)}": score for name, score in (("Ann", "9"), ("Bo", "2.5"))}
    send(office, ann, "1 2 3 DSQ", **scores)
    (match,) = office.state.results
    time.advance(days=1)
    bo.post(reverse("dispute", args=[match]), {"reason": "I came first"})
    for client in (ann, bo):
        assert f'href="{REPORT}?table={match}">Report it again' in client.get("/").text
    form = bo.get(f"{REPORT}?table={match}").context["form"]
    shown = {field.name: field.value() for field in form}
    assert shown.items() >= {**scores, "played_at": "2027-03-01T09:00"}.items()
    assert shown[f"1-{office.id('Di')}"] == "DSQ"


def test_a_match_is_reported_by_its_scores_alone(office):
    scores = {f"score-{office.id(name)}": n for n, name in enumerate(["Ann", "Bo", "Cy", "Di"])}
    send(office, signed_in(office.account("Ann")), "_ _ _ _", **scores)
    assert recorded(office) == [("reported", "1. Di  2. Cy  3. Bo  4. Ann")]
