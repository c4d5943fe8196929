import pytest

from games.pass_the_buck import GAME, moves
from tests.games.pass_the_buck.position import position


@pytest.fixture
def table():
    return position("it: sales/1 sales+legal/1 meeting", "sales: it/1", "legal: marketing/1")


def test_a_seat_that_accepts_takes_the_task_and_the_turn_goes_on(table):
    table.ask(1, "sales/1", "sales").accept()
    assert table.tasks(1) == "it/1 sales/1"
    assert table.tasks(0) == "sales+legal/1 meeting"
    assert GAME.to_act(table.state) == (0,)
    assert table.events("task_offered") == [
        {"seat": 0, "to": 1, "department": "sales", "task": "sales/1"}
    ]


def test_a_seat_may_accept_a_task_that_is_not_its_own(table):
    table.ask(2, "sales/1", "sales").accept()
    assert table.tasks(2) == "sales/1 marketing/1"


def test_a_bluff_that_is_let_go_stands(table):
    table.ask(1, "sales/1", "sales").refuse().let_it_go()
    assert table.hand_sizes == [3, 1, 1]
    assert GAME.to_act(table.state) == (0,)


def test_a_refused_task_may_be_offered_to_somebody_else_in_any_order(table):
    table.ask(2, "sales+legal/1", "legal").refuse().let_it_go()
    table.ask(1, "sales+legal/1", "sales").accept()
    assert table.tasks(1) == "it/1 sales+legal/1"


@pytest.mark.parametrize("seat", [1, 2])
def test_the_asked_seat_may_give_either_answer_whatever_it_holds(table, seat):
    table.ask(seat, "sales/1", "sales")
    assert GAME.legal_moves(table.state, seat) == (moves.Accept(), moves.Refuse())


def test_each_seat_is_asked_at_most_once_a_turn(table):
    table.ask(1, "sales/1", "sales").accept()
    with table.breaks("already-asked"):
        table.ask(1, "sales+legal/1", "sales")
    table.end_turn().end_turn().end_turn().ask(1, "sales+legal/1", "sales")


def test_the_named_department_must_be_on_the_task(table):
    with table.breaks("department-not-listed"):
        table.ask(2, "sales/1", "legal")


@pytest.mark.parametrize("task", ["it/1", "legal/1", "no such card"])
def test_only_a_task_in_hand_can_be_offered(table, task):
    with table.breaks("card-not-held"):
        table.ask(1, task, "it")


@pytest.mark.parametrize("to", [0, 3, -1, 10**30])
def test_only_another_seat_can_be_asked(table, to):
    with table.breaks("not-a-colleague"):
        table.ask(to, "sales/1", "sales")


def test_a_special_card_cannot_be_delegated(table):
    with table.breaks("special-card"):
        table.ask(1, "meeting", "sales")


def test_everybody_waits_for_the_answer(table):
    table.ask(1, "sales/1", "sales")
    with table.breaks("out-of-turn"):
        table.play(moves.EndTurn(), seat=0)
    with table.breaks("out-of-turn"):
        table.play(moves.Accept(), seat=2)
    with table.breaks("answer-first"):
        table.end_turn()


def test_there_is_no_answer_without_a_question(table):
    with table.breaks("nothing-to-answer"):
        table.accept()


def test_turns_go_round_in_seat_order(table):
    assert [table.end_turn().delegator for _ in range(4)] == [1, 2, 0, 1]


def test_a_turn_with_nothing_left_to_do_still_waits_for_the_delegator():
    table = position("it: it/1 sales/1", "legal: legal/1", "legal: marketing/1").complete("it/1")
    table.ask(1, "sales/1", "sales").refuse().let_it_go()
    table.ask(2, "sales/1", "sales").refuse().let_it_go()
    assert GAME.legal_moves(table.state, 0) == (moves.EndTurn(),)
