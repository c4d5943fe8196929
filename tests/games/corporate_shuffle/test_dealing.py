from collections import Counter

import pytest

from games.corporate_shuffle import GAME
from games.corporate_shuffle.cards import DECK
from games.corporate_shuffle.events import LadderDrawn
from games.errors import GameError
from games.playout import hand_chance
from tests.games.corporate_shuffle.tables import Stacked, Table, cards


def test_the_deck_has_n_copies_of_each_number_two_wilds_and_three_specials():
    numbers = {str(number): number for number in range(1, 11)}
    assert Counter(DECK) == {**numbers, "wild": 2, "wedgie": 1, "ratbert": 1, "ruler": 1}


def test_the_unshuffled_deck_keeps_the_order_that_recorded_deals_depend_on():
    numbers = [str(number) for number in range(1, 11) for _ in range(number)]
    assert list(DECK) == [*numbers, "wild", "wild", "wedgie", "ratbert", "ruler"]


@pytest.mark.parametrize("seats", [0, 3, 9])
def test_the_game_is_for_four_to_eight(seats):
    with pytest.raises(GameError, match="4 to 8"):
        Table(seats)


def test_nobody_can_act_before_the_deal():
    assert Table().to_act == ()


def test_the_lowest_draw_is_big_boss_and_the_highest_junior_intern():
    table = Table().deal(Stacked("7 2 10 5"))
    assert table.events[0] == LadderDrawn((("7",), ("2",), ("10",), ("5",)), (1, 3, 0, 2))
    assert table.ladder == (1, 3, 0, 2)


def test_specials_are_drawn_at_their_numbers():
    assert Table(5).deal(Stacked("ratbert 10 wedgie 1 ruler")).ladder == (4, 3, 2, 1, 0)


def test_a_wild_is_drawn_again():
    drawn = Table().deal(Stacked("wild wild 9 2 3 4")).events[0]
    assert drawn.draws[0] == cards("wild wild 9")
    assert drawn.ladder == (1, 2, 3, 0)


def test_tied_seats_draw_again_only_to_order_themselves():
    drawn = Table().deal(Stacked("5 3 5 9  10 1")).events[0]
    assert drawn.draws == (cards("5 10"), cards("3"), cards("5 1"), cards("9"))
    assert drawn.ladder == (1, 2, 0, 3)


def test_the_wedgie_ties_with_a_six_and_a_tie_may_repeat():
    assert Table().deal(Stacked("6 wedgie 1 2  8 8  wild 7 4")).ladder == (2, 3, 1, 0)


def test_ties_that_use_up_the_deck_go_on_with_a_fresh_shuffle():
    class Short:
        piles = iter([["1", "2", "9", "9"], ["8", "7"], DECK])

        def shuffled(self, label, items):
            return list(next(self.piles))

    assert Table().deal(Short()).ladder == (0, 1, 3, 2)


def test_cards_are_dealt_one_at_a_time_from_the_big_boss():
    deal = Table().deal(Stacked("7 2 10 5", "1 2 3 4 5 6 7 8")).events[1]
    assert [deal.cards[seat][:2] for seat in deal.ladder] == [
        ("1", "5"),
        ("2", "6"),
        ("3", "7"),
        ("4", "8"),
    ]


@pytest.mark.parametrize(
    "sizes", [[15] * 4, [12] * 5, [10] * 6, [9, 9, 9, 9, 8, 8, 8], [8, 8, 8, 8, 7, 7, 7, 7]]
)
def test_the_whole_deck_is_dealt_and_the_top_of_the_ladder_gets_any_extra_cards(sizes):
    table = Table(len(sizes)).deal()
    assert [table.view().hand_sizes[seat] for seat in table.ladder] == sizes
    assert Counter(GAME.census(table.state)) == Counter(DECK)


def test_later_hands_are_dealt_on_the_last_hands_order_without_a_draw():
    table = Table().finish_hand(2, 0, 3, 1).deal()
    (deal,) = table.events
    assert (deal.hand, deal.ladder) == (2, (2, 0, 3, 1))


def test_a_deal_can_be_checked_from_its_key_alone():
    chance = hand_chance("any", 1)
    deal = Table().deal(chance).events[1]
    assert list(deal.cards[deal.ladder[1]]) == chance.shuffled("deal", DECK)[1::4]
