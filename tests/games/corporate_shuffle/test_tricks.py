import pytest

from games.corporate_shuffle.events import CardsPlayed, HandEnded, Passed, TrickWon, WentOut
from games.corporate_shuffle.moves import Pass
from tests.games.corporate_shuffle.tables import cards, position, refused


def test_the_leader_plays_any_number_of_cards_of_one_number():
    table = position("8 8 8 9", "3", "4", "5")
    assert [move.cards for move in table.moves(0)] == [("8",), ("8",) * 2, ("8",) * 3, ("9",)]
    assert table.play(0, "8 8").events == [CardsPlayed(0, cards("8 8"), 8, None)]
    assert table.holds(0) == "8 9"


def test_a_leader_cannot_pass():
    table = position("8", "3", "4", "5")
    assert Pass() not in table.moves(0)
    with refused("leader-must-play"):
        table.passes(0)


@pytest.mark.parametrize(
    ("lead", "rule"), [("8 9", "mixed-set"), ("", "empty-set"), ("8 8", "cards-not-held")]
)
def test_a_set_is_cards_of_one_number_from_the_hand(lead, rule):
    with refused(rule):
        position("8 9", "3", "4", "5").play(0, lead)


def test_play_follows_the_ladder_and_wraps_around():
    table = position("8 10", "3 10", "7 10", "6 9").play(0, "8").passes(1, 2)
    assert table.to_act == (3,)
    assert table.play(3, "6").to_act == (0,)


def test_a_seat_waits_for_its_turn():
    table = position("8 10", "3", "4", "5").play(0, "8")
    assert table.moves(2) == []
    with refused("out-of-turn"):
        table.play(2, "4")


def after_three_eights():
    return position("8 8 8 10", "4 4 4 4 7 7 7 8 8 8 9 9 9", "3", "5").play(0, "8 8 8")


def test_an_answer_is_as_many_cards_of_any_lower_number():
    answers = [move.cards for move in after_three_eights().moves(1) if move != Pass()]
    assert answers == [cards("4 4 4"), cards("7 7 7")]


@pytest.mark.parametrize(
    ("answer", "rule"),
    [("4 4", "set-size"), ("4 4 4 4", "set-size"), ("8 8 8", "not-lower"), ("9 9 9", "not-lower")],
)
def test_any_other_answer_is_refused(answer, rule):
    with refused(rule):
        after_three_eights().play(1, answer)


def test_an_answer_must_beat_the_latest_set_not_the_lead():
    with refused("not-lower"):
        position("8 10", "3 10", "7 10", "9").play(0, "8").play(1, "3").play(2, "7")


def test_a_seat_may_pass_although_it_could_play():
    assert after_three_eights().passes(1).events == [Passed(1)]


def test_a_seat_that_passed_may_play_later_in_the_trick():
    table = position("8 10", "3 10", "7 10", "9 6")
    table.play(0, "8").passes(1).play(2, "7").passes(3).passes(0)
    assert table.can_play(1, "3")


def test_the_trick_ends_when_all_the_others_have_passed_since_the_last_play():
    table = position("8 10", "3 10", "7 2 10", "9 6").play(0, "8").passes(1).play(2, "7")
    assert table.passes(3, 0).events == [Passed(0)]
    assert table.passes(1).events == [Passed(1), TrickWon(2)]


def test_the_winner_leads_afresh_and_does_not_top_their_own_set():
    table = position("8 10 10", "3", "4", "5").play(0, "8").passes(1, 2, 3)
    assert table.view().trick == ()
    assert table.can_play(0, "10 10")


def test_a_seat_goes_out_as_it_plays_its_last_card_whoever_wins_the_trick():
    table = position("8", "3 10", "4", "5").play(0, "8")
    assert table.events[1:] == [WentOut(0)]
    assert table.play(1, "3").view().out == (0,)


def test_a_seat_that_is_out_gets_no_turn():
    table = position("8", "7 10", "4 10", "5 10").play(0, "8").play(1, "7").passes(2)
    assert table.passes(3).events == [Passed(3), TrickWon(1)]


def test_if_the_winner_is_out_the_next_seat_with_cards_leads():
    table = position("9 5", "8", "4 10", "7 10").play(0, "9").play(1, "8").passes(2, 3)
    table.play(0, "5").passes(2, 3)
    assert table.events[-1] == TrickWon(0)
    assert table.to_act == (2,)


def test_the_hand_ends_the_moment_one_seat_alone_holds_cards():
    table = position("9 10", "8", "7", "6").play(0, "9").play(1, "8").play(2, "7").play(3, "6")
    assert table.events[1:] == [WentOut(3), HandEnded((1, 2, 3, 0))]
    assert table.to_act == ()


def test_the_order_of_going_out_is_the_next_ladder():
    table = position("9 10", "8", "7", "6").play(0, "9").passes(1).play(2, "7").play(3, "6")
    assert table.passes(0, 1).play(0, "10").ladder == (2, 3, 0, 1)
