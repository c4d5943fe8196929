import pytest

from league.errors import Question, Stale
from league.seasons.domain import commands as c
from tests.league.seasons.domain.story import START, Story, at, kinds, ladder, order, report


def test_on_a_ladder_the_same_report_by_the_opponent_confirms_it():
    season = ladder().given(report("Ann Bo", by="Ann")).later(hours=20)
    assert kinds(season.when(report("Ann Bo", by="Bo"))) == ["ResultConfirmed"]
    assert (season.statuses, season.points["Ann"]) == (["counted"], 100)


def test_at_a_table_the_same_report_confirms_it_too():
    season = Story().given(START, report("Ann Bo Cy Di", by="Ann"))
    # Di's form was open before Ann reported.
    assert kinds(season.when(report("Ann Bo Cy Di", by="Di", seen=0))) == ["ResultConfirmed"]


def test_a_third_player_who_reports_a_confirmed_match_adds_nothing():
    season = ladder().given(*(report("Ann Bo Cy", by=name) for name in ("Ann", "Bo", "Cy")))
    assert season.statuses == ["counted"]


@pytest.mark.parametrize("by", ["Ann", "Bo", None])
def test_a_different_report_is_asked_about(by):
    season = ladder()
    first = season.when(report("Ann Bo", by="Ann")).match
    question = season.refuses(report("Bo Ann", by=by))
    assert (type(question), question.params["match"]) == (Question, str(first))
    assert "Ann has reported 1. Ann  2. Bo" in str(question)


@pytest.mark.parametrize(
    ("by", "events"),
    [
        ("Ann", ["ResultReported"]),
        ("Bo", ["ResultDisputed", "ResultReported"]),
        (None, ["ResultRecorded"]),
    ],
)
def test_this_match_replaces_the_report(by, events):
    season = ladder()
    first = season.when(report("Ann Bo", by="Ann")).match
    assert kinds(season.when(report("Bo Ann", by=by, match=first))) == events
    assert [each.placings for each in season.state.all_results()] == [tuple(order("Bo Ann"))]


def test_two_matches_each_reported_by_both_players_are_two_results():
    season = ladder().given(report("Ann Bo", by="Ann"), report("Bo Ann", by="Ann", another=True))
    season.given(report("Bo Ann", by="Bo"), report("Ann Bo", by="Bo"))
    assert season.statuses == ["counted", "counted"]


def test_a_match_of_another_day_is_another_match_unless_only_its_date_was_mended():
    season = ladder().given(report("Ann Bo", by="Ann")).later(days=1)
    (doubt,) = season.when(report("Ann Bo", by="Ann", played_at=season.now)).doubts
    assert (doubt.code, doubt.params["pending"]) == ("another-match", True)
    assert season.statuses == ["reported", "reported"]


def test_a_rematch_of_a_match_that_counts_is_a_new_match_with_a_doubt():
    season = ladder().given(report("Ann Bo"))
    assert [doubt.code for doubt in season.when(report("Ann Bo")).doubts] == ["another-match"]
    assert not season.when(report("Ann Bo", another=True)).doubts
    assert not season.later(days=1).when(report("Ann Bo")).doubts
    assert season.points["Ann"] == 400


@pytest.mark.parametrize(
    "act",
    [
        lambda match, seen: c.Confirm(match, "Bo", seen),
        lambda match, seen: c.Dispute(match, "No", "Bo", seen),
        lambda match, seen: c.Correct(match, order("Bo Ann"), "Misread", seen=seen),
        lambda match, seen: c.Void(match, "No game", seen),
        lambda match, seen: report("Bo Ann", match=match, seen=seen),
    ],
    ids=["confirm", "dispute", "correct", "void", "report again"],
)
def test_nobody_acts_on_a_report_that_changed_after_they_saw_it(act):
    season = ladder()
    match = season.when(report("Ann/21 Bo/19", by="Ann")).match
    seen = season.state.result(match).revision
    season.given(report("Ann/21 Bo/2", by="Ann", match=match))
    refusal = season.refuses(act(match, seen))
    assert type(refusal) is Stale
    assert "1. Ann (21)  2. Bo (2)" in str(refusal)
    assert season.when(act(match, refusal.params["revision"])).events


def test_a_disputed_match_that_is_reported_again_keeps_its_date_and_scores():
    season = ladder()
    match = season.when(report("Ann/21 Bo/19", by="Ann")).match
    before = season.state.result(match)
    season.later(days=1).given(c.Dispute(match, "No", "Bo"), report("Ann Bo", by="Bo", match=match))
    after = season.state.result(match)
    assert (after.played_at, after.placings) == (before.played_at, before.placings)


def test_a_date_before_the_season_began_is_queried():
    season = Story(rounds=1).given(START)
    (doubt,) = season.when(report("Ann Bo Cy Di", played_at=at("2026-03-01T12:00"))).doubts
    assert (doubt.code, doubt.field) == ("before-season", "played_at")
    assert not ladder().when(report("Ann Bo", played_at=at("2027-03-01T00:00"))).doubts


def test_places_that_contradict_the_scores_count_but_get_a_warning():
    season = ladder()
    (warning,) = season.when(report("Ann/0 Bo/5")).warnings
    assert "Ann (0) is placed ahead of Bo (5)" in warning
    assert not season.when(report("Ann/5 Cy/5")).warnings
    assert season.points["Ann"] == 200


def test_a_reporter_who_has_been_merged_amends_their_report():
    season = ladder("Bobby Bob Cy")
    match = season.when(report("Bobby Cy", by="Bobby")).match
    season.given(c.Merge("Bobby", "Bob"))
    assert season.refuses(c.Confirm(match, "Bob")).code == "own-report"
    assert kinds(season.when(report("Cy Bob", by="Bob", match=match))) == ["ResultReported"]


def test_a_player_who_repeats_the_organisers_result_can_say_that_it_is_another_match():
    season = ladder().given(report("Ann Bo"))
    assert [each.code for each in season.when(report("Ann Bo", by="Ann")).doubts] == [
        "another-match"
    ]
    assert season.statuses == ["counted"]


def test_a_repeat_that_would_land_on_the_next_rounds_table_is_doubted():
    season = Story(rounds=2).given(START, c.OpenRound(), report("Ann Bo Cy Di"))
    assert [each.code for each in season.when(report("Ann Bo Cy Di")).doubts] == ["another-match"]
