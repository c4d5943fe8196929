import pytest

from games.corporate_shuffle.events import (
    CardsPlayed,
    HandEnded,
    Passed,
    RatbertTaken,
    TrickWon,
    WentOut,
)
from games.corporate_shuffle.moves import Pass, Play
from tests.games.corporate_shuffle.tables import cards, position, refused


def leading(held):
    return position(held, "3 10", "4 10", "5 10")


class TestWilds:
    def test_a_wild_takes_the_value_of_its_set(self):
        table = leading("wild wild 8 9").play(0, "wild 8 wild")
        assert table.events == [CardsPlayed(0, cards("8 wild wild"), 8, None)]

    def test_a_wild_makes_up_the_size_of_an_answer(self):
        assert position("9 9 10", "1 wild", "3", "4").play(0, "9 9").can_play(1, "1 wild")

    def test_a_declared_value_must_agree_with_the_other_cards(self):
        assert leading("wild 8 9").play(0, "8 wild", 8).events[0].value == 8
        with refused("wrong-value"):
            leading("wild 8 9").play(0, "8 wild", 2)

    @pytest.mark.parametrize("wilds", ["wild", "wild wild"])
    def test_alone_or_as_a_pair_wilds_are_declared_from_one_to_ten(self, wilds):
        table = leading("wild wild 9")
        assert [m.value for m in table.moves(0) if m.cards == cards(wilds)] == list(range(1, 11))
        assert table.play(0, wilds, 7).events[0].value == 7

    @pytest.mark.parametrize("value", [None, 0, 11, -1])
    def test_no_other_value_will_do(self, value):
        with refused("wild-value"):
            leading("wild 9").play(0, "wild", value)

    def test_a_wild_is_beaten_like_the_number_declared(self):
        assert leading("wild 9").play(0, "wild", 4).can_play(1, "3")
        assert not leading("wild 9").play(0, "wild", 3).can_play(1, "3")

    def test_a_wild_cannot_beat_a_one(self):
        assert position("1 9", "wild", "3", "4").play(0, "1").moves(1) == [Pass()]

    @pytest.mark.parametrize("special", ["ratbert", "ruler"])
    def test_a_wild_never_joins_ratbert_or_the_ruler(self, special):
        with refused(f"{special}-alone"):
            leading(f"wild {special}").play(0, f"{special} wild")


class TestTheWedgie:
    @pytest.mark.parametrize("played", ["wedgie", "6 wedgie", "wedgie wild", "6 wedgie wild"])
    def test_it_is_a_six_in_any_set_of_sixes(self, played):
        table = leading("6 wedgie wild 9").play(0, played, target=2)
        assert table.events == [CardsPlayed(0, cards(played), 6, 2)]

    def test_it_is_not_wild(self):
        with refused("mixed-set"):
            leading("7 wedgie").play(0, "7 wedgie", target=2)

    def test_it_does_not_beat_a_six(self):
        assert position("6 9", "wedgie", "3", "4").play(0, "6").moves(1) == [Pass()]

    @pytest.mark.parametrize("target", [None, 1, 0, -1, 4])
    def test_it_must_name_another_seat_that_holds_cards(self, target):
        table = position("9", "wedgie 10", "3", "4").play(0, "9")
        assert table.moves(1)[1:] == [Play(("wedgie",), 6, 2), Play(("wedgie",), 6, 3)]
        with refused("wedgie-target"):
            table.play(1, "wedgie", target=target)

    def test_no_other_set_names_a_target(self):
        with refused("target-needs-wedgie"):
            leading("6 wedgie").play(0, "6", target=2)

    def test_the_target_gets_no_turn_for_the_rest_of_the_trick(self):
        table = leading("wedgie 9").play(0, "wedgie", target=1)
        assert table.to_act == (2,)
        table.play(2, "4").passes(3, 0)
        assert table.events == [Passed(0), TrickWon(2)]

    def test_the_target_plays_again_in_the_next_trick(self):
        table = leading("wedgie 9 10").play(0, "wedgie", target=1).passes(2, 3)
        assert table.play(0, "9").can_play(1, "3")

    def test_it_may_be_a_last_card_and_its_target_may_inherit_the_lead(self):
        table = leading("wedgie").play(0, "wedgie", target=1)
        assert table.events[1:] == [WentOut(0)]
        assert table.passes(2, 3).to_act == (1,)

    def test_it_wins_the_trick_at_once_if_nobody_else_can_answer(self):
        table = position("9", "8", "wedgie 10", "3").play(0, "9").play(1, "8")
        assert table.play(2, "wedgie", target=3).events[1:] == [TrickWon(2)]
        assert table.to_act == (2,)

    def test_it_names_a_target_even_as_it_ends_the_hand(self):
        table = position("9", "8", "wedgie", "3").play(0, "9").play(1, "8")
        with refused("wedgie-target"):
            table.play(2, "wedgie")
        assert table.play(2, "wedgie", target=3).events[-1] == HandEnded((0, 1, 2, 3))


