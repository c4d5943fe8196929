import pytest

from games.corporate_shuffle import GAME
from games.corporate_shuffle.events import HandEnded, MatchEnded
from games.errors import GameError
from games.protocol import Outcome
from tests.games.corporate_shuffle.tables import Table, refused


def test_a_match_is_three_hands_unless_told_otherwise():
    assert GAME.hands(GAME.parse_options({})) == 3
    assert GAME.hands(GAME.parse_options({"hands": "100"})) == 100


@pytest.mark.parametrize("hands", [0, -1, 101, "many", True, 1.5])
def test_the_number_of_hands_is_from_one_to_a_hundred(hands):
    with pytest.raises(GameError, match="hands"):
        GAME.parse_options({"hands": hands})


def test_a_hand_scores_a_point_for_each_seat_outlasted():
    assert Table(5).finish_hand(3, 0, 4, 1, 2).view().points == (3, 1, 0, 4, 2)


def test_the_end_of_a_hand_waits_for_the_next_deal():
    table = Table().finish_hand(0, 1, 2, 3)
    assert table.events[-1] == HandEnded((0, 1, 2, 3))
    assert (GAME.hands_finished(table.state), table.to_act, table.outcome) == (1, (), None)


def test_a_single_hand_is_played_for_its_own_sake():
    table = Table(hands=1).finish_hand(2, 0, 3, 1)
    assert table.events[-2:] == [HandEnded((2, 0, 3, 1)), MatchEnded((2, 4, 1, 3))]


def test_the_best_total_wins():
    table = Table().finish_hand(0, 1, 2, 3).finish_hand(0, 1, 2, 3).finish_hand(3, 0, 1, 2)
    assert table.outcome == Outcome(places=(1, 2, 4, 3), scores=(8, 5, 2, 3))


def test_the_last_hands_order_breaks_ties():
    table = Table(hands=2).finish_hand(0, 1, 2, 3).finish_hand(3, 2, 1, 0)
    assert table.outcome == Outcome(places=(4, 3, 2, 1), scores=(3, 3, 3, 3))


def test_nothing_happens_after_the_match():
    table = Table(hands=1).finish_hand(0, 1, 2, 3)
    assert table.moves(3) == []
    for attempt in (lambda: table.play(3, "10"), table.admit, lambda: table.release(0)):
        with refused("match-over"):
            attempt()
