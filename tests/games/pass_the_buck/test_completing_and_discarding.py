import pytest

from tests.games.pass_the_buck.position import position


@pytest.fixture
def table():
    return position(
        "it: it/1 it+legal/1 sales/1 meeting",
        "sales: marketing/1",
        "legal: communications/1",
        pile="legal/1 nepotism it+sales/1",
    )


@pytest.mark.parametrize("task", ["it/1", "it+legal/1"])
def test_any_one_listed_department_completes_a_task_face_up(table, task):
    table.complete(task)
    assert table.view(None).discards == (task,)
    assert table.events("task_completed") == [{"seat": 0, "task": task}]
    assert (table.delegator, table.hand_sizes[0]) == (0, 3)


def test_a_delegator_cannot_lie_to_complete_a_task(table):
    with table.breaks("not-your-department"):
        table.complete("sales/1")


def test_a_special_card_cannot_be_completed(table):
    with table.breaks("special-card"):
        table.complete("meeting")


def test_a_task_may_be_completed_between_two_questions(table):
    table.ask(2, "sales/1", "sales").refuse().let_it_go().complete("it/1")
    assert table.ask(1, "sales/1", "sales").accept().tasks(0) == "it+legal/1 meeting"


@pytest.mark.parametrize("task", ["sales/1", "it/1", "meeting"])
def test_any_card_may_be_discarded_for_two(table, task):
    table.discard(task)
    assert table.events("task_discarded") == [{"seat": 0, "task": task}]
    assert table.view(None).discards == (task,)
    assert table.state.task_pile == ("it+sales/1",)
    assert (table.delegator, table.hand_sizes) == (0, [5, 1, 1])


@pytest.mark.parametrize("first", ["complete", "discard"])
@pytest.mark.parametrize("second", ["complete", "discard"])
def test_a_turn_has_one_completion_or_one_discard(table, first, second):
    getattr(table, first)("it/1")
    with table.breaks("once-per-turn"):
        getattr(table, second)("it+legal/1")
    getattr(table.end_turn().end_turn().end_turn(), second)("it+legal/1")


@pytest.mark.parametrize("action", ["complete", "discard"])
def test_the_card_must_be_in_hand(table, action):
    with table.breaks("card-not-held"):
        getattr(table, action)("it+sales/1")


def test_discarding_the_last_card_is_no_promotion():
    table = position("it: sales/1", "it: it/1", "it: legal/1").discard("sales/1")
    assert (table.levels[0], table.hand_sizes[0], table.delegator) == (1, 2, 0)
