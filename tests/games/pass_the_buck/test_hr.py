import pytest

from games.pass_the_buck import GAME
from tests.games.pass_the_buck.position import position


@pytest.fixture
def table():
    return position(
        "it: it/1 sales/1 sales+legal/1 legal/1 meeting",
        "sales: marketing/1",
        "legal: communications/1",
        pile="it+legal/1 it+legal/2",
    )


def test_a_liar_takes_every_task_that_lists_the_department(table):
    table.ask(1, "sales/1", "sales").refuse().call_hr()
    assert table.tasks(1) == "sales/1 marketing/1 sales+legal/1"
    assert table.tasks(0) == "it/1 legal/1 meeting"
    assert table.events("hr_called") == [
        {"seat": 0, "lied": True, "accused": 1, "department": "sales"}
    ]


def test_the_turn_goes_on_after_a_lie_is_found(table):
    table.ask(1, "sales/1", "sales").refuse().call_hr()
    table.ask(2, "legal/1", "legal").accept().complete("it/1")
    assert (table.delegator, table.tasks(0)) == (0, "meeting")


def test_after_the_truth_the_delegator_draws_one_and_the_turn_is_over(table):
    table.ask(2, "sales/1", "sales").refuse().call_hr()
    assert table.hand_sizes == [6, 1, 1]
    assert "it+legal/1" in table.tasks(0)
    assert GAME.to_act(table.state) == (1,)


def test_hr_answers_for_the_named_department_only(table):
    table.ask(2, "sales+legal/1", "sales").refuse().call_hr()
    assert table.events("hr_called")[0]["lied"] is False


def test_hr_can_be_called_only_straight_after_a_refusal(table):
    with table.breaks("no-refusal"):
        table.call_hr()
    table.ask(2, "sales/1", "sales").accept()
    with table.breaks("no-refusal"):
        table.call_hr()
    table.ask(1, "sales+legal/1", "sales").refuse().let_it_go()
    with table.breaks("no-refusal"):
        table.call_hr()


def test_the_delegator_decides_about_hr_before_doing_anything_else(table):
    table.ask(1, "sales/1", "sales").refuse()
    with table.breaks("hr-first"):
        table.complete("it/1")
