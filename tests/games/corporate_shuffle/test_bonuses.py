import pytest

from games.corporate_shuffle.events import BonusChosen, BonusPassed
from games.corporate_shuffle.moves import GiveBonus, Takeover
from tests.games.corporate_shuffle.tables import Table, cards, dealt, refused


def bosses_choosing(junior="1 2 8", senior="3 4 8"):
    return dealt("5 9 10 10", "5 7 9", "7 7", senior, junior).ready()


def test_the_big_boss_swaps_two_cards_and_the_little_boss_one():
    table = bosses_choosing().give(0, "10 9").give(1, "9")
    assert table.events == [
        BonusChosen(1, cards("9")),
        BonusPassed(0, 4, cards("9 10")),
        BonusPassed(4, 0, cards("1 2")),
        BonusPassed(1, 3, cards("9")),
        BonusPassed(3, 1, cards("3")),
    ]
    assert [table.holds(seat) for seat in range(5)] == [
        "1 2 5 10",
        "3 5 7",
        "7 7",
        "4 8 9",
        "8 9 10",
    ]


def test_only_the_bosses_choose_and_either_may_go_first():
    assert bosses_choosing().to_act == (0, 1)
    one = bosses_choosing().give(0, "10 9").give(1, "9")
    other = bosses_choosing().give(1, "9").give(0, "9 10")
    assert one.state == other.state


def test_no_card_moves_until_both_bosses_have_chosen():
    table = bosses_choosing().give(0, "10 10")
    assert (table.holds(0), table.holds(4), table.to_act) == ("5 9 10 10", "1 2 8", (1,))


def test_a_boss_cannot_give_back_what_is_still_to_come():
    with refused("cards-not-held"):
        bosses_choosing().give(0, "1 10")


def test_an_intern_pays_from_the_cards_dealt_not_from_the_bonus():
    table = bosses_choosing(junior="8 10 10").give(0, "5 9").give(1, "9")
    assert table.holds(4) == "5 9 10"


@pytest.mark.parametrize(
    ("held", "best"),
    [
        ("1 ruler wild wild", "wild wild"),
        ("1 ruler wild", "wild ruler"),
        ("wedgie 6 6", "6 6"),
        ("7 wedgie 2", "2 wedgie"),
        ("ratbert 10 10", "10 10"),
    ],
)
def test_an_interns_best_are_wilds_then_low_numbers_and_a_six_before_the_wedgie(held, best):
    table = bosses_choosing(junior=held).give(0, "10 9").give(1, "9")
    assert BonusPassed(4, 0, cards(best)) in table.events


@pytest.mark.parametrize(("seat", "gift"), [(0, "10"), (0, "9 10 10"), (1, "7 9"), (1, "")])
def test_a_bonus_has_exactly_its_size(seat, gift):
    with refused("bonus-size"):
        bosses_choosing().give(seat, gift)


def test_a_boss_may_give_any_cards_and_each_choice_is_offered_once():
    gifts = ["5 9", "5 10", "9 10", "10 10"]
    assert bosses_choosing().moves(0) == [GiveBonus(cards(gift)) for gift in gifts]


def test_it_is_too_late_for_a_takeover():
    with refused("wrong-phase"):
        dealt("1 2", "wild wild", "3 3", "4 4").ready().move(1, Takeover())


def test_bonuses_are_paid_in_the_first_hand_and_in_later_ones():
    first, second = Table().deal().ready(), Table().finish_hand().deal().ready()
    assert first.view().phase == second.view().phase == "bonuses"
