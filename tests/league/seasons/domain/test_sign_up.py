import pytest

from league.errors import Forbidden, Refusal
from league.seasons.domain import advice
from league.seasons.domain import commands as c
from league.seasons.domain.facts import Caller, LiveTable
from tests.league.seasons.domain.story import START, Story, at, kinds, report

CLOSING, STARTS = "2027-03-05 12:00", at("2027-03-08T12:00")


def as_player(name, *bots):
    return Caller(organiser=False, player=name, bots=frozenset(bots))


def signing_up(*names, **chosen):
    chosen = {"sign_up_until": CLOSING, "table_size": 2} | chosen
    season = Story("", others="Ann Bo Cy Di Ed Robo", **chosen)
    season.given(c.ChangeSettings({}, STARTS))
    for name in names:
        season.when(c.SignUp(), as_player(name))
    return season


def test_the_plan_is_made_when_sign_up_closes_and_not_at_each_entry():
    season = signing_up("Ann", "Bo", "Cy")
    assert kinds(season.when(c.SignUp(), as_player("Di"))) == ["PlayersEntered"]
    assert kinds(season.when(c.CloseDueSignUp())) == []
    assert kinds(season.later(days=5).when(c.CloseDueSignUp())) == ["SignUpClosed", "RoundsPlanned"]
    assert (len(season.state.rounds), season.state.next_start) == (3, STARTS)


def test_signing_up_or_leaving_twice_does_nothing_more():
    season = signing_up("Ann", "Bo", "Cy", capacity=2)
    for command, name in ((c.SignUp(), "Ann"), (c.SignUp(), "Cy"), (c.CancelSignUp(), "Di")):
        assert kinds(season.when(command, as_player(name))) == []


def test_the_closing_time_holds_even_before_the_scheduler_has_looked():
    season = signing_up("Ann").later(days=4, hours=3)
    assert season.refuses(c.SignUp(), as_player("Bo")).code == "no-sign-up"


@pytest.mark.parametrize(
    "freeing",
    [
        c.CancelSignUp("Ann"),
        c.Withdraw("Ann"),
        c.Erase("Ann"),
        c.Merge("Ann", "Bo"),
        c.ChangeSettings({"capacity": 3}),
    ],
)
def test_whatever_frees_a_place_gives_it_to_the_first_in_line(freeing):
    season = signing_up("Ann", "Bo", "Cy", "Di", capacity=2)
    assert season.state.waiting == ("Cy", "Di")
    assert season.when(freeing).sequel == ["Entered from the waiting list: Cy."]
    assert (season.state.field[-1], season.state.waiting) == ("Cy", ("Di",))


def test_the_waiting_list_moves_up_after_the_close_but_not_once_play_has_begun():
    season = signing_up("Ann", "Bo", "Cy", "Di", capacity=2).later(days=5)
    season.given(c.CloseDueSignUp(), c.Withdraw("Ann"))
    assert sorted(season.state.round(1).tables[0]) == ["Bo", "Cy"]
    season.given(START, c.Withdraw("Bo"))
    assert season.state.field == ["Cy"]


def test_somebody_who_waits_and_is_erased_or_merged_holds_no_second_place():
    season = signing_up("Ann", "Bo", "Cy", "Di", "Ed", capacity=2)
    assert season.given(c.Erase("Cy"), c.Merge("Di", "Ann")).state.waiting == ("Ed",)


def test_an_organiser_can_enter_somebody_beyond_the_capacity():
    season = signing_up("Ann", "Bo", "Cy", capacity=2)
    assert season.when(c.Enter([season.people["Cy"]])).warnings == [
        "That is beyond the capacity of 2."
    ]
    assert season.state.waiting == ()


def test_a_field_that_is_too_small_is_reported_and_can_be_given_more_time():
    season = signing_up("Ann", "Bo", game="corporate-shuffle", table_size=4).later(days=5)
    (warning,) = season.when(c.CloseDueSignUp()).warnings
    assert "closed with 2 players, and a table needs 4" in warning
    assert (season.state.status, advice.on_sign_up(season.state)) == ("draft", [warning])
    season.given(c.ChangeSettings({"sign_up_until": "2027-03-07"}, STARTS))
    assert (season.state.signing_up, season.state.rounds) == (True, ())
    assert advice.on_sign_up(season.state) == []


