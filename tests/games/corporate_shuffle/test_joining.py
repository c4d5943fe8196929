from random import Random

import pytest

from games.corporate_shuffle import GAME
from games.corporate_shuffle.events import (
    MatchEnded,
    NewcomerPlaced,
    NoticeGiven,
    SeatJoined,
    SeatLeft,
)
from games.corporate_shuffle.moves import PlaceNewcomer
from games.errors import IllegalMove
from tests.games.corporate_shuffle.tables import Stacked, Table, refused


def after_a_hand(seats, hands=3):
    return Table(seats, hands).finish_hand(*range(seats))


def test_a_newcomer_enters_as_a_worker_in_the_middle_of_the_ladder():
    table = after_a_hand(4).admit()
    assert table.events == [SeatJoined(4), NewcomerPlaced(4, 2)]
    assert (table.ladder, table.view().titles[2]) == ((0, 1, 4, 2, 3), "Worker")
    assert table.deal().view().hand_sizes == (12,) * 5


def test_a_newcomer_waits_for_the_hand_in_play_to_end():
    table = Table().deal().admit()
    assert table.events == [SeatJoined(4)]
    assert (table.view(4).cards, table.view(4).joining, table.moves(4)) == ((), (4,), [])
    assert table.finish_hand(3, 2, 1, 0).ladder == (3, 2, 4, 1, 0)


@pytest.mark.parametrize(("rung", "ladder"), [(2, (0, 1, 5, 2, 3, 4)), (3, (0, 1, 2, 5, 3, 4))])
def test_the_big_boss_chooses_between_two_equally_central_rungs(rung, ladder):
    table = after_a_hand(5).admit()
    assert (table.to_act, table.moves(0)) == ((0,), [PlaceNewcomer(2), PlaceNewcomer(3)])
    assert table.move(0, PlaceNewcomer(rung)).ladder == ladder
    assert table.to_act == ()


def test_it_is_the_new_big_boss_who_chooses():
    assert Table(5).deal().admit().finish_hand(3, 0, 1, 2, 4).to_act == (3,)


@pytest.mark.parametrize("rung", [0, 1, 4, -3, 2.0])
def test_the_big_boss_cannot_choose_any_other_rung(rung):
    with refused("central-rung"):
        after_a_hand(5).admit().move(0, PlaceNewcomer(rung))


def test_newcomers_are_placed_in_the_order_in_which_they_came():
    table = Table().deal().admit().admit().admit().finish_hand(0, 1, 2, 3)
    assert table.events[-1] == NewcomerPlaced(4, 2)
    assert table.move(0, PlaceNewcomer(3)).events == [NewcomerPlaced(5, 3), NewcomerPlaced(6, 3)]


def test_somebody_who_joins_before_the_first_deal_takes_part_in_the_draw():
    assert Table(hands=1).admit().deal(Stacked("5 6 7 8 1")).ladder == (4, 0, 1, 2, 3)


def test_the_ladder_holds_eight_counting_those_who_wait():
    for table in (Table(8), Table(7).deal().admit(), after_a_hand(8)):
        with refused("table-full"):
            table.admit()


def test_a_leaver_makes_room_at_a_full_table():
    table = Table(8).deal().release(0).admit().finish_hand(*range(8))
    assert table.move(1, PlaceNewcomer(3)).ladder == (1, 2, 3, 8, 4, 5, 6, 7)


def test_nobody_joins_during_the_last_hand():
    with refused("last-hand"):
        after_a_hand(4, hands=2).deal().admit()


def test_at_most_sixty_four_players_ever_join():
    table = after_a_hand(4)
    for seat in range(4, 64):
        table.admit().release(seat)
    with refused("seat-limit"):
        table.admit()


def test_a_leavers_seat_plays_out_the_hand_and_then_the_ladder_closes_up():
    table = Table(5).deal().release(1)
    assert table.events == [NoticeGiven(1)]
    assert 1 in table.to_act
    assert table.finish_hand(0, 1, 2, 3, 4).events[-1] == SeatLeft(1)
    assert table.ladder == (0, 2, 3, 4)
    assert table.deal().view().hand_sizes == (15, 0, 15, 15, 15)


def test_between_hands_a_seat_leaves_at_once():
    assert after_a_hand(5).release(0).events == [NoticeGiven(0), SeatLeft(0)]


def test_notice_given_before_the_first_deal_runs_until_the_end_of_that_hand():
    table = Table(5).release(4).deal()
    assert 4 in table.ladder
    assert 4 not in table.finish_hand().ladder


def test_a_departure_can_take_the_choice_from_the_big_boss():
    table = after_a_hand(5).admit().release(0)
    assert (table.ladder, table.to_act) == ((1, 2, 5, 3, 4), ())


def test_a_seat_leaves_only_once():
    for table in (Table(5).deal().release(1), after_a_hand(5).release(1)):
        with refused("already-leaving"):
            table.release(1)


@pytest.mark.parametrize("seat", [-1, 4, True])
def test_only_a_seat_that_exists_can_leave(seat):
    with refused("no-such-seat"):
        Table().deal().release(seat)


def test_the_match_ends_if_fewer_than_four_would_remain():
    table = Table().deal().release(2).finish_hand(2, 0, 1, 3)
    assert table.events[-2:] == [SeatLeft(2), MatchEnded((2, 3, 1, 4))]


def test_a_waiting_newcomer_keeps_the_match_alive():
    table = Table().deal().release(2).admit().finish_hand(0, 1, 2, 3)
    assert table.move(0, PlaceNewcomer(2)).ladder == (0, 1, 4, 3)


def test_a_deserted_big_boss_stays_on_top_of_the_replacements():
    table = Table().deal().release(1).release(2).release(3).admit().admit().admit()
    assert table.finish_hand(0, 1, 2, 3).move(0, PlaceNewcomer(1)).ladder == (0, 6, 5, 4)


def test_every_seat_that_ever_joined_is_placed_and_the_later_hand_breaks_ties():
    table = after_a_hand(5, hands=2).release(3).admit().finish_hand(0, 1, 2, 5, 4)
    assert table.outcome.scores == (8, 6, 4, 1, 0, 1)
    assert table.outcome.places == (1, 2, 3, 5, 6, 4)


def test_those_who_never_played_share_the_last_place():
    table = Table(hands=2).deal().admit().admit().release(4).release(5)
    assert table.finish_hand(0, 1, 2, 3).finish_hand().outcome.places == (1, 2, 3, 4, 5, 5)


@pytest.mark.parametrize("seed", range(30))
def test_a_match_survives_any_coming_and_going(seed):
    rng = Random(seed)
    table = Table(4 + seed % 5, hands=4)
    names = [f"Seat {seat}" for seat in range(64)]
    while table.outcome is None:
        try:
            if rng.random() < (0.02 if table.view().phase == "tricks" else 0.1):
                seat = rng.randrange(len(table.view().points))
                table.admit() if rng.random() < 0.5 else table.release(seat)
                continue
        except IllegalMove:
            continue
        if table.to_act:
            seat = rng.choice(table.to_act)
            table.move(seat, rng.choice(table.moves(seat)))
        else:
            assert len(table.deal().ladder) in range(4, 9)
        assert all(GAME.narrate(event, names) for event in table.events)
        assert len(GAME.describe(table.view(), names)) > len(table.ladder)
        assert len(GAME.census(table.state)) == 60
    assert len(table.outcome.places) == len(table.view().points)
    assert table.outcome.places.count(1) == 1
