from games.corporate_shuffle.events import SeatReady, TakeoverDeclared
from games.corporate_shuffle.moves import Ready, Takeover
from tests.games.corporate_shuffle.tables import dealt, refused


def wilds_with_seat_2():
    return dealt("1 9 10", "2 9 10", "wild wild 10", "3 9 10", "4 9 10")


def test_every_seat_is_asked_and_may_answer_in_any_order():
    table = wilds_with_seat_2()
    assert table.to_act == (0, 1, 2, 3, 4)
    assert table.ready(3).events == [SeatReady(3)]
    assert table.ready(0, 4).to_act == (1, 2)


def test_a_seat_answers_only_once():
    table = wilds_with_seat_2().ready(2)
    with refused("out-of-turn"):
        table.move(2, Takeover())


def test_only_the_holder_of_both_wilds_is_offered_a_takeover():
    table = wilds_with_seat_2()
    assert table.moves(2) == [Ready(), Takeover()]
    assert table.moves(1) == [Ready()]


def test_one_wild_is_not_enough():
    with refused("takeover-needs-wilds"):
        dealt("1", "wild 9", "wild 8", "3").move(1, Takeover())


def test_the_big_boss_cannot_take_over():
    table = dealt("wild wild", "1", "2", "3")
    assert table.moves(0) == [Ready()]
    with refused("already-big-boss"):
        table.move(0, Takeover())


def test_a_takeover_rotates_the_ladder_to_start_at_the_holder():
    table = wilds_with_seat_2().move(2, Takeover())
    assert table.events == [TakeoverDeclared(2)]
    assert table.ladder == (2, 3, 4, 0, 1)


def test_the_others_still_answer_after_a_takeover():
    assert wilds_with_seat_2().ready(0).move(2, Takeover()).to_act == (1, 3, 4)


def test_the_holder_may_decline():
    assert wilds_with_seat_2().ready().ladder == (0, 1, 2, 3, 4)


def test_the_new_bosses_collect_the_bonuses_and_the_new_big_boss_leads():
    table = wilds_with_seat_2().ready(0, 1, 3, 4).move(2, Takeover())
    assert table.to_act == (2, 3)
    table.give(2, "wild 10").give(3, "10")
    assert (table.holds(2), table.holds(3)) == ("wild 2 9", "1 3 9")
    assert table.to_act == (2,)


def test_nothing_else_happens_until_everybody_has_answered():
    table = wilds_with_seat_2().ready(1, 2, 3, 4)
    with refused("wrong-phase"):
        table.give(0, "9 10")
    with refused("wrong-phase"):
        table.play(0, "9")