def test_starting_the_season_closes_sign_up_and_so_does_a_closing_time_of_now():
    assert signing_up("Ann", "Bo").given(START).state.is_open(1)
    season = signing_up("Ann", "Bo").given(c.ChangeSettings({"sign_up_until": "now"}))
    assert (season.state.signing_up, season.state.next_start) == (False, STARTS)


def test_with_only_a_capacity_sign_up_lasts_until_the_start():
    assert signing_up(sign_up_until=None, capacity=8).state.sign_up_closes == STARTS


def test_a_stale_leave_button_withdraws_nobody_from_a_season_that_has_begun():
    season = signing_up("Ann", "Bo").given(START)
    assert season.refuses(c.CancelSignUp(), as_player("Ann")).code == "started"


def test_a_member_speaks_for_their_own_bot_and_for_nobody_else():
    season, ann = signing_up(game="corporate-shuffle", table_size=4), as_player("Ann", "Robo")
    season.when(c.SignUp("Robo"), ann)
    assert season.state.field == ["Robo"]
    for command in (c.SignUp("Bo"), c.CancelSignUp("Bo"), c.Withdraw("Bo")):
        assert isinstance(season.refuses(command, ann), Forbidden)
    assert signing_up().refuses(c.SignUp("Robo"), ann).code == "bot-cannot-play"


def test_a_player_gives_their_own_notice_but_not_after_the_deadline():
    season = Story(table_size=2).given(START)
    season.when(c.SitOut("Ann", 3), as_player("Ann"))
    season.when(c.Withdraw("Bo"), as_player("Bo"))
    assert season.later(days=8).refuses(c.SitOut("Cy", 1), as_player("Cy")).code == "too-late"
    assert kinds(season.when(c.SitOut("Cy", 1))) == ["AbsenceNoted"]


def test_nobody_escapes_an_online_match_that_they_have_begun_by_giving_notice():
    season = Story(game="corporate-shuffle").given(START)
    season.live = {season.table(1).id: LiveTable(True, frozenset({"Ann"}))}
    assert season.refuses(c.SitOut("Ann", 1), as_player("Ann")).code == "too-late"
    assert kinds(season.when(c.SitOut("Bo", 1), as_player("Bo"))) == ["AbsenceNoted"]


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"sign_up_until": "2027-02-01"}, "closed already"),
        ({"sign_up_until": "soon"}, "not a date or time"),
        ({"sign_up_until": "2027-03-09"}, "after round 1 opens"),
        ({"capacity": 1}, "from 2 to 2,000"),
        ({"pairing": "ladder"}, "joins a ladder by reporting"),
        ({"side_size": 2}, "enters each side"),
    ],
)
def test_impossible_choices_are_refused_with_the_cause(chosen, cause):
    with pytest.raises(Refusal, match=cause):
        signing_up(**chosen)


def test_a_repeating_season_cancels_a_table_nobody_reported_but_waits_for_a_dispute():
    season = Story(table_size=2, rounds=1, repeat=True).given(START)
    one, other = season.table(1).players
    season.given(report(f"{one} {other}", by=one), c.Dispute(season.table(1).id, "No", by=other))
    assert kinds(season.later(days=13).when(c.MoveOn())) == []
    assert kinds(season.later(days=1).when(c.MoveOn())) == ["ResultVoided"]
    assert kinds(season.later(days=99).when(c.MoveOn())) == []
    season.given(c.Confirm(season.table(1).id), c.MoveOn())
    assert season.state.champions == (one,)


def test_a_repeating_cup_sends_the_better_seed_on_from_a_table_nobody_reported():
    season = Story(pairing="knockout", repeat=True).given(START, report("Cy Bo"))
    season.later(days=14).given(c.MoveOn(), c.MoveOn())
    assert season.state.round(2).tables == (("Ann", "Cy"),)
