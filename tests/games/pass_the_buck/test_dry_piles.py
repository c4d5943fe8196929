import pytest

from games.pass_the_buck import GAME, moves
from tests.games.pass_the_buck.position import position

OTHERS = ("sales: marketing/1", "legal: communications/1")


def test_the_discards_are_reshuffled_as_soon_as_the_pile_is_used_up():
    table = position("it: it/1", *OTHERS, pile="sales/1 legal/1", discards="meeting")
    table.complete("it/1")
    assert table.tasks(0) == "sales/1 legal/1"
    assert (sorted(table.state.task_pile), table.state.discards) == (["it/1", "meeting"], ())


def test_a_draw_carries_on_into_the_reshuffled_discards():
    table = position("it it: it/1", *OTHERS, pile="sales/1", discards="legal/1").complete("it/1")
    assert table.tasks(0) == "it/1 sales/1 legal/1"


def test_each_reshuffle_has_luck_of_its_own():
    class Spy:
        labels = []

        def shuffled(self, label, items):
            self.labels.append(label)
            return list(items)

    state = position("it: it/1", "sales: sales/1", "legal: legal/1", pile="").state
    for seat, task in enumerate(["it/1", "sales/1", "legal/1"]):
        for event in GAME.decide(state, seat, moves.Complete(task), Spy()):
            state = GAME.evolve(state, event)
    assert len(set(Spy.labels)) == 3


def test_with_both_piles_short_a_promoted_seat_draws_what_there_is():
    table = position("it it: it/1", *OTHERS, pile="").complete("it/1")
    assert (table.levels[0], table.tasks(0)) == (3, "it/1")


def test_a_wrong_call_to_hr_with_nothing_to_draw_still_ends_the_turn():
    table = position("it: it/1", *OTHERS, pile="").ask(1, "it/1", "it").refuse().call_hr()
    assert (table.hand_sizes, table.delegator) == ([1, 1, 1], 1)


def test_a_meeting_deals_what_there_is_in_order_of_play():
    table = position("it: it/1", "it: sales/1 meeting", "it: legal/1", pile="").end_turn()
    assert table.play(moves.PlayMeeting()).hand_sizes == [1, 1, 2]


@pytest.mark.parametrize(("pile", "discards"), [("", ""), ("sales/1", ""), ("", "sales/1")])
def test_a_discard_is_illegal_with_fewer_than_two_cards_to_draw(pile, discards):
    table = position("it: it/1", *OTHERS, pile=pile, discards=discards)
    with table.breaks("too-few-to-draw"):
        table.discard("it/1")


@pytest.mark.parametrize(("pile", "discards"), [("sales/1", "legal/1"), ("", "sales/1 legal/1")])
def test_the_pile_and_the_discards_count_together_towards_those_two(pile, discards):
    table = position("it: it/1", *OTHERS, pile=pile, discards=discards)
    assert table.discard("it/1").hand_sizes[0] == 2


@pytest.fixture
def left_empty():
    table = position("it: sales/1", "sales: it/1 sales+legal/1", "legal: legal/1 meeting", pile="")
    table.ask(1, "sales/1", "sales").accept()
    assert (table.levels[0], table.hand_sizes[0]) == (2, 0)
    return table


def test_a_seat_left_with_no_task_draws_its_levels_number_at_its_next_turn(left_empty):
    left_empty.complete("sales/1").end_turn().complete("legal/1").end_turn()
    assert (left_empty.levels[0], left_empty.tasks(0)) == (2, "sales/1 legal/1")
    assert left_empty.delegator == 0


def test_a_seat_that_still_has_nothing_to_draw_gains_no_promotion(left_empty):
    left_empty.end_turn().end_turn()
    assert GAME.legal_moves(left_empty.state, 0) == (moves.EndTurn(),)
    assert left_empty.end_turn().levels[0] == 2


def test_a_seat_that_was_handed_a_task_meanwhile_draws_nothing(left_empty):
    left_empty.complete("sales/1").ask(0, "it/1", "it").accept().end_turn().end_turn()
    assert left_empty.tasks(0) == "it/1"
