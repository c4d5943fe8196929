import pytest

from games.pass_the_buck import moves
from tests.games.pass_the_buck.position import position

ROUTES = {
    "completing": ("it/1", [moves.Complete("it/1")]),
    "delegating": ("sales/1", [moves.Ask(1, "sales/1", "sales"), moves.Accept()]),
    "catching a liar": (
        "sales/1 sales+legal/1",
        [moves.Ask(1, "sales/1", "sales"), moves.Refuse(), moves.CallHr()],
    ),
    "a lateral movement": ("lateral-movement", [moves.PlayLateralMovement("it")]),
    "going out of office": ("out-of-office", [moves.PlayOutOfOffice()]),
    "a meeting": ("meeting", [moves.PlayMeeting()]),
    "a full disclosure": ("full-disclosure", [moves.PlayFullDisclosure(1)]),
    "nepotism": ("nepotism legal/1", [moves.PlayNepotism(1, "legal/1")]),
}


@pytest.mark.parametrize(("tasks", "route"), ROUTES.values(), ids=ROUTES)
def test_an_empty_hand_is_promoted_at_once_and_ends_the_turn(tasks, route):
    table = position(f"it: {tasks}", "sales: marketing/1", "legal: communications/1")
    for move in route:
        table.play(move)
    assert table.events("promoted") == [{"seat": 0, "level": 2}]
    assert (table.hand_sizes[0], len(table.departments(0).split())) == (2, 2)
    assert table.delegator == 1


@pytest.mark.parametrize("level", [2, 3, 4])
def test_a_promotion_brings_the_new_levels_number_of_tasks_and_one_department(level):
    held = "it " * (level - 1)
    table = position(f"{held}: it/1", "sales: sales/1", "legal: legal/1", next_departments="legal")
    table.complete("it/1")
    assert (table.levels[0], table.hand_sizes[0]) == (level, level)
    assert table.departments(0) == f"{held}legal"


def test_a_seat_may_draw_a_department_that_it_already_has():
    table = position("it: it/1", "sales: sales/1", "legal: legal/1", next_departments="it")
    assert table.complete("it/1").departments(0) == "it it"


def test_a_special_card_in_hand_holds_up_a_promotion():
    table = position("it: it/1 meeting", "sales: sales/1", "legal: legal/1").complete("it/1")
    assert (table.levels[0], table.delegator) == (1, 0)


def test_any_number_of_seats_can_share_a_level():
    table = position(
        *(f"it sales legal: it+{other}" for other in ("sales/1", "sales/2", "legal/1", "legal/2"))
    )
    for seat in range(4):
        table.complete(table.tasks(seat))
    assert table.levels == [4, 4, 4, 4]