class TestRatbert:
    def test_it_is_led_as_an_eleven_which_a_ten_beats(self):
        table = leading("ratbert 9").play(0, "ratbert")
        assert table.events == [CardsPlayed(0, ("ratbert",), 11, None)]
        assert table.can_play(1, "10")

    def test_it_is_led_alone(self):
        with refused("ratbert-alone"):
            leading("ratbert 10").play(0, "10 ratbert")

    def test_it_is_never_an_answer(self):
        with refused("ratbert-leads"):
            position("10 9", "ratbert", "3", "4").play(0, "10").play(1, "ratbert")

    def test_whoever_wins_its_trick_takes_it_and_may_lead_it_again(self):
        table = leading("ratbert 9").play(0, "ratbert").play(1, "10").play(2, "4").passes(3, 0, 1)
        assert table.events[1:] == [TrickWon(2), RatbertTaken(2)]
        assert table.holds(2) == "10 ratbert"
        assert table.can_play(2, "ratbert")

    def test_it_comes_back_to_a_leader_who_wins_with_another_card(self):
        table = leading("ratbert 1 9").play(0, "ratbert").play(1, "10").passes(2, 3)
        assert table.play(0, "1").passes(1, 2, 3).holds(0) == "9 ratbert"

    def test_it_is_gone_if_nothing_else_was_played(self):
        table = leading("ratbert 9").play(0, "ratbert").passes(1, 2, 3)
        assert (table.events[-1], table.holds(0)) == (TrickWon(0), "9")

    def test_it_is_gone_if_the_winner_is_out(self):
        table = position("ratbert 9", "3", "4", "5").play(0, "ratbert").play(1, "3").passes(2, 3, 0)
        assert table.events[-1] == TrickWon(1)
        assert table.view().hand_sizes == (1, 0, 1, 1)

    def test_it_may_be_a_last_card(self):
        assert leading("ratbert").play(0, "ratbert").events[1:] == [WentOut(0)]

    def test_a_wedgie_that_wins_at_once_takes_it_too(self):
        table = position("ratbert", "9", "wedgie 10", "3").play(0, "ratbert").play(1, "9")
        assert table.play(2, "wedgie", target=3).events[1:] == [TrickWon(2), RatbertTaken(2)]


class TestTheWorldRuler:
    def test_it_may_be_led_and_nothing_beats_it(self):
        table = position("ruler 9", "wild 1", "3", "4").play(0, "ruler")
        assert table.events == [CardsPlayed(0, ("ruler",), 0, None)]
        assert table.moves(1) == [Pass()]

    @pytest.mark.parametrize("lead", ["1", "2 2", "10 10 10 10 10"])
    def test_it_beats_a_set_of_any_size(self, lead):
        table = position(f"{lead} 9", "ruler 9", "3", "4").play(0, lead)
        assert table.can_play(1, "ruler")
        assert table.play(1, "ruler").passes(2, 3, 0).events[-1] == TrickWon(1)

    def test_it_is_played_alone(self):
        with refused("ruler-alone"):
            position("9 9 10", "ruler 1", "3", "4").play(0, "9 9").play(1, "ruler 1")
