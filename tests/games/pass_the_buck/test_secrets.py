import pytest

from games.pass_the_buck import GAME
from games.pass_the_buck.clues import Clue
from games.pass_the_buck.moves import PlayLateralMovement, PlayNepotism
from tests.games.pass_the_buck.position import position


@pytest.fixture
def table():
    return position(
        "it: it/1 sales/1 sales+legal/1 lateral-movement",
        "sales: it+sales/1 marketing/1 nepotism",
        "sales: communications/1",
    )


def known(table, viewer, holder):
    return " ".join(table.view(viewer).players[holder].tasks)


def test_a_seat_sees_its_own_cards_and_only_the_number_of_the_others(table):
    seen = [(p.departments, p.tasks, p.task_count) for p in table.view(2).players]
    assert seen == [(None, (), 4), (None, (), 3), (("sales",), ("communications/1",), 1)]


def test_the_offered_task_stays_secret_even_from_the_asked_seat(table):
    table.ask(1, "sales/1", "sales")
    assert [table.view(seat).offer.task for seat in (0, 1, 2, None)] == ["sales/1", *[None] * 3]
    assert table.seen_by(1)[0].data() == {"seat": 0, "to": 1, "department": "sales"}


@pytest.mark.parametrize("answer", ["accept", "refuse"])
@pytest.mark.parametrize("viewer", [0, 2, None])
def test_a_lie_looks_exactly_like_the_truth(answer, viewer):
    def seen(department):
        table = position("it: it/1 sales/1", f"{department}: legal/1", "it: marketing/1")
        getattr(table.ask(1, "sales/1", "sales"), answer)()
        return table.seen_by(viewer), table.view(viewer), GAME.legal_moves(table.state, 0)

    assert seen("sales") == seen("legal")


def test_only_the_two_parties_see_what_changes_hands(table):
    table.ask(1, "sales/1", "sales").refuse().call_hr()
    assert table.seen_by(0)[-1].tasks == table.seen_by(1)[-1].tasks == ("sales/1", "sales+legal/1")
    assert table.seen_by(2)[-1].data() == {"seat": 0, "to": 1, "count": 2, "cause": "caught"}


def test_nobody_else_sees_either_card_of_a_lateral_movement(table):
    assert table.play(PlayLateralMovement("it")).seen_by(1)[-1].data() == {"seat": 0}


def test_the_view_remembers_answers_findings_and_completions(table):
    table.complete("it/1").ask(2, "sales/1", "sales").accept()
    table.ask(1, "sales+legal/1", "sales").refuse().call_hr()
    assert [player.clues for player in table.view(None).players] == [
        (Clue("completed", ("it",)),),
        (Clue("refused", ("sales",), asked_by=0), Clue("caught", ("sales",), asked_by=0)),
        (Clue("accepted", ("sales",), asked_by=0),),
    ]


def test_a_seat_remembers_where_its_task_went_until_it_is_played(table):
    table.ask(1, "sales/1", "sales").accept().end_turn()
    assert (known(table, 0, 1), known(table, 2, 1)) == ("sales/1", "")
    assert known(table.complete("sales/1"), 0, 1) == ""


@pytest.mark.parametrize("passed_on", ["sales/1", "it+sales/1"])
def test_it_loses_sight_of_a_task_that_might_have_moved_on_whether_or_not_it_did(table, passed_on):
    table.ask(1, "sales/1", "sales").accept().end_turn().ask(2, passed_on, "sales").accept()
    assert (known(table, 0, 1), known(table, 0, 2)) == ("", "")


def test_any_task_might_have_moved_on_by_nepotism(table):
    table.ask(1, "sales/1", "sales").accept().end_turn().play(PlayNepotism(2, "marketing/1"))
    assert known(table, 0, 1) == ""


def test_it_keeps_sight_of_a_task_that_cannot_have_moved(table):
    table.ask(1, "sales/1", "sales").accept().end_turn().ask(2, "it+sales/1", "it").accept()
    assert known(table, 0, 1) == "sales/1"


def test_it_follows_a_task_that_hr_must_have_moved(table):
    table.ask(1, "sales/1", "sales").accept().end_turn()
    table.ask(2, "it+sales/1", "sales").refuse().call_hr()
    assert known(table, 0, 2) == "sales/1"


def test_a_finished_match_is_public():
    table = position("it it: it/1", "sales: legal/1", "legal: sales/1", top_level=3)
    other = table.complete("it/1").view(None).players[1]
    assert (other.departments, other.tasks) == (("sales",), ("legal/1",))
